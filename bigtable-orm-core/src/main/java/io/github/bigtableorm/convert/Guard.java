package io.github.bigtableorm.convert;

import static com.google.cloud.bigtable.data.v2.models.Filters.FILTERS;
import static io.github.bigtableorm.convert.CellFilters.FIRST_CELL;
import static io.github.bigtableorm.convert.CellFilters.NEWEST;
import static io.github.bigtableorm.convert.CellFilters.NO_VALUES;
import static io.github.bigtableorm.convert.CellFilters.anyOf;
import static io.github.bigtableorm.convert.CellFilters.chain;

import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import io.github.bigtableorm.key.ByteRange;
import io.github.bigtableorm.mapping.ColumnId;
import io.github.bigtableorm.mapping.ServiceLimits;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The condition of a write: some filters must each pass a cell of the row, and others must pass none. */
public final class Guard {

    /** A predicate holds 20 KiB in all, so longer values are known by their timestamp alone. */
    private static final int MAX_COMPARED_VALUE = 128;

    private final List<Filter> present = new ArrayList<>();
    private final List<Filter> absent = new ArrayList<>();
    private boolean comparesAllValues = true;

    public Guard present(Filter filter) {
        present.add(chain(filter, FIRST_CELL));
        return this;
    }

    public Guard absent(Filter filter) {
        absent.add(chain(filter, NO_VALUES));
        return this;
    }

    /** The column's newest cell is still the given one or, for null, the column still has none from the floor on. */
    public Guard unchanged(ColumnId column, @Nullable Cell newest, long floorMicros) {
        if (newest == null) {
            return absent(chain(
                    CellFilters.column(column), floorMicros == 0 ? FILTERS.pass() : CellFilters.times(floorMicros, 0)));
        }
        return has(newest, NEWEST);
    }

    private Guard has(Cell cell, Filter among) {
        boolean compared = cell.value().size() <= MAX_COMPARED_VALUE;
        comparesAllValues &= compared;
        long millisecond = cell.micros() / 1000 * 1000;
        return present(chain(
                CellFilters.column(cell.column()),
                among,
                CellFilters.times(millisecond, millisecond + 1000),
                compared ? CellFilters.values(ByteRange.only(cell.value())) : FILTERS.pass()));
    }

    /** The column still has these versions and no others. */
    Guard exactly(ColumnId column, List<Cell> versions) {
        versions.forEach(cell -> has(cell, FILTERS.pass()));
        return absent(chain(CellFilters.column(column), skip(versions.size())));
    }

    /** A family still has as many cells as these, which are all its versions, and no later one. */
    Guard asMany(String family, Collection<Cell> versions) {
        return asMany(CellFilters.columns(family, ByteRange.ALL), FILTERS.pass(), versions);
    }

    /** Some qualifiers of a family still have as many columns as these newest cells, and no later cell. */
    public Guard unchanged(String family, ByteRange qualifiers, Collection<Cell> newest, long floorMicros) {
        return asMany(
                chain(CellFilters.columns(family, qualifiers), CellFilters.times(floorMicros, 0)), NEWEST, newest);
    }

    private Guard asMany(Filter cells, Filter counted, Collection<Cell> seen) {
        if (seen.isEmpty()) {
            return absent(cells);
        }
        comparesAllValues = false;
        long latest = seen.stream().mapToLong(Cell::micros).max().orElseThrow() / 1000 * 1000;
        return present(chain(cells, counted, skip(seen.size() - 1)))
                .absent(chain(cells, counted, skip(seen.size())))
                .absent(chain(cells, CellFilters.times(latest + 1000, 0)));
    }

    /** A new guard that holds when both do. */
    public Guard and(Guard other) {
        Guard both = new Guard();
        for (Guard each : List.of(this, other)) {
            both.present.addAll(each.present);
            both.absent.addAll(each.absent);
            both.comparesAllValues &= each.comparesAllValues;
        }
        return both;
    }

    private static Filter skip(int cells) {
        return cells == 0 ? FILTERS.pass() : FILTERS.offset().cellsPerRow(cells);
    }

    /**
     * If not, it would miss a cell rewritten within the millisecond in which it was read. Reading the same cells again
     * a little later rules that out.
     */
    public boolean comparesAllValues() {
        return comparesAllValues;
    }

    public boolean fits() {
        return CellFilters.sizeOf(predicate()) < ServiceLimits.FILTER_BYTES;
    }

    /** Whether the guard holds when the predicate passes a cell, rather than when it passes none. */
    public boolean holdsOnMatch() {
        return !present.isEmpty();
    }

    public Filter predicate() {
        if (present.isEmpty()) {
            return CellFilters.frozen(anyOf(absent));
        }
        // Each branch gives at most one cell, so the last is left only if every branch gave one.
        Filter all = chain(anyOf(present), skip(present.size() - 1));
        return CellFilters.frozen(
                absent.isEmpty() ? all : FILTERS.condition(anyOf(absent)).otherwise(all));
    }
}
