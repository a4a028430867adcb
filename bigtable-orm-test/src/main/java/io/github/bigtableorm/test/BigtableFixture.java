package io.github.bigtableorm.test;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Imports JSON Lines into the emulator before a test method, after the tables have been emptied and before any {@code
 * BeforeEach} method. Those on the class are imported first, for each of its methods.
 */
@Documented
@Inherited
@Repeatable(BigtableFixture.Container.class)
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface BigtableFixture {

    /** The files: relative to the annotated class's package, from the class path's root with a leading slash, or resource URLs. */
    String[] value();

    /** The entity that each record is. */
    Class<?> entity();

    /** The name of the template bean to import through. By default it is found by type. */
    String templateRef() default "";

    /** Holds repeated annotations. */
    @Documented
    @Inherited
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.TYPE, ElementType.METHOD})
    @interface Container {
        BigtableFixture[] value();
    }
}
