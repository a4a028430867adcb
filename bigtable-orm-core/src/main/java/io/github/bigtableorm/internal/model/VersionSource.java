package io.github.bigtableorm.internal.model;

import static java.util.Objects.requireNonNull;

import com.google.common.reflect.Reflection;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.mapping.Versioned;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Where a {@link Versioned} with a time came from, which decides at what time a save writes it.
 *
 * @param cell the cell that it was read from or written to, by which a save tells whether it was changed in place
 */
public record VersionSource(Role role, @Nullable Stored cell) {

    public static final VersionSource GIVEN = new VersionSource(Role.DATED, null);
    public static final VersionSource JSON = new VersionSource(Role.COPY, null);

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

    /** What {@link Versioned} keeps out of its public methods. It hands this over when it is initialised. */
    public interface Access {
        VersionSource sourceOf(Versioned<?> version);

        Versioned<Object> create(@Nullable Object value, Instant timestamp, VersionSource source);
    }

    private static final AtomicReference<@Nullable Access> ACCESS = new AtomicReference<>();

    public static void openWith(Access access) {
        ACCESS.set(access);
    }

    private static Access access() {
        Access access = ACCESS.get();
        if (access == null) {
            Reflection.initialize(Versioned.class);
        }
        return access != null ? access : requireNonNull(ACCESS.get());
    }

    public static VersionSource of(Versioned<?> version) {
        return access().sourceOf(version);
    }

    public Versioned<Object> version(@Nullable Object value, long millis) {
        return access().create(value, Instant.ofEpochMilli(millis), this);
    }
}
