package io.github.bigtableorm.mapping;

import com.google.protobuf.ByteString;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The cell that a {@link Versioned} came from, by which a save tells an unchanged value from one changed in place. */
public record StoredVersion(Slot slot, ByteString row, ByteString bytes) {

    public static @Nullable StoredVersion of(Versioned<?> version) {
        return version.stored;
    }

    public Versioned<Object> toVersioned(@Nullable Object value, long micros) {
        return new Versioned<>(value, Instant.ofEpochMilli(micros / 1000), this);
    }
}
