package io.github.bigtableorm.mapping;

import io.github.bigtableorm.codec.Encoding;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.data.annotation.Persistent;

/** Maps a record or class to rows of a table. Each property but the id is a column, by default named after it. */
@Documented
@Inherited
@Persistent
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Table {

    /** The table's name, before any configured prefix. */
    String value();

    /** The family of columns that name none. The library's own columns go here too, or else in the first column's. */
    String family() default "";

    /** The encoding of columns that name none. */
    Encoding encoding() default Encoding.DEFAULT;

    /** Whether the rows also hold data that is not this entity's, so that a delete must remove only its columns. */
    boolean sharedRow() default false;

    /**
     * Whether each row is written once, as in a time series. A save then only sets cells, and sends none of the deletes
     * that let it replace another. {@code @Version}, counters, updates and the backfill are refused.
     */
    boolean appendOnly() default false;

    /**
     * How the qualifiers of the library's own two columns begin: {@code _v}, the format version, and {@code _e}, the
     * marker of an entity with nothing else to store. Entities that share both rows and a family need different ones.
     */
    String reservedPrefix() default "_";
}
