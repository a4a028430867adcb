package io.github.bigtableorm.internal.patch;

import static java.util.Objects.requireNonNull;

import com.google.bigtable.v2.Mutation;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.primitives.Longs;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.convert.RowFormatException;
import io.github.bigtableorm.internal.bytes.ByteRange;
import io.github.bigtableorm.internal.model.ColumnId;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.FamilyLayout;
import io.github.bigtableorm.internal.model.Slot;
import io.github.bigtableorm.internal.row.Cell;
import io.github.bigtableorm.internal.row.CellFilters;
import io.github.bigtableorm.internal.row.Fence;
import io.github.bigtableorm.internal.row.Guard;
import io.github.bigtableorm.internal.row.Mutations;
import io.github.bigtableorm.internal.row.RowAddress;
import io.github.bigtableorm.mapping.RawRow;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A row while patches work on it. It notes which columns they look at or change, since a rewrite is safe exactly as
 * long as nobody else changes those.
 */
public final class PatchedRow implements RawRow {

    private final EntityModel<?> model;
    private final RowAddress row;
    private final long nowMillis;
    private final Map<ColumnId, List<Cell>> stored;

    /** What is stored, less the cells that only wait to be collected. Patches must not bring those back. */
    private final Map<ColumnId, List<Cell>> before = new HashMap<>();

    private final Map<ColumnId, List<Cell>> columns;
    private final Set<ColumnId> touched = new LinkedHashSet<>();
    private final SetMultimap<ColumnId, ColumnId> origins = HashMultimap.create();
    private final Set<ColumnId> leftFromBefore = new HashSet<>();
    private final Set<String> listedFamilies = new TreeSet<>();
    private final long newCellMicros;

    public PatchedRow(EntityModel<?> model, RowAddress row, Collection<Cell> cells, long nowMillis) {
        this.model = model;
        this.row = row;
        this.nowMillis = nowMillis;
        this.stored = cells.stream().distinct().sorted(Cell.NEWEST_FIRST).collect(Collectors.groupingBy(Cell::column));
        stored.forEach((column, versions) -> {
            List<Cell> retained = retained(model.columns().family(column.family()), versions);
            if (!retained.isEmpty()) {
                before.put(column, retained);
            }
        });
        this.columns = new HashMap<>(before);
        // A new cell is as old as the row, so that patching does not prolong its life, and never hides a later save.
        long newest = cells.stream()
                .filter(cell -> !Fence.isOne(cell, model.columns().format()))
                .mapToLong(Cell::micros)
                .max()
                .orElse(0);
        this.newCellMicros = Math.min(newest / 1000, nowMillis) * 1000;
        before.keySet().stream().filter(this::outlivesFormat).forEach(touched::add);
    }

    private List<Cell> retained(@Nullable FamilyLayout family, List<Cell> versions) {
        return family == null
                ? versions
                : versions.stream()
                        .limit(family.declaresVersions() ? family.maxVersions() : versions.size())
                        .filter(cell -> cell.micros() >= family.floorMicros(nowMillis))
                        .toList();
    }

    /** Whether a property's cell is dated so late that it would still be there when the format version has expired. */
    private boolean outlivesFormat(ColumnId column) {
        List<Cell> versions = columns.get(column);
        return versions != null
                && versions.get(0).micros() / 1000 > nowMillis
                && model.columns().floorMicros(model.columns().format().family(), nowMillis) > 0
                && model.columns().ownerOf(column) != null;
    }

    /** The cells as they are now. */
    public List<Cell> cells() {
        return columns.values().stream().flatMap(List::stream).toList();
    }

    /**
     * Whether a patch used a cell that was there, which shows that the row is the entity's. In a shared row, one that
     * it only looked at shows nothing: it may be a neighbour's, and it stays when the entity is deleted.
     */
    boolean usedAnyCell() {
        return touched.stream()
                .anyMatch(column -> before.containsKey(column) && (!model.sharesRows() || changed(column)));
    }

    /** The stored columns that were renamed into a property which shows older versions. */
    Set<ColumnId> sourcesOfOlderVersions() {
        Set<ColumnId> sources = new HashSet<>();
        origins.forEach((target, source) -> {
            Slot owner = model.columns().ownerOf(target);
            if (owner != null && model.columns().readVersions(owner) != 1) {
                sources.add(source);
            }
        });
        return sources;
    }

    /** Whether a patch looked at or changed a cell that was there. */
    boolean touchedAnyCell() {
        return touched.stream().anyMatch(before::containsKey);
    }

    private boolean changed(ColumnId column) {
        return !columns.getOrDefault(column, List.of()).equals(before.getOrDefault(column, List.of()));
    }

    @Override
    public ByteString key() {
        return row.key();
    }

    RowAddress address() {
        return row;
    }

    @Override
    public List<ByteString> qualifiers(String family) {
        listedFamilies.add(family);
        return columns.keySet().stream()
                .filter(column -> column.family().equals(family)
                        && !column.equals(model.columns().format())
                        && !column.equals(model.columns().marker()))
                .map(ColumnId::qualifier)
                .sorted(ByteRange::compare)
                .toList();
    }

    private List<Cell> versions(ColumnId column) {
        touched.add(column);
        return columns.getOrDefault(column, List.of());
    }

    private void put(ColumnId column, List<Cell> versions) {
        touched.add(column);
        if (versions.isEmpty()) {
            columns.remove(column);
        } else {
            columns.put(column, versions);
        }
    }

    @Override
    public @Nullable ByteString get(String family, ByteString qualifier) {
        List<Cell> versions = versions(new ColumnId(family, qualifier));
        return versions.isEmpty() ? null : versions.get(0).value();
    }

    @Override
    public void set(String family, ByteString qualifier, ByteString value) {
        ColumnId column = new ColumnId(family, qualifier);
        List<Cell> versions = new ArrayList<>(versions(column));
        long micros = versions.isEmpty() ? newCellMicros : versions.remove(0).micros();
        versions.add(0, new Cell(column, micros, requireNonNull(value, "value")));
        put(column, versions);
    }

    @Override
    public void remove(String family, ByteString qualifier) {
        put(new ColumnId(family, qualifier), List.of());
    }

    @Override
    public void rename(String family, ByteString qualifier, String newFamily, ByteString newQualifier) {
        ColumnId source = new ColumnId(family, qualifier);
        ColumnId target = new ColumnId(newFamily, newQualifier);
        Slot owner = model.columns().ownerOf(target);
        boolean saved = owner != null && owner.isRewrittenBySave();
        List<Cell> moved = new ArrayList<>();
        origins.putAll(target, origins.removeAll(source));
        if (before.containsKey(source)) {
            origins.put(target, source);
        }
        versions(source).forEach(cell -> moved.add(new Cell(target, cell.micros(), cell.value())));
        put(source, List.of());
        // The target has cells if an older release saved the row after it was migrated. Those that a save replaces are
        // stale, be it under this name or one that a later patch gives them. The others stay.
        boolean inherited = moved.isEmpty() || leftFromBefore.remove(source);
        if (inherited && saved) {
            put(target, changed(target) ? versions(target) : List.of());
        } else if (owner != null && (owner.kind().keepsHistory() || owner.kind().counts())) {
            put(target, merged(owner, moved, versions(target)));
        } else {
            if (inherited && !changed(target)) {
                leftFromBefore.add(target);
            }
            put(target, moved.isEmpty() ? versions(target) : moved);
        }
    }

    private static List<Cell> merged(Slot owner, List<Cell> moved, List<Cell> kept) {
        if (owner.kind().counts() && !kept.isEmpty() && !moved.isEmpty()) {
            // The source started again from nothing when it was first moved, so the two add up.
            return List.of(new Cell(
                    owner.column(),
                    Math.max(kept.get(0).micros(), moved.get(0).micros()),
                    ByteString.copyFrom(Longs.toByteArray(count(owner, kept) + count(owner, moved)))));
        }
        Set<Long> times = moved.stream().map(Cell::micros).collect(Collectors.toSet());
        return Stream.concat(moved.stream(), kept.stream().filter(cell -> !times.contains(cell.micros())))
                .sorted(Cell.NEWEST_FIRST)
                .toList();
    }

    /** Each cell of an aggregate is a part of the count; otherwise the newest is all of it. */
    private static long count(Slot counter, List<Cell> versions) {
        return versions.stream()
                .limit(counter.kind() == Slot.Kind.AGGREGATE_COUNTER ? versions.size() : 1)
                .mapToLong(cell -> Longs.fromByteArray(cell.value().toByteArray()))
                .sum();
    }

    @Override
    public void transform(String family, String qualifier, UnaryOperator<ByteString> conversion) {
        ColumnId column = ColumnId.of(family, qualifier);
        put(
                column,
                versions(column).stream()
                        .map(cell -> cell.value().isEmpty()
                                ? cell
                                : new Cell(column, cell.micros(), conversion.apply(cell.value())))
                        .toList());
    }

    @Override
    public <V> @Nullable V getJson(String family, String qualifier, Class<V> type) {
        return fromJson(get(family, qualifier), type);
    }

    @Override
    public void setJson(String family, String qualifier, @Nullable Object value) {
        set(family, qualifier, toJson(value));
    }

    @Override
    public <V> void transformJson(String family, String qualifier, Class<V> oldType, Function<V, ?> conversion) {
        transform(family, qualifier, json -> {
            V old = fromJson(json, oldType);
            return toJson(old == null ? null : conversion.apply(old));
        });
    }

    private <V> @Nullable V fromJson(@Nullable ByteString json, Class<V> type) {
        return json == null || json.isEmpty()
                ? null
                : model.codecs().jsonMapper().readValue(json.toByteArray(), type);
    }

    private ByteString toJson(@Nullable Object value) {
        return value == null
                ? ByteString.EMPTY
                : ByteString.copyFrom(model.codecs().jsonMapper().writeValueAsBytes(value));
    }

    /** What turns the stored row into this one, but for its format version. It must have been read with all its versions. */
    public List<Mutation> changes() {
        return changesTo(touched);
    }

    /** The part of the {@link #changes} that a save of the whole entity does not overtake. */
    public List<Mutation> unmappedChanges() {
        return changesTo(touched.stream().filter(this::isUnmapped).toList());
    }

    /** A format version in another family than the default one, if the row has any. */
    @Nullable
    ColumnId strayFormat() {
        return before.keySet().stream()
                .filter(column ->
                        column.qualifier().equals(model.columns().format().qualifier()) && isUnmapped(column))
                .findFirst()
                .orElse(null);
    }

    private boolean isUnmapped(ColumnId column) {
        return model.columns().ownerOf(column) == null
                && !column.equals(model.columns().marker())
                && !column.equals(model.columns().format());
    }

    private List<Mutation> changesTo(Collection<ColumnId> some) {
        List<Mutation> mutations = new ArrayList<>();
        for (ColumnId column : some) {
            List<Cell> versions = columns.getOrDefault(column, List.of());
            if (outlivesFormat(column)) {
                versions = List.of(
                        new Cell(column, nowMillis * 1000, versions.get(0).value()));
            } else if (!changed(column)) {
                continue;
            }
            FamilyLayout family = model.columns().family(column.family());
            mutations.add(Mutations.delete(column));
            for (Cell cell : versions) {
                mutations.add(
                        family != null && family.aggregate()
                                ? Mutations.add(
                                        column,
                                        cell.micros(),
                                        Longs.fromByteArray(cell.value().toByteArray()))
                                : Mutations.set(column, cell.micros(), cell.value()));
            }
        }
        return mutations;
    }

    /** Adds to a guard that the stored row still has the entity, its format version and all that the patches relied on. */
    public void requireUnchanged(Guard guard) {
        ColumnId format = model.columns().format();
        Set<ColumnId> relied = new LinkedHashSet<>(touched);
        relied.add(format);
        before.keySet().stream()
                .filter(column -> model.columns().ownerOf(column) != null
                        || column.equals(model.columns().marker()))
                .findFirst()
                .ifPresent(relied::add);
        guard.preciseOrCoarse(
                relied.stream()
                        .mapToInt(column -> changed(column) ? storedIn(column).size() : 1)
                        .sum(),
                precise -> require(precise, listedFamilies, relied),
                coarse -> {
                    Set<String> families = new TreeSet<>(listedFamilies);
                    relied.forEach(column -> families.add(column.family()));
                    relied.removeIf(column -> !column.equals(format) && !changesInPlace(column));
                    require(coarse, families, relied);
                });
        if (!guard.fits()) {
            throw new RowFormatException(
                    ("The patches use %d columns of %s that can change without a new timestamp, which is more than one"
                                    + " condition of 20 KiB can watch. Have them use fewer in each release.")
                            .formatted(relied.size() - 1, row),
                    null);
        }
    }

    private List<Cell> storedIn(ColumnId column) {
        return stored.getOrDefault(column, List.of());
    }

    /** Sums do, and cells kept at time 0, and a counter dated in the future. Counting cells would miss it. */
    private boolean changesInPlace(ColumnId column) {
        FamilyLayout family = model.columns().family(column.family());
        return stored.getOrDefault(column, List.of()).stream()
                .anyMatch(cell -> cell.micros() == 0
                        || (family != null && family.aggregate())
                        || (cell.micros() / 1000 > nowMillis && cell.value().size() == Long.BYTES));
    }

    private void require(Guard guard, Set<String> countedFamilies, Set<ColumnId> comparedColumns) {
        for (String family : countedFamilies) {
            guard.asMany(
                    CellFilters.columns(family, ByteRange.ALL),
                    stored.values().stream()
                            .flatMap(List::stream)
                            .filter(cell -> cell.column().family().equals(family))
                            .toList());
        }
        for (ColumnId column : comparedColumns) {
            List<Cell> versions = storedIn(column);
            if (changed(column)) {
                guard.cellsAre(CellFilters.column(column), versions);
            } else {
                guard.newestIs(CellFilters.column(column), versions.isEmpty() ? null : versions.get(0));
            }
        }
    }
}
