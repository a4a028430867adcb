package io.github.bigtableorm.mapping.declare;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a class, which must not be public, that holds the {@link Entity} declarations of one table. An entity written
 * by hand takes {@link io.github.bigtableorm.mapping.Table} instead.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Table {

    /** The table's name, before any configured prefix. */
    String value();
}
