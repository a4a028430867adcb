package io.github.bigtableorm.internal.write;

import static com.google.cloud.bigtable.data.v2.models.Filters.FILTERS;

import com.google.bigtable.v2.Mutation;
import com.google.bigtable.v2.TimestampRange;
import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import io.github.bigtableorm.internal.model.ColumnId;
import io.github.bigtableorm.internal.model.ColumnLayout;
import io.github.bigtableorm.internal.model.Slot;
import io.github.bigtableorm.internal.model.Stamps;
import io.github.bigtableorm.internal.row.Attempt;
import io.github.bigtableorm.internal.row.Cell;
import io.github.bigtableorm.internal.row.CellFilters;
import io.github.bigtableorm.internal.row.Fence;
import io.github.bigtableorm.internal.row.Mutations;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What a row shows of an attempt that got no clear answer.
 *
 * <p>Its own cells show that it was applied. Their absence does not show the opposite, as a host whose clock is behind
 * deletes them when it writes. That takes a cell which the attempt would have deleted or covered, and which is known to
 * have been there before: because this process saw it, or because it is older than any clock's error.
 */
public final class Evidence {

    private final ColumnLayout columns;
    private final Attempt attempt;
    private final KnownCells known;
    private final long sentAt;
    private final long stampMicros;
    private final Set<Cell> sets = new HashSet<>();
    private final SetMultimap<ColumnId, Long> setTimes = HashMultimap.create();
    private final Multimap<ColumnId, TimestampRange> deletedRanges = ArrayListMultimap.create();
    private final Set<String> deletedFamilies = new HashSet<>();
    private boolean deletesRow;

    /** What became of the attempt. */
    public enum Verdict {
        APPLIED,
        /** The row is as the attempt would leave it, though nothing in it is certain to be the attempt's work. */
        NOTHING_LEFT_TO_DO,
        NOT_APPLIED,
        UNKNOWN
    }

    /** Takes the {@link KnownCells#moment} just before the attempt was sent. */
    public Evidence(ColumnLayout columns, Attempt attempt, KnownCells known, long sentAt) {
        this.columns = columns;
        this.attempt = attempt;
        this.known = known;
        this.sentAt = sentAt;
        this.stampMicros = attempt.millis() * 1000;
        for (Mutation mutation : attempt.mutations()) {
            switch (mutation.getMutationCase()) {
                case DELETE_FROM_ROW -> deletesRow = true;
                case DELETE_FROM_FAMILY ->
                    deletedFamilies.add(mutation.getDeleteFromFamily().getFamilyName());
                case DELETE_FROM_COLUMN -> {
                    Mutation.DeleteFromColumn delete = mutation.getDeleteFromColumn();
                    deletedRanges.put(
                            new ColumnId(delete.getFamilyName(), delete.getColumnQualifier()), delete.getTimeRange());
                }
                default -> sets.add(Mutations.cellOf(mutation));
            }
        }
        sets.forEach(cell -> setTimes.put(cell.column(), cell.micros()));
    }

    /** The cells to look at. Old ones need no values. */
    public Filter filter() {
        long from = sets.stream().mapToLong(Cell::micros).reduce(Math.max(0, oldMicros()), Math::min) / 1000 * 1000;
        return from == 0
                ? FILTERS.pass()
                : CellFilters.anyOf(List.of(
                        CellFilters.times(from, 0),
                        CellFilters.chain(CellFilters.times(0, from), CellFilters.NO_VALUES)));
    }

    private long oldMicros() {
        return stampMicros - Stamps.MAX_SKEW_MILLIS * 1000;
    }

    public Verdict judge(List<Cell> row) {
        List<Cell> touched = row.stream()
                .filter(cell -> !Fence.isOne(cell, columns.format()))
                .filter(cell -> setTimes.containsKey(cell.column()) || wouldBeGone(cell))
                .sorted(Cell.NEWEST_FIRST)
                .toList();
        List<Cell> surplus = touched.stream().filter(this::wouldBeGone).toList();
        Set<Cell> missing = Sets.difference(sets, new HashSet<>(touched));
        ListMultimap<ColumnId, Cell> byColumn = Multimaps.index(touched, Cell::column);
        boolean leftMark = touched.stream().anyMatch(cell -> isFresh(cell) && sets.contains(cell) && !wasThere(cell));
        if (surplus.stream().anyMatch(cell -> wasThere(cell) && !canComeBack(cell))) {
            return Verdict.NOT_APPLIED;
        } else if (leftMark) {
            // Another write may have had the same millisecond and some of the same values, so it takes all the cells.
            boolean whole = missing.stream().noneMatch(this::isFresh)
                    && surplus.stream().allMatch(cell -> cell.micros() > stampMicros);
            return whole ? Verdict.APPLIED : Verdict.UNKNOWN;
        } else if (missing.isEmpty() && surplus.isEmpty()) {
            return Verdict.NOTHING_LEFT_TO_DO;
        } else if (touched.isEmpty()
                || (surplus.isEmpty() && sets.stream().noneMatch(this::isFresh))
                || missing.stream().anyMatch(cell -> wouldCoverOneThatWasThere(cell, byColumn.get(cell.column())))) {
            return Verdict.NOT_APPLIED;
        }
        return hasSameValues(byColumn) ? Verdict.NOTHING_LEFT_TO_DO : Verdict.UNKNOWN;
    }

    private boolean isFresh(Cell cell) {
        return cell.micros() >= stampMicros;
    }

    private boolean wouldBeGone(Cell cell) {
        ColumnId column = cell.column();
        if (sets.contains(cell)) {
            return false;
        }
        return deletesRow
                || deletedFamilies.contains(column.family())
                || setTimes.containsEntry(column, cell.micros())
                || deletedRanges.get(column).stream().anyMatch(range -> contains(range, cell.micros()))
                || (!setTimes.containsKey(column)
                        && attempt.edit().replacedMaps().stream()
                                .anyMatch(map -> columns.owns(map, column.family(), column.qualifier())));
    }

    private static boolean contains(TimestampRange range, long micros) {
        return micros >= range.getStartTimestampMicros()
                && (range.getEndTimestampMicros() == 0 || micros < range.getEndTimestampMicros());
    }

    private boolean wouldCoverOneThatWasThere(Cell set, List<Cell> newestFirst) {
        return isFresh(set)
                && newestFirst.stream()
                        .filter(cell -> cell.micros() <= set.micros())
                        .limit(1)
                        .anyMatch(this::wasThere);
    }

    private boolean wasThere(Cell cell) {
        return cell.micros() < oldMicros() || known.knewAt(sentAt, attempt.row(), cell);
    }

    /** Versions are put back at their own times, and sums and some programs' cells all have time 0. */
    private boolean canComeBack(Cell cell) {
        Slot owner = columns.ownerOf(cell.column());
        return cell.micros() == 0 || (owner != null && owner.kind().keepsHistory());
    }

    /** Whether a read gives what the attempt would make it give, and no new version or longer life is at stake. */
    private boolean hasSameValues(ListMultimap<ColumnId, Cell> byColumn) {
        return !columns.expires()
                && setTimes.keySet().equals(byColumn.keySet())
                && sets.stream()
                        .allMatch(set -> !canComeBack(set)
                                && byColumn.get(set.column()).get(0).value().equals(set.value()));
    }
}
