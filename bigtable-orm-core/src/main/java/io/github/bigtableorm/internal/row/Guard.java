package io.github.bigtableorm.internal.row;

import static com.google.cloud.bigtable.data.v2.models.Filters.FILTERS;

import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import io.github.bigtableorm.internal.bytes.ByteRange;
import io.github.bigtableorm.internal.model.ServiceLimits;
import io.github.bigtableorm.internal.model.Slot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.InvalidDataAccessApiUsageException;

/** The condition of a write: some filters must each pass a cell of the row, and others must pass none. */
public final class Guard {

    /** Leaves room within Bigtable's limit for the small tests that have no coarser form. */
    private static final int BUDGET = ServiceLimits.FILTER_BYTES * 3 / 4;

    /** No test of a cell is smaller, so there is no point in building more than the budget holds of these. */
    private static final int MAX_TESTS = BUDGET / 12;

    private static final int MAX_COMPARED_VALUE = 2048;

    private final List<Filter> present = new ArrayList<>();
    private final List<Filter> absent = new ArrayList<>();
    private int bytes;
    private boolean exact = true;
    private @Nullable Slot subject;
    private @Nullable Slot onlyInexact;

    /** Adds tests that are all about one property. */
    public void about(Slot property, Runnable tests) {
        subject = property;
        tests.run();
        subject = null;
    }

    /** Notes that there is something which it does not test, or not exactly. */
    public void leavesOut() {
        onlyInexact = (exact || Objects.equals(onlyInexact, subject)) ? subject : null;
        exact = false;
    }

    /** The property of all that it leaves out, if that is one. */
    public @Nullable Slot onlyInexactProperty() {
        return onlyInexact;
    }

    public Guard present(Filter filter) {
        return add(present, CellFilters.chain(filter, CellFilters.FIRST_CELL));
    }

    public Guard absent(Filter filter) {
        return add(absent, CellFilters.chain(filter, CellFilters.NO_VALUES));
    }

    private Guard add(List<Filter> tests, Filter test) {
        Filter frozen = CellFilters.frozen(test);
        bytes += CellFilters.sizeOf(frozen) + 4;
        tests.add(frozen);
        return this;
    }

    /** Adds the precise tests, of about so many cells, if they fit in a predicate, and otherwise the coarse ones. */
    public void preciseOrCoarse(int cells, Consumer<Guard> precise, Consumer<Guard> coarse) {
        if (cells <= MAX_TESTS) {
            Guard trial = new Guard();
            trial.bytes = bytes;
            precise.accept(trial);
            if (trial.bytes <= BUDGET) {
                present.addAll(trial.present);
                absent.addAll(trial.absent);
                bytes = trial.bytes;
                if (!trial.exact) {
                    leavesOut();
                }
                return;
            }
        }
        leavesOut();
        coarse.accept(this);
    }

    /** The newest of some cells is still the given one or, for null, there is still none. */
    public void newestIs(Filter cells, @Nullable Cell newest) {
        if (newest == null) {
            absent(cells);
        } else {
            has(CellFilters.chain(cells, CellFilters.NEWEST), newest);
        }
    }

    /** The filter still passes these cells and no others. */
    public void cellsAre(Filter cells, Collection<Cell> seen) {
        seen.forEach(cell -> has(CellFilters.chain(CellFilters.column(cell.column()), cells), cell));
        absent(CellFilters.chain(cells, skip(seen.size())));
    }

    private void has(Filter among, Cell cell) {
        int size = cell.value().size();
        // A counter can change without a new timestamp, so short values are always compared.
        boolean compared = size <= Long.BYTES || (size <= MAX_COMPARED_VALUE && bytes + 2 * size < BUDGET);
        if (!compared) {
            leavesOut();
        }
        long millisecond = cell.micros() / 1000 * 1000;
        present(CellFilters.chain(
                among,
                CellFilters.times(millisecond, millisecond + 1000),
                compared ? CellFilters.values(ByteRange.only(cell.value())) : FILTERS.pass()));
    }

    /** The filter still passes as many cells as these, and no later one. */
    public void asMany(Filter cells, Collection<Cell> seen) {
        absent(CellFilters.chain(cells, skip(seen.size())));
        if (!seen.isEmpty()) {
            leavesOut();
            long latest = seen.stream().mapToLong(Cell::micros).max().orElseThrow() / 1000 * 1000;
            present(CellFilters.chain(cells, skip(seen.size() - 1)));
            absent(CellFilters.chain(cells, CellFilters.times(latest + 1000, 0)));
        }
    }

    private static Filter skip(int cells) {
        return cells == 0 ? FILTERS.pass() : FILTERS.offset().cellsPerRow(cells);
    }

    /** If not, it goes by counts and timestamps, and would miss a writer whose clock is behind. */
    public boolean isExact() {
        return exact;
    }

    public boolean fits() {
        return bytes + 64 < ServiceLimits.FILTER_BYTES;
    }

    /** Whether the guard holds when the predicate passes a cell, rather than when it passes none. */
    public boolean holdsOnMatch() {
        return !present.isEmpty();
    }

    public Filter predicate() {
        if (!fits()) {
            throw new InvalidDataAccessApiUsageException(
                    "The condition of this write is over Bigtable's limit of 20 KiB for a filter. Have it test fewer properties.");
        } else if (present.isEmpty()) {
            return CellFilters.anyOf(absent);
        }
        // Each branch gives at most one cell, so the last is left only if every branch gave one.
        Filter all = CellFilters.chain(CellFilters.anyOf(present), skip(present.size() - 1));
        return absent.isEmpty()
                ? all
                : FILTERS.condition(CellFilters.anyOf(absent)).otherwise(all);
    }
}
