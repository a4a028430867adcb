package io.github.bigtableorm.convert;

import static java.util.Objects.requireNonNull;

import com.google.bigtable.v2.Mutation;
import com.google.common.collect.Maps;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.mapping.ColumnId;
import io.github.bigtableorm.mapping.ColumnLayout;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.mapping.Slot;
import io.github.bigtableorm.mapping.Versioned;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.InvalidDataAccessApiUsageException;

/**
 * Collects the mutations that give some properties of one row new values. Saves, updates and deletes all go through it.
 */
public final class RowChange {

    private final EntityLayout<?> layout;
    private final ColumnLayout columns;
    private final SharedMutations shared;
    private final ByteString key;
    private final CellEncoder encoder;
    private final List<Mutation> mutations;
    private Map<Slot, Set<ByteString>> replacedMaps = Map.of();
    private @Nullable Map<ColumnId, @Nullable Object> entryKeys;
    private final long nowMillis = System.currentTimeMillis();
    private @Nullable PackedCells packed;
    private boolean storesCell;
    private @Nullable VersionWriter versions;

    RowChange(EntityLayout<?> layout, SharedMutations shared, ByteString key, int expectedSize) {
        this.layout = layout;
        this.columns = layout.columns();
        this.shared = shared;
        this.key = key;
        this.encoder = new CellEncoder(layout, key);
        this.mutations = new ArrayList<>(expectedSize);
    }

    /** Keeps plain values compactly, for a change that sets each property once and may be held for long. */
    void pack() {
        packed = new PackedCells(shared, columns.slots().size());
    }

    /** A change that starts as this one, for a write that may be tried in several forms. */
    public RowChange copy() {
        RowChange copy = new RowChange(layout, shared, key, mutations.size() + 4);
        copy.mutations.addAll(mutations);
        copy.replacedMaps = replacedMaps;
        copy.packed = packed;
        copy.storesCell = storesCell;
        return copy;
    }

    /** A copy that also does what patches did outside the entity's columns. */
    public RowChange finishing(PatchedRow patched) {
        RowChange copy = copy();
        copy.mutations.addAll(patched.unmappedChanges());
        return copy;
    }

    /** Also writes the column versions of earlier changes to the row, which this one otherwise replaces. */
    public void keepVersionsOf(Collection<RowChange> earlier) {
        mutations.addAll(
                0,
                earlier.stream()
                        .flatMap(change -> change.mutations.stream())
                        .filter(each ->
                                each.hasSetCell() && each.getSetCell().getTimestampMicros() != Mutations.SERVER_TIME)
                        .toList());
    }

    public ByteString key() {
        return key;
    }

    /** Whether it writes a cell that shows the entity to exist. */
    public boolean storesCell() {
        return storesCell;
    }

    /** The maps whose stale entries can only be found by reading the row's qualifiers. */
    public Set<Slot> replacedMaps() {
        return replacedMaps.keySet();
    }

    /** Gives a property a value. For a versioned one this returns the value with its stamps, and otherwise null. */
    public @Nullable Object set(Slot slot, @Nullable Object property) {
        Object value = property instanceof Optional<?> optional ? optional.orElse(null) : property;
        switch (slot.kind()) {
            case PLAIN, LOCK -> {
                if (value == null) {
                    mutations.add(shared.delete(slot));
                } else {
                    ByteString bytes = encoder.encode(slot, value);
                    storesCell = true;
                    if (packed == null || !packed.add(slot, bytes)) {
                        shared.setPlain(slot, bytes, nowMillis, mutations);
                    }
                }
            }
            case STAMPED -> versions().add(slot, value);
            case VERSIONED -> {
                return versions().set(slot, (Versioned<?>) value, true);
            }
            case HISTORY -> {
                return value == null ? null : versions().append(slot, (List<?>) value);
            }
            case DYNAMIC -> replace(slot, value == null ? Map.of() : (Map<?, ?>) value, false);
            case COUNTER, SUM ->
                throw new InvalidDataAccessApiUsageException(
                        "%s.%s is a @Counter. Change it with increment.".formatted(layout.name(), slot.name()));
        }
        return null;
    }

    /** Writes a value with no history as an export found it: a counter too, and at its own time if that is given. */
    void restore(Slot slot, @Nullable Object property, @Nullable Instant time) {
        Object value = property instanceof Optional<?> optional ? optional.orElse(null) : property;
        if (value == null || slot.kind().counts()) {
            mutations.add(shared.delete(slot));
        }
        if (value == null) {
            return;
        } else if (slot.kind() == Slot.Kind.SUM) {
            storesCell = true;
            mutations.add(Mutations.add(slot.column(), 0, (Long) value));
        } else if (time != null) {
            restore(List.of(cell(slot, value, time)));
        } else if (slot.kind() == Slot.Kind.COUNTER) {
            store(slot.column(), Mutations.SERVER_TIME, encoder.encode(slot, value));
        } else {
            set(slot, value);
        }
    }

    /** As {@link #replace}, with the Instants that some of the entries were written at. */
    void restore(Slot slot, Map<?, ?> entries, Map<?, ?> times, boolean emptyFamily) {
        replace(slot, Maps.filterKeys(entries, entryKey -> !times.containsKey(entryKey)), emptyFamily);
        entries.forEach((entryKey, value) -> {
            if (!times.isEmpty() && times.get(entryKey) instanceof Instant time) {
                ColumnId column = claim(slot, entryKey);
                restore(List.of(new Cell(column, micros(time), encoder.encodeEntry(slot, value))));
                if (!emptyFamily) {
                    requireNonNull(replacedMaps.get(slot)).add(column.qualifier());
                }
            }
        });
    }

    /** Makes these cells, newest first, the only ones of their column from the oldest of them on. */
    void restore(List<Cell> cells) {
        Cell oldest = cells.get(cells.size() - 1);
        mutations.add(Mutations.delete(oldest.column(), oldest.micros(), 0));
        cells.forEach(cell -> store(cell.column(), cell.micros(), cell.value()));
    }

    Cell cell(Slot slot, @Nullable Object value, Instant time) {
        return new Cell(slot.column(), micros(time), encoder.encode(slot, value));
    }

    /** Refuses a time that Bigtable cannot hold. */
    static long micros(Instant time) {
        return requireNonNull(Versioned.of(null, time).timestamp()).toEpochMilli() * 1000;
    }

    /** Makes dynamic columns hold exactly these entries. Emptying the family first saves reading what is there. */
    void replace(Slot slot, Map<?, ?> entries, boolean emptyFamily) {
        if (emptyFamily) {
            mutations.add(0, Mutations.deleteFamily(slot.family()));
            entries.forEach((entryKey, value) ->
                    store(claim(slot, entryKey), Mutations.SERVER_TIME, encoder.encodeEntry(slot, value)));
            return;
        }
        if (replacedMaps.isEmpty()) {
            replacedMaps = new HashMap<>();
        }
        replacedMaps.put(slot, new HashSet<>());
        entries.forEach((entryKey, value) -> put(slot, entryKey, value));
    }

    public void put(Slot slot, @Nullable Object entryKey, @Nullable Object value) {
        ColumnId column = claim(slot, entryKey);
        mutations.add(SharedMutations.clearFuture(column, nowMillis));
        store(column, Mutations.SERVER_TIME, encoder.encodeEntry(slot, value));
        Set<ByteString> kept = replacedMaps.get(slot);
        if (kept != null) {
            kept.add(column.qualifier());
        }
    }

    private ColumnId claim(Slot slot, @Nullable Object entryKey) {
        if (entryKeys == null) {
            entryKeys = new HashMap<>();
        }
        return encoder.claimColumn(slot, entryKey, entryKeys);
    }

    /** Returns the entry's column. */
    public ColumnId removeEntry(Slot slot, Object entryKey) {
        ColumnId column = encoder.entryColumn(slot, entryKey);
        mutations.add(Mutations.delete(column));
        return column;
    }

    private VersionWriter versions() {
        if (versions == null) {
            versions = new VersionWriter(this, encoder);
        }
        return versions;
    }

    void store(ColumnId column, long micros, ByteString bytes) {
        storesCell = true;
        mutations.add(Mutations.set(column, micros, bytes));
    }

    /** Keeps an entity with nothing to store in existence. */
    public void storePlaceholder() {
        store(columns.placeholder(), Mutations.SERVER_TIME, ByteString.EMPTY);
    }

    /** Keeps the entity in existence without touching any of its own columns. */
    public void storeMarker() {
        store(columns.marker(), Mutations.SERVER_TIME, ByteString.EMPTY);
    }

    /** Leaves the row at this code's format version. */
    public void setFormat() {
        mutations.addAll(shared.format());
    }

    void add(Mutation mutation) {
        mutations.add(mutation);
    }

    /** The write, given the row's present entries of the {@link #replacedMaps}. */
    public RowWrite toWrite(@Nullable StoredRow present) {
        if (present == null || replacedMaps.isEmpty()) {
            return new RowWrite(layout, key, mutations, packed);
        }
        List<Mutation> all = new ArrayList<>(mutations);
        replacedMaps.forEach((slot, kept) -> present.others().stream()
                .map(Cell::column)
                .filter(column ->
                        columns.owns(slot, column.family(), column.qualifier()) && !kept.contains(column.qualifier()))
                .distinct()
                .forEach(column -> all.add(Mutations.delete(column))));
        return new RowWrite(layout, key, all, packed);
    }
}
