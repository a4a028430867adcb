package io.github.bigtableorm.mapping;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.codec.Encoding;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one entity is stored, as its annotations say. With Spring Boot there is one bean for each entity, injectable as
 * {@code EntityLayout<YourEntity>}. Only a {@link BigtableMappingContext} makes these; do not implement it.
 *
 * @param <T> the entity
 */
public interface EntityLayout<T> {

    Class<T> type();

    /** The entity's simple name. */
    String name();

    /** The table's name, with any configured prefix. */
    String table();

    /** The form of its row keys, such as {@code "reading#{device}#{at}"}. */
    String keyFormat();

    /** The row key of an id. */
    ByteString rowKey(Object id);

    /** The id that saving the entity would give it, without saving: its own, or that of a deterministic strategy. */
    Object idOf(T entity);

    /** The properties that are stored in cells, in the order of declaration. */
    List<? extends Property> properties();

    /** The format version that this code writes: 1, or one more than its last patch starts from. */
    int formatVersion();

    /** Whether its rows may hold other data: it is declared so, or another known entity can have the same key. */
    boolean sharesRows();

    boolean isAppendOnly();

    /** Where and how one property is stored. */
    interface Property {

        String name();

        String family();

        /** For dynamic columns, their prefix. */
        ByteString qualifier();

        /** Null with a codec of your own. */
        @Nullable
        Encoding encoding();
    }
}
