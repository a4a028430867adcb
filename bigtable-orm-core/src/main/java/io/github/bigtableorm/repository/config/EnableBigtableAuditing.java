package io.github.bigtableorm.repository.config;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.context.annotation.Import;
import org.springframework.data.auditing.DateTimeProvider;
import org.springframework.data.domain.AuditorAware;

/**
 * Fills {@code @CreatedDate}, {@code @CreatedBy}, {@code @LastModifiedDate} and {@code @LastModifiedBy} whenever a
 * whole entity is saved, on every face. The auditor is asked on the caller's thread.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@Import(BigtableAuditingRegistrar.class)
public @interface EnableBigtableAuditing {

    /** The name of the {@link AuditorAware} bean. By default it is found by type, if there is one. */
    String auditorAwareRef() default "";

    /** The name of a {@link DateTimeProvider} bean to use instead of the system clock. */
    String dateTimeProviderRef() default "";

    /** Whether dates are filled. */
    boolean setDates() default true;

    /** Whether a new entity is also marked as modified. */
    boolean modifyOnCreate() default true;
}
