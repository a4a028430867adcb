package io.github.bigtableorm.internal.column;

import static java.util.Objects.requireNonNull;

import com.google.bigtable.v2.Mutation;
import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.bytes.ByteRange;
import io.github.bigtableorm.internal.bytes.KeyText;
import io.github.bigtableorm.internal.key.KeyLayout;
import io.github.bigtableorm.internal.key.ValueOrder;
import io.github.bigtableorm.internal.model.ColumnId;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.ServiceLimits;
import io.github.bigtableorm.internal.model.Slot;
import io.github.bigtableorm.internal.model.Stamps;
import io.github.bigtableorm.internal.row.Cell;
import io.github.bigtableorm.internal.row.CellFilters;
import io.github.bigtableorm.internal.row.Guard;
import io.github.bigtableorm.internal.row.Mutations;
import io.github.bigtableorm.internal.row.RowAddress;
import io.github.bigtableorm.internal.row.RowEdit;
import io.github.bigtableorm.internal.row.StoredRow;
import io.github.bigtableorm.query.Update;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataRetrievalFailureException;

/** A Map with one column for each entry. */
public final class DynamicColumnsMapper extends ColumnMapper {

    private final KeyLayout keys;
    private final List<ByteRange> qualifiers;
    private final Mutation deleteFamily;
    private final boolean prefixed;
    private final boolean aloneInFamily;

    DynamicColumnsMapper(EntityModel<?> model, Slot slot, Stamps stamps) {
        super(model, slot, stamps);
        this.keys = requireNonNull(slot.keys());
        this.qualifiers = model.columns().qualifiers(slot);
        this.deleteFamily = Mutations.deleteFamily(slot.family());
        this.prefixed = !slot.column().qualifier().isEmpty();
        this.aloneInFamily = !prefixed
                && model.columns().slots().stream()
                        .allMatch(each -> each.equals(slot) || !each.family().equals(slot.family()));
    }

    public KeyLayout keys() {
        return keys;
    }

    @Override
    public Object read(StoredRow row) {
        Map<Object, Object> entries = new LinkedHashMap<>();
        for (Cell cell : entryCells(row)) {
            Object value = decode(row, cell.column(), cell.value());
            if (value != null) {
                entries.put(entryKey(row, cell), value);
            }
        }
        return entries;
    }

    /** The newest cell of each entry, in order. */
    public Collection<Cell> entryCells(@Nullable StoredRow row) {
        Map<ByteString, Cell> newest = new TreeMap<>(ByteRange::compare);
        for (Cell cell : row == null ? List.<Cell>of() : row.others()) {
            if (model.columns().owns(slot, cell.column().family(), cell.column().qualifier())) {
                // Two branches of a filter may send one cell, one of them without its value.
                newest.merge(
                        cell.column().qualifier(),
                        cell,
                        (one, other) -> other.micros() > one.micros()
                                        || (other.micros() == one.micros()
                                                && one.value().isEmpty())
                                ? other
                                : one);
            }
        }
        return newest.values();
    }

    public Object entryKey(StoredRow row, Cell cell) {
        Object key = keys.decode(
                cell.column().qualifier().substring(slot.column().qualifier().size()));
        if (key == null) {
            throw new DataRetrievalFailureException(
                    ("The qualifier of column %s in %s is not a key of %s.%s, whose keys"
                                    + " are %s as %s. Give the map a prefix, or map that column as a property.")
                            .formatted(
                                    cell.column(),
                                    row.address(),
                                    model.name(),
                                    slot.name(),
                                    keys.type().getSimpleName(),
                                    keys));
        }
        return key;
    }

    public ColumnId entryColumn(RowAddress row, @Nullable Object entryKey) {
        if (entryKey == null) {
            throw refusal(row, "a key is null. Remove that entry", null);
        }
        ColumnId column =
                new ColumnId(slot.family(), slot.column().qualifier().concat(keys.encode(keys.normalize(entryKey))));
        if (column.qualifier().size() > ServiceLimits.QUALIFIER_BYTES) {
            throw refusal(row, "qualifier " + column + " is over Bigtable's limit of 16 KiB. Use a shorter key", null);
        } else if (!model.columns().owns(slot, column.family(), column.qualifier())) {
            throw refusal(
                    row,
                    "column " + column + " belongs to another property or to the library. Give the map a prefix",
                    null);
        }
        return column;
    }

    @Override
    public void save(RowEdit edit, @Nullable Object property) {
        replace(edit, property == null ? Map.of() : (Map<?, ?>) property, Map.of(), aloneInFamily);
    }

    @Override
    public void update(RowEdit edit, List<Update.Change> changes) {
        Map<Object, Object> entries = new LinkedHashMap<>();
        Set<ColumnId> removed = new LinkedHashSet<>();
        Map<ColumnId, Object> keysPut = new HashMap<>();
        boolean whole = false;
        for (Update.Change change : changes) {
            Object value = change.value();
            Map<?, ?> given = Map.of();
            if (change.entryKey() == null) {
                whole = true;
                entries.clear();
                keysPut.clear();
                given = value == null
                        ? given
                        : (Map<?, ?>) ValueOrder.coerce(value, Map.class, "Property '" + slot.name() + "'");
            } else if (value != null) {
                given = Map.of(change.entryKey(), value);
            } else {
                ColumnId column = entryColumn(edit.row(), change.entryKey());
                removed.add(column);
                entries.remove(keysPut.remove(column));
            }
            given.forEach((key, each) -> {
                removed.remove(claim(edit.row(), key, keysPut));
                entries.put(key, coerce(entryValue(edit.row(), each)));
            });
        }
        if (whole) {
            // Only a save writes the library's own columns again.
            replace(
                    edit,
                    entries,
                    Map.of(),
                    aloneInFamily
                            && !slot.family().equals(model.columns().format().family()));
        } else {
            removed.forEach(column -> edit.add(Mutations.delete(column)));
            keysPut.forEach((column, key) -> edit.set(column, encode(edit.row(), requireNonNull(entries.get(key)))));
        }
    }

    @Override
    public void delete(RowEdit edit) {
        if (prefixed) {
            deleteOthers(edit, Set.of());
        } else {
            edit.add(deleteFamily);
        }
    }

    @Override
    public void export(StoredRow row, Snapshot<?> snapshot) {
        if (expires()) {
            Map<Object, Instant> times = new LinkedHashMap<>();
            entryCells(row).stream()
                    .filter(cell -> !cell.value().isEmpty() || slot.codec().emptyIsValue())
                    .forEach(cell -> times.put(entryKey(row, cell), time(cell.micros())));
            snapshot.entryTimestamps().put(slot.name(), times);
        }
    }

    @Override
    public void restore(RowEdit edit, List<? extends Snapshot<?>> snapshots) {
        Snapshot<?> last = snapshots.get(snapshots.size() - 1);
        replace(
                edit,
                valueIn(last) instanceof Map<?, ?> entries ? entries : Map.of(),
                last.entryTimestamps().getOrDefault(slot.name(), Map.of()),
                aloneInFamily);
    }

    /** Makes the columns hold exactly these entries, some of them at given Instants. */
    private void replace(RowEdit edit, Map<?, ?> entries, Map<?, ?> times, boolean emptiesFamily) {
        if (emptiesFamily) {
            edit.clear(deleteFamily);
        }
        Map<ColumnId, Object> claimed = new HashMap<>();
        entries.forEach((key, value) -> {
            ColumnId column = claim(edit.row(), key, claimed);
            ByteString bytes = encode(edit.row(), entryValue(edit.row(), value));
            if (times.get(key) instanceof Instant time) {
                edit.restore(List.of(new Cell(column, micros(time), bytes)));
            } else if (emptiesFamily) {
                edit.setAlone(column, bytes);
            } else {
                edit.set(column, bytes);
            }
        });
        if (!emptiesFamily && !model.isAppendOnly()) {
            deleteOthers(edit, claimed.keySet());
        }
    }

    /**
     * Bigtable cannot delete by prefix, so stale entries are read and then named, on condition that no other has come
     * since. Before the row is read, the guess is that there are none.
     */
    private void deleteOthers(RowEdit edit, Set<ColumnId> kept) {
        edit.reads(slot, false);
        edit.replaces(slot);
        edit.step(RowEdit.Needs.GUARD, attempt -> {
            Collection<Cell> seen = entryCells(attempt.seen());
            Collection<ColumnId> known =
                    attempt.followsRead() ? seen.stream().map(Cell::column).toList() : kept;
            known.stream()
                    .filter(column -> !kept.contains(column))
                    .forEach(column -> attempt.add(Mutations.delete(column)));
            Guard guard = attempt.requiredGuard();
            guard.about(
                    slot,
                    () -> guard.preciseOrCoarse(
                            known.size(),
                            precise -> precise.absent(cellsIn(ByteRange.intersect(
                                    qualifiers,
                                    ByteRange.except(known.stream()
                                            .map(ColumnId::qualifier)
                                            .toList())))),
                            coarse -> coarse.asMany(newestCells(), seen)));
        });
    }

    @Override
    public void requireUnchanged(Guard guard, @Nullable StoredRow row) {
        Collection<Cell> seen = entryCells(row);
        guard.preciseOrCoarse(
                seen.size(),
                precise -> precise.cellsAre(newestCells(), seen),
                coarse -> coarse.asMany(newestCells(), seen));
    }

    private Filter newestCells() {
        return CellFilters.chain(cellsIn(qualifiers), CellFilters.NEWEST);
    }

    private Filter cellsIn(List<ByteRange> ranges) {
        return unexpired(CellFilters.anyOf(ranges.stream()
                .map(range -> CellFilters.columns(slot.family(), range))
                .toList()));
    }

    private Object entryValue(RowAddress row, @Nullable Object value) {
        if (value == null) {
            throw refusal(row, "an entry's value is null. Remove the entry instead", null);
        }
        return value;
    }

    /** Refuses a key that would overwrite another's entry among those given so far. */
    private ColumnId claim(RowAddress row, @Nullable Object entryKey, Map<ColumnId, Object> claimed) {
        ColumnId column = entryColumn(row, entryKey);
        Object other = claimed.put(column, requireNonNull(entryKey));
        if (other != null && !other.equals(entryKey)) {
            throw refusal(
                    row,
                    "the keys %s and %s are both stored as column %s. Keep one, or give the key a finer format"
                            .formatted(KeyText.quote(other.toString()), KeyText.quote(entryKey.toString()), column),
                    null);
        }
        return column;
    }
}
