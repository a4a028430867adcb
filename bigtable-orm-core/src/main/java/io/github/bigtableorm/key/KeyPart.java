package io.github.bigtableorm.key;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.time.Instant;
import java.time.format.DateTimeFormatter;

/**
 * The stored form of one key part: a component of a key record, a scalar id, or the key of a map of dynamic columns.
 * New tables rarely need more than {@link #descending()}; the rest matches keys that already exist.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface KeyPart {

    KeyFormat format() default KeyFormat.DEFAULT;

    /** The number of digits that a number is padded to with zeros, or the exact length in bytes of text. */
    int width() default 0;

    /** A {@link DateTimeFormatter} pattern for a date or time. Whatever it leaves out is truncated. */
    String pattern() default "";

    /** The zone in which {@link #pattern()} shows an {@link Instant}. */
    String zone() default "UTC";

    /** Whether larger values come first. */
    boolean descending() default false;

    /** A codec of your own: a bean of this type, or else a new instance. */
    @SuppressWarnings("rawtypes")
    Class<? extends KeyPartCodec> codec() default KeyPartCodec.class;
}
