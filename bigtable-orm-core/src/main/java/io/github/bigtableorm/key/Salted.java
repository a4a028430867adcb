package io.github.bigtableorm.key;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Spreads keys over buckets by putting a hash of their leading parts in front. Range reads ask each bucket that can
 * hold a match and merge the rows in unsalted key order.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.FIELD, ElementType.METHOD})
public @interface Salted {

    /** The number of buckets, from 2 to 256. It is part of the stored format. Ignored if there are prefixes. */
    int buckets() default 8;

    /** The leading parts to hash, in key order; by default all. A query that fixes them all reads one bucket. */
    String[] parts() default {};

    /** Each bucket's text in front of the key; by default its number, padded with zeros, and {@code #}. */
    String[] prefixes() default {};

    /** A hash of your own: a bean of this type, or else a new instance. The default is CRC-32. */
    Class<? extends SaltFunction> function() default SaltFunction.class;
}
