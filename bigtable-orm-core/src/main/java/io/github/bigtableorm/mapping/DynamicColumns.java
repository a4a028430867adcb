package io.github.bigtableorm.mapping;

import io.github.bigtableorm.codec.CellCodec;
import io.github.bigtableorm.codec.Encoding;
import io.github.bigtableorm.key.CompositeKey;
import io.github.bigtableorm.key.KeyPart;
import io.github.bigtableorm.key.RowKey;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Maps a family, or the qualifiers in it that have a prefix, to a Map with one column for each entry. The map's keys
 * take the forms of row keys, so {@link KeyPart}, {@link RowKey} and {@link CompositeKey} apply to them.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD, ElementType.ANNOTATION_TYPE})
public @interface DynamicColumns {

    String family() default "";

    /** Text before each key. Without it, the map holds every column of the family that no property maps. */
    String prefix() default "";

    /** The encoding of the values. */
    Encoding encoding() default Encoding.DEFAULT;

    /** A codec of your own for the values: a bean of this type, or else a new instance. */
    @SuppressWarnings("rawtypes")
    Class<? extends CellCodec> codec() default CellCodec.class;
}
