package io.github.bigtableorm.key;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives a key record a binary form in which parts may hold any value and byte order is value order, part by part. The
 * form is Bigtable's {@code Struct.Encoding.OrderedCodeBytes}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface CompositeKey {

    /** A constant text field before the parts, which keeps entities that share a table apart. */
    String prefix() default "";
}
