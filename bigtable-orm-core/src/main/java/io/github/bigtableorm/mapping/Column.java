package io.github.bigtableorm.mapping;

import io.github.bigtableorm.codec.CellCodec;
import io.github.bigtableorm.codec.Encoding;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Where and how a property is stored, if not in the table's default family under its own name. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD, ElementType.ANNOTATION_TYPE})
public @interface Column {

    /** Stands for the property's name, since the empty qualifier is a real one. */
    String PROPERTY_NAME = "\0property";

    String family() default "";

    String qualifier() default PROPERTY_NAME;

    Encoding encoding() default Encoding.DEFAULT;

    /** A codec of your own: a bean of this type, or else a new instance. */
    @SuppressWarnings("rawtypes")
    Class<? extends CellCodec> codec() default CellCodec.class;

    /** Whether each save of a property of a plain type adds a stamped version. {@link Versioned} implies it. */
    boolean versioned() default false;

    /** How many of the newest versions a {@code List<Versioned<T>>} holds; by default all that the family keeps. */
    int versions() default 0;
}
