package io.github.bigtableorm.mapping.declare;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** One component of a declared {@link Entity}'s row key: either a constant or a named part. */
@Retention(RetentionPolicy.CLASS)
@Target({})
public @interface KeyComponent {

    /** Text that every key has at this place. */
    String constant() default "";

    /** The name of the part, and of its step in the key builder. */
    String name() default "";

    /** The type of a named part, which is stored as its {@code toString()}. */
    Class<?> type() default String.class;
}
