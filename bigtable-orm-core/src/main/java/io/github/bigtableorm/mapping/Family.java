package io.github.bigtableorm.mapping;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Declares what a column family keeps. It applies when the family is created, and every read honours it. */
@Documented
@Inherited
@Repeatable(Family.Container.class)
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Family {

    String name();

    /** Versions kept of each column. By default one, or all if the family holds a versioned column. */
    int maxVersions() default 0;

    /** How long a cell lives, such as {@code "30d"} or {@code "PT1H"}. By default for ever. */
    String maxAge() default "";

    /** Holds repeated annotations. */
    @Documented
    @Inherited
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE)
    @interface Container {
        Family[] value();
    }
}
