package io.github.bigtableorm.convert;

import static java.util.Objects.requireNonNull;

import com.google.bigtable.v2.Mutation;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.codec.CellCodec;
import io.github.bigtableorm.key.KeyLayout;
import io.github.bigtableorm.mapping.ColumnId;
import io.github.bigtableorm.mapping.ColumnLayout;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.mapping.ServiceLimits;
import io.github.bigtableorm.mapping.Slot;
import io.github.bigtableorm.mapping.Stamps;
import io.github.bigtableorm.mapping.StoredVersion;
import io.github.bigtableorm.mapping.Versioned;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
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
    private final List<Mutation> mutations;
    private Map<Slot, Set<ByteString>> replacedMaps = Map.of();
    private final long nowMillis = System.currentTimeMillis();
    private @Nullable PackedCells packed;
    private boolean storesCell;
    private long stamp;

    RowChange(EntityLayout<?> layout, SharedMutations shared, ByteString key, int expectedSize) {
        this.layout = layout;
        this.columns = layout.columns();
        this.shared = shared;
        this.key = key;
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
                    ByteString bytes = encode(slot, value);
                    storesCell = true;
                    if (packed == null || !packed.add(slot, bytes)) {
                        shared.setPlain(slot, bytes, nowMillis, mutations);
                    }
                }
            }
            case STAMPED -> store(slot.column(), nextStamp(0), encode(slot, value));
            case VERSIONED -> {
                return setVersion(slot, (Versioned<?>) value, true);
            }
            case HISTORY -> {
                return value == null ? null : append(slot, (List<?>) value);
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
            store(slot.column(), Mutations.SERVER_TIME, encode(slot, value));
        } else {
            set(slot, value);
        }
    }

    /** As {@link #replace}, with the Instants that some of the entries were written at. */
    void restore(Slot slot, Map<?, ?> entries, Map<?, ?> times, boolean emptyFamily) {
        replace(slot, Maps.filterKeys(entries, entryKey -> !times.containsKey(entryKey)), emptyFamily);
        entries.forEach((entryKey, value) -> {
            if (!times.isEmpty() && times.get(entryKey) instanceof Instant time) {
                ColumnId column = entryColumn(slot, entryKey);
                restore(List.of(new Cell(column, micros(time), encodeEntry(slot, value))));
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
        return new Cell(slot.column(), micros(time), encode(slot, value));
    }

    /** Refuses a time that Bigtable cannot hold. */
    static long micros(Instant time) {
        return requireNonNull(Versioned.of(null, time).timestamp()).toEpochMilli() * 1000;
    }

    private @Nullable Versioned<?> setVersion(Slot slot, @Nullable Versioned<?> version, boolean newest) {
        Object value = version == null ? null : version.value();
        Instant time = version == null ? null : version.timestamp();
        if (version != null && value == null && time == null) {
            return version;
        }
        ByteString bytes = encode(slot, value);
        long micros;
        StoredVersion stored = version == null ? null : StoredVersion.of(version);
        if (time == null) {
            micros = nextStamp(0);
        } else if (stored == null) {
            micros = time.toEpochMilli() * 1000;
        } else if (changedInPlace(stored, value, stored.slot().equals(slot) ? bytes : null)) {
            micros = nextStamp(time.toEpochMilli());
        } else if (stored.slot().equals(slot) && stored.row().equals(key)) {
            // Putting the newest cell back as it is adds no version, and restores it if the row was deleted meanwhile.
            if (newest) {
                store(slot.column(), time.toEpochMilli() * 1000, stored.bytes());
            }
            return version;
        } else {
            micros = time.toEpochMilli() * 1000;
        }
        store(slot.column(), micros, bytes);
        return new StoredVersion(slot, key, bytes).toVersioned(value, micros);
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
    private List<Versioned<?>> append(Slot slot, List<?> versions) {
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
            Versioned<?> stamped =
                    setVersion(slot, version, version != null && Objects.equals(version.timestamp(), latest));
            if (stamped != null && stamped.timestamp() != null) {
                saved.remove(stamped);
                saved.add(stamped);
            }
        }
        int kept = columns.readVersions(slot);
        return saved.stream().limit(kept == 0 ? Long.MAX_VALUE : kept).collect(Collectors.toCollection(ArrayList::new));
    }

    /** One stamp serves all columns of a write. */
    private long nextStamp(long afterMillis) {
        if (stamp <= afterMillis) {
            stamp = Stamps.next(layout.table(), key, afterMillis);
        }
        return stamp * 1000;
    }

    /** Makes dynamic columns hold exactly these entries. Emptying the family first saves reading what is there. */
    void replace(Slot slot, Map<?, ?> entries, boolean emptyFamily) {
        if (emptyFamily) {
            mutations.add(0, Mutations.deleteFamily(slot.family()));
            entries.forEach((entryKey, value) ->
                    store(entryColumn(slot, entryKey), Mutations.SERVER_TIME, encodeEntry(slot, value)));
            return;
        }
        if (replacedMaps.isEmpty()) {
            replacedMaps = new HashMap<>();
        }
        replacedMaps.put(slot, new HashSet<>());
        entries.forEach((entryKey, value) -> put(slot, entryKey, value));
    }

    public void put(Slot slot, @Nullable Object entryKey, @Nullable Object value) {
        ColumnId column = entryColumn(slot, entryKey);
        mutations.add(SharedMutations.clearFuture(column, nowMillis));
        store(column, Mutations.SERVER_TIME, encodeEntry(slot, value));
        Set<ByteString> kept = replacedMaps.get(slot);
        if (kept != null) {
            kept.add(column.qualifier());
        }
    }

    /** Returns the entry's column. */
    public ColumnId removeEntry(Slot slot, Object entryKey) {
        ColumnId column = entryColumn(slot, entryKey);
        mutations.add(Mutations.delete(column));
        return column;
    }

    private ColumnId entryColumn(Slot slot, @Nullable Object entryKey) {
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
        } else if (!columns.owns(slot, column.family(), column.qualifier())) {
            throw refusal(
                    slot,
                    "column " + column + " belongs to another property or to the library. Give the map a prefix",
                    null);
        }
        return column;
    }

    private ByteString encodeEntry(Slot slot, @Nullable Object value) {
        if (value == null) {
            throw refusal(slot, "an entry's value is null. Remove the entry instead", null);
        }
        return encode(slot, value);
    }

    /** Null gives the empty cell that marks a versioned column as cleared. */
    private ByteString encode(Slot slot, @Nullable Object value) {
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

    private void store(ColumnId column, long micros, ByteString bytes) {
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
