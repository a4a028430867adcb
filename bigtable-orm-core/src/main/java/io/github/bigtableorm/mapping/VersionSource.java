package io.github.bigtableorm.mapping;

import com.google.protobuf.ByteString;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Where a {@link Versioned} with a time came from, which decides at what time a save writes it.
 *
 * @param cell the cell that it was read from or written to, by which a save tells whether it was changed in place
 */
public record VersionSource(Role role, @Nullable Stored cell) {

    static final VersionSource GIVEN = new VersionSource(Role.DATED, null);
    static final VersionSource JSON = new VersionSource(Role.COPY, null);

    /** What its time means. */
    public enum Role {
        /** The caller chose it. */
        DATED,
        /** It was the column's newest version. */
        CURRENT,
        /** It only says when the value once was: the version came from a history, or through JSON. */
        COPY
    }

    /** The bytes of a version, and their place. */
    public record Stored(Slot slot, String table, ByteString key, ByteString bytes) {}

    public static VersionSource of(Versioned<?> version) {
        return version.source;
    }

    public Versioned<Object> version(@Nullable Object value, long millis) {
        return new Versioned<>(value, Instant.ofEpochMilli(millis), this);
    }
}
