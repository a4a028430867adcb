package io.github.bigtableorm.convert;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.codec.CellCodec;
import io.github.bigtableorm.mapping.Slot;
import io.github.bigtableorm.mapping.Stamps;
import io.github.bigtableorm.mapping.StoredVersion;
import io.github.bigtableorm.mapping.Versioned;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides which versions a change writes, and at what times. */
final class VersionWriter {

    private final RowChange change;
    private final CellEncoder encoder;
    private long stamp;

    VersionWriter(RowChange change, CellEncoder encoder) {
        this.change = change;
        this.encoder = encoder;
    }

    /** Adds a version of a property of a plain type. */
    void add(Slot slot, @Nullable Object value) {
        change.store(slot.column(), nextStamp(0), encoder.encode(slot, value));
    }

    /** Gives the version with its stamp. One that was loaded and is unchanged is written only if it is the newest. */
    @Nullable
    Versioned<?> set(Slot slot, @Nullable Versioned<?> version, boolean newest) {
        Object value = version == null ? null : version.value();
        Instant time = version == null ? null : version.timestamp();
        if (version != null && value == null && time == null) {
            return version;
        }
        ByteString bytes = encoder.encode(slot, value);
        long micros;
        StoredVersion stored = version == null ? null : StoredVersion.of(version);
        if (time == null) {
            micros = nextStamp(0);
        } else if (stored == null) {
            micros = time.toEpochMilli() * 1000;
        } else if (changedInPlace(stored, value, stored.slot().equals(slot) ? bytes : null)) {
            micros = nextStamp(time.toEpochMilli());
        } else if (stored.slot().equals(slot) && stored.row().equals(encoder.key())) {
            // Putting the newest cell back as it is adds no version, and restores it if the row was deleted meanwhile.
            if (newest) {
                change.store(slot.column(), time.toEpochMilli() * 1000, stored.bytes());
            }
            return version;
        } else {
            micros = time.toEpochMilli() * 1000;
        }
        change.store(slot.column(), micros, bytes);
        return new StoredVersion(slot, encoder.key(), bytes).toVersioned(value, micros);
    }

    /** Another writer may spell the same value differently, so unequal bytes are compared again as we would write them. */
    private static boolean changedInPlace(StoredVersion stored, @Nullable Object value, @Nullable ByteString encoded) {
        if (value == null) {
            return false;
        }
        CellCodec<Object> codec = stored.slot().codec();
        ByteString now = encoded != null ? encoded : codec.encode(value);
        return !now.equals(stored.bytes()) && !now.equals(codec.encode(requireNonNull(codec.decode(stored.bytes()))));
    }

    /** The list is newest first, so new versions are stamped from its end. */
    List<Versioned<?>> append(Slot slot, List<?> versions) {
        Comparator<Versioned<?>> byTime = Comparator.comparing(version -> requireNonNull(version.timestamp()));
        List<Versioned<?>> given =
                versions.stream().<Versioned<?>>map(each -> (Versioned<?>) each).toList();
        Instant latest = given.stream()
                .filter(each -> each != null && each.timestamp() != null)
                .max(byTime)
                .map(Versioned::timestamp)
                .orElse(null);
        NavigableSet<Versioned<?>> saved = new TreeSet<>(byTime.reversed());
        for (Versioned<?> version : Lists.reverse(given)) {
            stamp = 0;
            Versioned<?> stamped = set(slot, version, version != null && Objects.equals(version.timestamp(), latest));
            if (stamped != null && stamped.timestamp() != null) {
                saved.remove(stamped);
                saved.add(stamped);
            }
        }
        int kept = encoder.layout().columns().readVersions(slot);
        return saved.stream().limit(kept == 0 ? Long.MAX_VALUE : kept).collect(Collectors.toCollection(ArrayList::new));
    }

    /** One stamp serves all columns of a write. */
    private long nextStamp(long afterMillis) {
        if (stamp <= afterMillis) {
            stamp = Stamps.next(encoder.layout().table(), encoder.key(), afterMillis);
        }
        return stamp * 1000;
    }
}
