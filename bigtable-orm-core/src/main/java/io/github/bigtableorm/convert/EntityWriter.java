package io.github.bigtableorm.convert;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.mapping.ColumnLayout;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.mapping.Slot;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * Encodes entities.
 *
 * @param <T> the entity
 */
public final class EntityWriter<T> {

    private final EntityLayout<T> layout;
    private final ColumnLayout columns;
    private final Callbacks callbacks;
    private final SharedMutations shared;
    private final List<Slot> versioned;

    /** Maps that have their family to themselves, but for columns that every save writes again. */
    private final Set<Slot> familyMaps;

    public EntityWriter(EntityLayout<T> layout, Callbacks callbacks) {
        this.layout = layout;
        this.columns = layout.columns();
        this.callbacks = callbacks;
        this.shared = new SharedMutations(layout);
        this.versioned = columns.slots().stream()
                .filter(slot -> slot.kind().keepsHistory())
                .toList();
        this.familyMaps = columns.slots().stream()
                .filter(slot -> slot.kind() == Slot.Kind.DYNAMIC
                        && slot.column().qualifier().isEmpty())
                .filter(map -> columns.slots().stream()
                        .allMatch(slot -> !slot.family().equals(map.family()) || slot.isRewrittenBySave()))
                .collect(Collectors.toSet());
    }

    public RowChange change(ByteString key) {
        return new RowChange(layout, shared, key, 4);
    }

    /** Runs the callbacks, fills the id and encodes. A mutable entity gets its id now, and the rest on success. */
    public <S extends T> EncodedEntity<S> encode(S given) {
        return encode(prepare(given), false);
    }

    /** As {@link #encode}, for later and on any thread, on behalf of the thread that calls this. */
    public Function<T, EncodedEntity<T>> encoderForCaller() {
        List<Executor> asCaller = callbacks.captureCaller();
        return entity -> Callbacks.within(asCaller, () -> encode(entity));
    }

    /** As {@link #encode}, in a form that takes less memory while it waits for many others. */
    public <S extends T> EncodedEntity<S> encodeOneOfMany(S given) {
        return encode(prepare(given), true);
    }

    private <S extends T> S prepare(S given) {
        Assert.notNull(given, "The entity must not be null");
        S entity = withId(callbacks.call(BeforeConvertCallback.class, given, layout.table()));
        if (callbacks.has(BeforeSaveCallback.class)) {
            entity = withId(callbacks.call(BeforeSaveCallback.class, entity, layout.table()));
        }
        return entity;
    }

    /** Encodes an exported entity as it is, with its counters, lock version and timestamps, and with no callbacks. */
    public EncodedEntity<T> restore(Snapshot<T> snapshot) {
        return restore(List.of(snapshot), null);
    }

    /**
     * Encodes the last of several snapshots of one row, with the timestamped versions of the earlier ones.
     *
     * @param stored the row's versioned columns, if any snapshot {@link #restoreNeedsRow needs} them
     */
    public EncodedEntity<T> restore(List<Snapshot<T>> snapshots, @Nullable StoredRow stored) {
        Snapshot<T> last = snapshots.get(snapshots.size() - 1);
        T entity = withId(last.entity());
        Object id = requireNonNull(layout.access().get(entity, layout.idIndex()));
        RowChange change = new RowChange(layout, shared, layout.rowKey(id), 1);
        change.pack();
        for (Slot slot : columns.slots()) {
            List<Snapshot<T>> naming = slot.writable()
                    ? snapshots
                    : snapshots.stream()
                            .filter(each -> !each.untouched().contains(slot.name()))
                            .toList();
            if (!naming.isEmpty()) {
                restore(change, slot, naming, stored);
            }
        }
        Instant placed = last.timestamps().get(layout.idName());
        if (!change.storesCell() && placed != null) {
            change.restore(List.of(new Cell(columns.placeholder(), RowChange.micros(placed), ByteString.EMPTY)));
        } else if (!change.storesCell()) {
            change.storePlaceholder();
        }
        change.setFormat();
        return new EncodedEntity<>(entity, id, change, Map.of(), null);
    }

    private void restore(RowChange change, Slot slot, List<Snapshot<T>> snapshots, @Nullable StoredRow stored) {
        Snapshot<T> last = snapshots.get(snapshots.size() - 1);
        Object value = layout.access().get(last.entity(), slot.index());
        if (slot.kind().keepsHistory()) {
            List<Cell> cells = stored == null ? List.of() : stored.versions(slot);
            for (int i = 0; i < snapshots.size(); i++) {
                RestoredVersions versions = new RestoredVersions(layout, slot, snapshots.get(i));
                if (versions.hasTimestamp() || i == snapshots.size() - 1) {
                    cells = versions.writeTo(change, cells);
                }
            }
        } else if (slot.kind() == Slot.Kind.DYNAMIC) {
            change.restore(
                    slot,
                    value == null ? Map.of() : (Map<?, ?>) value,
                    last.entryTimestamps().getOrDefault(slot.name(), Map.of()),
                    familyMaps.contains(slot));
        } else {
            change.restore(slot, value, last.timestamps().get(slot.name()));
        }
    }

    /** Whether a versioned column comes with no timestamp, so that what to write depends on what is stored. */
    public boolean restoreNeedsRow(Snapshot<T> snapshot) {
        return !versioned.isEmpty()
                && versioned.stream().anyMatch(slot -> !new RestoredVersions(layout, slot, snapshot).hasTimestamp());
    }

    @SuppressWarnings("ReferenceEquality")
    private <S extends T> S withId(S entity) {
        Object given = layout.access().get(entity, layout.idIndex());
        Object id = given != null ? layout.key().normalize(given) : layout.generateId(entity);
        return id == given ? entity : layout.access().with(entity, Map.of(layout.idIndex(), id));
    }

    private <S extends T> EncodedEntity<S> encode(S entity, boolean packed) {
        @Nullable Object[] values = layout.access().read(entity);
        Object id = requireNonNull(values[layout.idIndex()]);
        RowChange change = new RowChange(layout, shared, layout.rowKey(id), packed ? 1 : 2 * values.length);
        if (packed) {
            change.pack();
        }
        Map<Integer, Object> outcome = new HashMap<>();
        for (Slot slot : columns.slots()) {
            Object value = values[slot.index()];
            if (!slot.writable()) {
                continue;
            }
            if (slot.kind() == Slot.Kind.DYNAMIC) {
                change.replace(slot, value == null ? Map.of() : (Map<?, ?>) value, familyMaps.contains(slot));
            } else if (slot.kind() == Slot.Kind.LOCK) {
                Object next = nextVersion(slot, (Number) value);
                change.set(slot, next);
                outcome.put(slot.index(), next);
            } else if (!slot.kind().counts()) {
                Object stamped = change.set(slot, value);
                if (stamped != null) {
                    outcome.put(slot.index(), stamped);
                }
            }
        }
        if (!change.storesCell()) {
            change.storePlaceholder();
        }
        change.setFormat();
        Slot lock = columns.lock();
        return new EncodedEntity<>(entity, id, change, outcome, lock == null ? null : (Number) values[lock.index()]);
    }

    /** The version after the given one. An int wraps round, past the 0 that would mean a new entity. */
    public static Object nextVersion(Slot lock, @Nullable Number version) {
        long next = version == null || version.longValue() == -1 ? 1 : version.longValue() + 1;
        return lock.valueClass() == Long.class ? (Object) next : (Object) (int) next;
    }

    /** A write that changes nothing: it deletes the format versions of a millisecond in 1970. */
    public RowWrite idle(ByteString key) {
        return RowWrite.of(layout, key, List.of(Mutations.delete(columns.format(), 1000, 2000)));
    }

    /** Removes the row or, where that holds other data, the entity's own columns. */
    public RowChange removal(ByteString key) {
        RowChange change = change(key);
        if (!layout.sharesRows()) {
            change.add(Mutations.DELETE_ROW);
            return change;
        }
        for (Slot slot : columns.slots()) {
            if (slot.kind() == Slot.Kind.DYNAMIC) {
                change.replace(slot, Map.of(), slot.column().qualifier().isEmpty());
            } else {
                change.add(shared.delete(slot));
            }
        }
        if (layout.ownsMarker()) {
            change.add(Mutations.delete(columns.marker()));
        }
        change.add(Mutations.delete(columns.format()));
        return change;
    }
}
