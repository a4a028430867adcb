package io.github.bigtableorm.convert;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Defaults;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.codec.Encoding;
import io.github.bigtableorm.key.ByteRange;
import io.github.bigtableorm.key.KeyLayout;
import io.github.bigtableorm.key.KeyText;
import io.github.bigtableorm.mapping.ColumnId;
import io.github.bigtableorm.mapping.ColumnLayout;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.mapping.Slot;
import io.github.bigtableorm.mapping.Stamps;
import io.github.bigtableorm.mapping.StoredVersion;
import io.github.bigtableorm.mapping.Versioned;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataRetrievalFailureException;
import tools.jackson.core.JacksonException;

/**
 * Decodes stored rows.
 *
 * @param <T> the entity
 */
public final class EntityReader<T> {

    private final EntityLayout<T> layout;
    private final ColumnLayout columns;
    private final Slot[] slots;
    private final RowShape shape;
    private final RowFormats formats;
    private final Callbacks callbacks;

    public EntityReader(EntityLayout<T> layout, RowShape shape, RowFormats formats, Callbacks callbacks) {
        this.layout = layout;
        this.columns = layout.columns();
        this.slots = columns.slots().toArray(Slot[]::new);
        this.shape = shape;
        this.formats = formats;
        this.callbacks = callbacks;
    }

    public EntityLayout<T> layout() {
        return layout;
    }

    /** The row as the entity sees it, patched and without expired cells, or null if the entity is not in it. */
    public @Nullable StoredRow visible(@Nullable StoredRow stored) {
        if (stored == null) {
            return null;
        }
        StoredRow row = stored;
        if (!formats.isCurrent(row)) {
            PatchedRow patched = formats.patch(row);
            if (patched == null) {
                return null;
            }
            row = shape.rowOf(row.key(), patched.cells());
        }
        if (columns.expires()) {
            long now = System.currentTimeMillis();
            row = row.retaining(
                    cell -> cell.micros() >= columns.floorMicros(cell.column().family(), now));
        }
        return formats.holdsEntity(row) ? row : null;
    }

    /** The entity in a {@link #visible} row. */
    public T read(StoredRow row, Object id) {
        @Nullable Object[] values = new Object[layout.access().size()];
        values[layout.idIndex()] = id;
        for (Slot slot : slots) {
            values[slot.index()] = property(slot, row);
        }
        T entity;
        try {
            entity = layout.access().create(values);
        } catch (ReflectiveOperationException e) {
            Throwable cause = e.getCause() != null ? e.getCause() : e;
            throw new DataRetrievalFailureException(
                    "Cannot create a %s from %s: %s. Correct the row, or have a RowPatch do so."
                            .formatted(layout.name(), layout.describe(row.key()), cause),
                    cause);
        }
        return callbacks.call(AfterLoadCallback.class, entity, layout.table());
    }

    /** Throws unless every property can be decoded from a patched row. */
    public void verify(PatchedRow patched) {
        StoredRow row = shape.rowOf(patched.key(), patched.cells());
        for (Slot slot : slots) {
            property(slot, row);
        }
    }

    /** The value of one property in a {@link #visible} row. */
    public @Nullable Object property(Slot slot, StoredRow row) {
        ByteString newest = row.value(slot.index());
        Object value = switch (slot.kind()) {
            case PLAIN, LOCK, COUNTER -> newest == null ? null : decode(slot, slot.column(), newest, row);
            case STAMPED ->
                newest == null
                        ? null
                        : version(slot, newest, row.micros(slot.index()), row).value();
            case VERSIONED -> newest == null ? Versioned.empty() : version(slot, newest, row.micros(slot.index()), row);
            case HISTORY -> history(slot, row, cell -> true, columns.readVersions(slot));
            case SUM -> newest == null ? null : sum(slot, row);
            case DYNAMIC -> entries(slot, row);
        };
        if (slot.propertyType() == Optional.class) {
            return Optional.ofNullable(value);
        }
        return value != null ? value : Defaults.defaultValue(slot.propertyType());
    }

    /** Of the versions that a column keeps, the newest that pass a test, newest first; all for a count of 0. */
    public List<Versioned<Object>> history(Slot slot, StoredRow row, Predicate<Cell> test, int count) {
        List<Cell> cells = row.versions(slot);
        int kept = columns.keptVersions(slot) == 0 ? cells.size() : Math.min(cells.size(), columns.keptVersions(slot));
        List<Versioned<Object>> history = new ArrayList<>();
        for (Cell cell : cells.subList(0, kept)) {
            if ((count == 0 || history.size() < count) && test.test(cell)) {
                history.add(version(slot, cell.value(), cell.micros(), row));
            }
        }
        return history;
    }

    /** The row without the versions that its families no longer keep, which may not have been collected yet. */
    public StoredRow kept(StoredRow row) {
        Map<ColumnId, Long> floors = new HashMap<>();
        for (Slot slot : slots) {
            if (slot.kind().keepsHistory() && columns.keptVersions(slot) > 0) {
                row.versions(slot).stream()
                        .limit(columns.keptVersions(slot))
                        .forEach(cell -> floors.put(slot.column(), cell.micros()));
            }
        }
        return floors.isEmpty() ? row : row.retaining(cell -> cell.micros() >= floors.getOrDefault(cell.column(), 0L));
    }

    private Versioned<Object> version(Slot slot, ByteString bytes, long micros, StoredRow row) {
        if (micros == row.micros(slot.index())) {
            Stamps.observe(layout.table(), row.key(), micros / 1000);
        }
        return new StoredVersion(slot, row.key(), bytes).toVersioned(decode(slot, slot.column(), bytes, row), micros);
    }

    /** Each timestamp of an aggregate cell is its own accumulator. */
    private long sum(Slot slot, StoredRow row) {
        return row.versions(slot).stream()
                .mapToLong(cell -> decode(slot, slot.column(), cell.value(), row) instanceof Long part ? part : 0)
                .sum();
    }

    /** The newest cell of each of a slot's dynamic columns, in order. */
    public Collection<Cell> entryCells(Slot slot, StoredRow row) {
        Map<ByteString, Cell> newest = new TreeMap<>(ByteRange::compare);
        for (Cell cell : row.others()) {
            if (columns.owns(slot, cell.column().family(), cell.column().qualifier())) {
                newest.merge(cell.column().qualifier(), cell, BinaryOperator.minBy(Cell.NEWEST_FIRST));
            }
        }
        return newest.values();
    }

    private Map<Object, Object> entries(Slot slot, StoredRow row) {
        Map<Object, Object> entries = new LinkedHashMap<>();
        for (Cell cell : entryCells(slot, row)) {
            Object value = decode(slot, cell.column(), cell.value(), row);
            if (value != null) {
                entries.put(entryKey(slot, cell, row), value);
            }
        }
        return entries;
    }

    /** The map key of a dynamic column. */
    public Object entryKey(Slot slot, Cell cell, StoredRow row) {
        KeyLayout keys = requireNonNull(slot.keys());
        Object key = keys.decode(
                cell.column().qualifier().substring(slot.column().qualifier().size()));
        if (key == null) {
            throw new DataRetrievalFailureException(
                    ("The qualifier of column %s in %s is not a key of %s.%s, whose keys"
                                    + " are %s as %s. Give the map a prefix, or map that column as a property.")
                            .formatted(
                                    cell.column(),
                                    layout.describe(row.key()),
                                    layout.name(),
                                    slot.name(),
                                    keys.type().getSimpleName(),
                                    keys));
        }
        return key;
    }

    /** The value of one cell of a slot. */
    public @Nullable Object decode(Slot slot, ColumnId column, ByteString bytes, StoredRow row) {
        try {
            return bytes.isEmpty() && !slot.codec().emptyIsValue()
                    ? null
                    : slot.codec().decode(bytes);
        } catch (RuntimeException e) {
            List<Encoding> fitting = layout.codecs().encodingsThatFit(bytes, slot.valueType());
            throw new CellDecodingException(
                    "Column %s in %s cannot be read into %s.%s as %s %s: %s. %s"
                            .formatted(
                                    column,
                                    layout.describe(row.key()),
                                    layout.name(),
                                    slot.name(),
                                    slot.encoding() != null
                                            ? slot.encoding()
                                            : slot.codec().getClass().getSimpleName(),
                                    slot.valueClass().getSimpleName(),
                                    KeyText.quote(String.valueOf(
                                            e instanceof JacksonException json
                                                    ? json.getOriginalMessage()
                                                    : e.getMessage())),
                                    fitting.isEmpty()
                                            ? "Change the property's type, or convert the cell with a RowPatch."
                                            : "The bytes would fit "
                                                    + fitting.stream()
                                                            .map(each -> "Encoding." + each)
                                                            .collect(Collectors.joining(" or "))
                                                    + "."),
                    e);
        }
    }
}
