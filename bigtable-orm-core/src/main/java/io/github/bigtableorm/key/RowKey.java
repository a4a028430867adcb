package io.github.bigtableorm.key;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A row key as a template of constants and parts, such as {@code "reading#{device}#{at}"}. On a key record, or on an
 * id of a record type, it names each component once. On a scalar id it names the id property. Write a literal brace
 * twice.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.FIELD, ElementType.METHOD})
public @interface RowKey {

    /** The template. */
    String value();
}
