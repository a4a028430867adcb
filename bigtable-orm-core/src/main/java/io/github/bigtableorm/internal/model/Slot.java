package io.github.bigtableorm.internal.model;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.codec.CellCodec;
import io.github.bigtableorm.codec.Encoding;
import io.github.bigtableorm.internal.key.KeyLayout;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.mapping.Versioned;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;

/**
 * A property that is stored in cells, and how.
 *
 * @param index its position among the entity's properties
 * @param column for dynamic columns, the qualifier is their prefix
 * @param type the property's own, with its generics
 * @param valueType the type of one cell's value, with any Optional, Versioned, List or Map around it removed
 * @param encoding null with a codec of the user's
 * @param versions how many versions a read fetches, or 0 for all
 * @param keys the form of the keys of dynamic columns
 */
public record Slot(
        int index,
        String name,
        Kind kind,
        ColumnId column,
        Class<?> propertyType,
        ResolvableType type,
        ResolvableType valueType,
        @Nullable Encoding encoding,
        CellCodec<Object> codec,
        int versions,
        boolean writable,
        @Nullable KeyLayout keys)
        implements EntityLayout.Property {

    /** How a property relates to its cells. */
    public enum Kind {
        /** The newest cell. */
        PLAIN,
        /** The {@code @Version} of optimistic locking. */
        LOCK,
        /** A plain type for which each save adds a version. */
        PLAIN_WITH_HISTORY,
        /** A {@link Versioned}. */
        VERSIONED,
        /** A List of {@link Versioned}. */
        VERSIONED_LIST,
        COUNTER,
        /** A counter in an aggregate family. */
        AGGREGATE_COUNTER,
        DYNAMIC;

        public boolean keepsHistory() {
            return this == PLAIN_WITH_HISTORY || this == VERSIONED || this == VERSIONED_LIST;
        }

        /** Whether its value is that of a single cell, which the server can compare. */
        public boolean isOneCell() {
            return this != VERSIONED_LIST && this != AGGREGATE_COUNTER && this != DYNAMIC;
        }

        public boolean counts() {
            return this == COUNTER || this == AGGREGATE_COUNTER;
        }
    }

    @Override
    public ByteString qualifier() {
        return column.qualifier();
    }

    @Override
    public String family() {
        return column.family();
    }

    /** The class of one cell's value, boxed. */
    public Class<?> valueClass() {
        return ClassUtils.resolvePrimitiveIfNecessary(valueType.toClass());
    }

    /** Whether a full save replaces all that a read of this property sees. */
    public boolean isRewrittenBySave() {
        return writable && !kind.keepsHistory() && !kind.counts();
    }

    /** A slot belongs to one layout, and is looked up too often to compare all its components. */
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return index;
    }
}
