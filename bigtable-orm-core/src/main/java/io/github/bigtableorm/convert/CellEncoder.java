package io.github.bigtableorm.convert;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.key.KeyLayout;
import io.github.bigtableorm.key.KeyText;
import io.github.bigtableorm.mapping.ColumnId;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.mapping.ServiceLimits;
import io.github.bigtableorm.mapping.Slot;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.InvalidDataAccessApiUsageException;

/** Encodes the values and map keys of one row, and refuses what could not be stored or read back. */
record CellEncoder(EntityLayout<?> layout, ByteString key) {

    ColumnId entryColumn(Slot slot, @Nullable Object entryKey) {
        KeyLayout keys = slot.keys();
        if (keys == null || entryKey == null) {
            throw refusal(
                    slot,
                    keys == null ? "it has no entries. Only @DynamicColumns do" : "a key is null. Remove that entry",
                    null);
        }
        ColumnId column =
                new ColumnId(slot.family(), slot.column().qualifier().concat(keys.encode(keys.normalize(entryKey))));
        if (column.qualifier().size() > ServiceLimits.QUALIFIER_BYTES) {
            throw refusal(slot, "qualifier " + column + " is over Bigtable's limit of 16 KiB. Use a shorter key", null);
        } else if (!layout.columns().owns(slot, column.family(), column.qualifier())) {
            throw refusal(
                    slot,
                    "column " + column + " belongs to another property or to the library. Give the map a prefix",
                    null);
        }
        return column;
    }

    /** As {@link #entryColumn}, and refuses a key that would overwrite another's entry among those given so far. */
    ColumnId claimColumn(Slot slot, @Nullable Object entryKey, Map<ColumnId, @Nullable Object> claimed) {
        ColumnId column = entryColumn(slot, entryKey);
        Object other = claimed.put(column, entryKey);
        if (other != null && !other.equals(entryKey)) {
            throw refusal(
                    slot,
                    "the keys %s and %s are both stored as column %s. Keep one, or give the key a finer format"
                            .formatted(
                                    KeyText.quote(other.toString()), KeyText.quote(String.valueOf(entryKey)), column),
                    null);
        }
        return column;
    }

    ByteString encodeEntry(Slot slot, @Nullable Object value) {
        if (value == null) {
            throw refusal(slot, "an entry's value is null. Remove the entry instead", null);
        }
        return encode(slot, value);
    }

    /** Null gives the empty cell that marks a versioned column as cleared. */
    ByteString encode(Slot slot, @Nullable Object value) {
        if (value == null) {
            if (slot.codec().emptyIsValue()) {
                throw refusal(
                        slot,
                        "null would be stored as an empty cell, which is a value in this encoding. Use Versioned.empty() or Encoding.JSON",
                        null);
            }
            return ByteString.EMPTY;
        }
        ByteString bytes;
        try {
            bytes = slot.codec().encode(value);
        } catch (RuntimeException e) {
            throw refusal(slot, String.valueOf(e.getMessage()), e);
        }
        if (bytes.size() > ServiceLimits.CELL_BYTES) {
            throw refusal(
                    slot,
                    "its " + bytes.size() + " bytes are over Bigtable's limit of 100 MiB for a cell. Split the value",
                    null);
        } else if (bytes.isEmpty() && !slot.codec().emptyIsValue()) {
            throw refusal(
                    slot,
                    "its codec gave no bytes, which would read back as null. Have emptyIsValue() return true",
                    null);
        }
        return bytes;
    }

    private InvalidDataAccessApiUsageException refusal(Slot slot, String problem, @Nullable Throwable cause) {
        return new InvalidDataAccessApiUsageException(
                "Cannot write %s.%s to %s: %s.".formatted(layout.name(), slot.name(), layout.describe(key), problem),
                cause);
    }
}
