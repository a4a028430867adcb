package io.github.bigtableorm.convert;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.mapping.Slot;
import io.github.bigtableorm.mapping.Stamps;
import io.github.bigtableorm.mapping.Versioned;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The versions that a snapshot gives one column. They replace the stored ones from the oldest of them on, so that the
 * column reads as the snapshot says and keeps its history from before.
 */
final class RestoredVersions {

    private final EntityLayout<?> layout;
    private final Slot slot;
    private final List<Versioned<?>> timed = new ArrayList<>();

    /** Newest first. */
    private final List<Object> untimed = new ArrayList<>();

    <T> RestoredVersions(EntityLayout<T> layout, Slot slot, Snapshot<T> snapshot) {
        this.layout = layout;
        this.slot = slot;
        Object property = layout.access().get(snapshot.entity(), slot.index());
        Object value = property instanceof Optional<?> optional ? optional.orElse(null) : property;
        if (slot.kind() == Slot.Kind.STAMPED) {
            Instant time = snapshot.timestamps().get(slot.name());
            add(time != null ? Versioned.of(value, time) : value == null ? null : Versioned.of(value));
        } else if (value instanceof List<?> versions) {
            versions.forEach(version -> add((Versioned<?>) version));
        } else {
            add((Versioned<?>) value);
        }
    }

    private void add(@Nullable Versioned<?> version) {
        if (version != null && version.timestamp() != null) {
            timed.add(version);
        } else if (version != null && version.value() != null) {
            untimed.add(version.value());
        }
    }

    /** If not, what to write depends on what is stored. */
    boolean hasTimestamp() {
        return !timed.isEmpty();
    }

    /** Takes the column's cells, newest first, and returns those that it wrote in the same order. */
    List<Cell> writeTo(RowChange change, List<Cell> stored) {
        List<Cell> cells = new ArrayList<>();
        for (Versioned<?> version : timed) {
            cells.add(change.cell(slot, version.value(), requireNonNull(version.timestamp())));
        }
        int fresh = hasTimestamp() ? untimed.size() : countNew(change, stored);
        cells.addAll(stored.subList(0, Math.min(untimed.size() - fresh, stored.size())));
        long newest = (hasTimestamp() ? cells : stored)
                        .stream().mapToLong(Cell::micros).max().orElse(0)
                / 1000;
        Stamps.observe(layout.table(), change.key(), newest);
        for (Object value : Lists.reverse(untimed.subList(0, fresh))) {
            newest = Stamps.next(layout.table(), change.key(), newest);
            cells.add(change.cell(slot, value, Instant.ofEpochMilli(newest)));
        }
        if (cells.isEmpty() && canBeCleared(stored)) {
            cells.add(change.cell(slot, null, Instant.ofEpochMilli(Stamps.next(layout.table(), change.key(), newest))));
        }
        cells.sort(Cell.NEWEST_FIRST);
        if (!cells.isEmpty()) {
            change.restore(cells);
        }
        return cells;
    }

    private boolean canBeCleared(List<Cell> stored) {
        return slot.kind() != Slot.Kind.HISTORY
                && !slot.codec().emptyIsValue()
                && !stored.isEmpty()
                && !stored.get(0).value().isEmpty();
    }

    /** How many of the values are new: the rest are the newest stored versions already, as when a record is read twice. */
    private int countNew(RowChange change, List<Cell> stored) {
        List<ByteString> encoded = untimed.stream()
                .map(value -> change.cell(slot, value, Instant.EPOCH).value())
                .toList();
        int limit = layout.columns().readVersions(slot);
        boolean mayHaveMore = limit > 0 && stored.size() >= limit;
        int first = mayHaveMore ? 0 : Math.max(0, untimed.size() - stored.size());
        return IntStream.range(first, untimed.size())
                .filter(start -> IntStream.range(start, Math.min(untimed.size(), start + stored.size()))
                        .allMatch(i -> holds(stored.get(i - start).value(), untimed.get(i), encoded.get(i))))
                .findFirst()
                .orElse(untimed.size());
    }

    /** A codec that encrypts gives other bytes each time, so unequal bytes are decoded. */
    private boolean holds(ByteString stored, Object value, ByteString encoded) {
        try {
            return stored.equals(encoded)
                    || (!encoded.equals(slot.codec().encode(value))
                            && Objects.deepEquals(slot.codec().decode(stored), value));
        } catch (RuntimeException anotherFormat) {
            return false;
        }
    }
}
