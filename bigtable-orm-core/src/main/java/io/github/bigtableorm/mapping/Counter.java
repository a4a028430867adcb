package io.github.bigtableorm.mapping;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A long, stored as 8 big-endian bytes, that only {@code increment} changes. Saving the entity leaves it alone. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD, ElementType.ANNOTATION_TYPE})
public @interface Counter {

    /** Whether its family is an aggregate sum family, which works across clusters and holds only such counters. */
    boolean aggregate() default false;
}
