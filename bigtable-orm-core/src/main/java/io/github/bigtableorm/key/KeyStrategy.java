package io.github.bigtableorm.key;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Fills a null String id on save, from a template such as {@code "{groupId}:{userId}"}. A segment is a property of the
 * entity, {@code {#uuid}}, {@code {#time}} or {@code {#inverseTime}}. An id that is set is kept.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface KeyStrategy {

    /** The template. */
    String value();

    /** Whether the text of the properties is put in lower case. */
    boolean lowerCase() default false;
}
