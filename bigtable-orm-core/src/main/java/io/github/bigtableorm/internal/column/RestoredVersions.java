package io.github.bigtableorm.internal.column;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.model.Slot;
import io.github.bigtableorm.internal.row.Attempt;
import io.github.bigtableorm.internal.row.Cell;
import io.github.bigtableorm.internal.row.RowEdit;
import io.github.bigtableorm.mapping.Versioned;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * The versions that an export gives one column. They replace the stored ones from the oldest of them on, so that the
 * column reads as the export says and keeps its history from before.
 */
final class RestoredVersions {

    private final HistoryMapper mapper;
    private final Slot slot;
    private final List<Cell> timed = new ArrayList<>();

    /** Newest first. */
    private final List<Untimed> untimed = new ArrayList<>();

    private record Untimed(Object value, ByteString bytes) {}

    RestoredVersions(HistoryMapper mapper, RowEdit edit, List<?> versions) {
        this.mapper = mapper;
        this.slot = mapper.slot;
        for (Object each : versions) {
            if (each instanceof Versioned<?> version && (version.value() != null || version.timestamp() != null)) {
                ByteString bytes = mapper.encodeVersion(edit.row(), version.value());
                edit.willStore(slot.column(), bytes);
                Instant time = version.timestamp();
                if (time != null) {
                    timed.add(new Cell(slot.column(), ColumnMapper.micros(time), bytes));
                } else {
                    untimed.add(new Untimed(requireNonNull(version.value()), bytes));
                }
            }
        }
    }

    /** If not, what to write depends on what is stored. */
    boolean hasTimestamp() {
        return !timed.isEmpty();
    }

    /** Takes the column's cells, newest first, and returns those that it wrote in the same order. */
    List<Cell> writeTo(Attempt attempt, List<Cell> stored) {
        List<Cell> cells = new ArrayList<>(timed);
        int fresh = hasTimestamp() ? untimed.size() : countNew(stored);
        cells.addAll(stored.subList(0, Math.min(untimed.size() - fresh, stored.size())));
        long newest = (hasTimestamp() ? cells : stored)
                        .stream().mapToLong(Cell::micros).max().orElse(0)
                / 1000;
        attempt.stamps().observe(attempt.row(), newest);
        for (Untimed version : Lists.reverse(untimed.subList(0, fresh))) {
            cells.add(new Cell(slot.column(), attempt.newVersion(slot, newest) * 1000, version.bytes));
        }
        if (cells.isEmpty()
                && mapper.canBeCleared()
                && !stored.isEmpty()
                && !stored.get(0).value().isEmpty()) {
            cells.add(new Cell(slot.column(), attempt.newVersion(slot, newest) * 1000, ByteString.EMPTY));
        }
        cells.sort(Cell.NEWEST_FIRST);
        if (!cells.isEmpty()) {
            attempt.restore(cells);
        }
        return cells;
    }

    /** How many of the values are new: the rest are the newest stored versions already, as when a record is read twice. */
    private int countNew(List<Cell> stored) {
        int limit = mapper.model.columns().readVersions(slot);
        boolean mayHaveMore = limit > 0 && stored.size() >= limit;
        int first = mayHaveMore ? 0 : Math.max(0, untimed.size() - stored.size());
        return IntStream.range(first, untimed.size())
                .filter(start -> IntStream.range(start, Math.min(untimed.size(), start + stored.size()))
                        .allMatch(i -> holds(stored.get(i - start).value(), untimed.get(i))))
                .findFirst()
                .orElse(untimed.size());
    }

    /** A codec that encrypts gives other bytes each time, so unequal bytes are decoded. */
    private boolean holds(ByteString stored, Untimed version) {
        try {
            return stored.equals(version.bytes)
                    || (!version.bytes.equals(slot.codec().encode(version.value))
                            && Objects.deepEquals(slot.codec().decode(stored), version.value));
        } catch (RuntimeException anotherFormat) {
            return false;
        }
    }
}
