package io.github.bigtableorm.mapping.declare;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares an entity, as a private inner class of a {@link Table}. Its fields that have a {@link
 * io.github.bigtableorm.mapping.Column} become the properties of a generated class of the same name.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Entity {

    /** The text between the components of the row key. */
    String keyDelimiter() default "::";

    /** The components of the row key, in order. */
    KeyComponent[] keyComponents();

    /** See {@link io.github.bigtableorm.mapping.Table#reservedPrefix()}. */
    String reservedPrefix() default "_";
}
