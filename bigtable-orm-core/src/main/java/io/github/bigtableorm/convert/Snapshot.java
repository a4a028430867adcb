package io.github.bigtableorm.convert;

import io.github.bigtableorm.mapping.ColumnLayout;
import io.github.bigtableorm.mapping.FamilyLayout;
import io.github.bigtableorm.mapping.Slot;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * An entity with what its own properties do not show, by property name.
 *
 * @param timestamps of columns that are versioned but of a plain type, and of columns that expire; under the id's name,
 *     that of an expiring placeholder
 * @param entryTimestamps of dynamic columns that expire, by map key
 * @param untouched the read-only properties whose columns a restore leaves as they are
 * @param <T> the entity
 */
public record Snapshot<T>(
        T entity, Map<String, Instant> timestamps, Map<String, Map<?, ?>> entryTimestamps, Set<String> untouched) {

    public Snapshot(T entity, Map<String, Instant> timestamps) {
        this(entity, timestamps, Map.of(), Set.of());
    }

    /** Takes the snapshot of a visible row. */
    public static <T> Snapshot<T> of(EntityReader<T> reader, StoredRow row, Object id) {
        ColumnLayout columns = reader.layout().columns();
        Map<String, Instant> timestamps = new LinkedHashMap<>();
        Map<String, Map<?, ?>> entryTimestamps = new LinkedHashMap<>();
        for (Slot slot : columns.slots()) {
            boolean expires = expires(columns, slot.family());
            if (slot.kind() == Slot.Kind.DYNAMIC) {
                if (expires) {
                    Map<Object, Instant> times = new LinkedHashMap<>();
                    reader.entryCells(slot, row).stream()
                            .filter(cell ->
                                    !cell.value().isEmpty() || slot.codec().emptyIsValue())
                            .forEach(cell -> times.put(reader.entryKey(slot, cell, row), time(cell.micros())));
                    entryTimestamps.put(slot.name(), times);
                }
            } else if ((slot.kind() == Slot.Kind.STAMPED
                            || (expires && !slot.kind().keepsHistory()))
                    && row.value(slot.index()) != null) {
                timestamps.put(slot.name(), time(row.micros(slot.index())));
            }
        }
        if (expires(columns, columns.placeholder().family())) {
            row.cells().stream()
                    .filter(cell -> cell.column().equals(columns.placeholder())
                            && cell.value().isEmpty())
                    .findFirst()
                    .ifPresent(cell -> timestamps.put(reader.layout().idName(), time(cell.micros())));
        }
        return new Snapshot<>(reader.read(row, id), timestamps, entryTimestamps, Set.of());
    }

    private static boolean expires(ColumnLayout columns, String family) {
        FamilyLayout layout = columns.family(family);
        return layout != null && layout.maxAge() != null;
    }

    private static Instant time(long micros) {
        return Instant.ofEpochMilli(micros / 1000);
    }
}
