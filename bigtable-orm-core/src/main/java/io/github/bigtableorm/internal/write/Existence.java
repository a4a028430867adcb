package io.github.bigtableorm.internal.write;

import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import io.github.bigtableorm.internal.model.ColumnId;
import io.github.bigtableorm.internal.model.ColumnLayout;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.row.Cell;
import io.github.bigtableorm.internal.row.Guard;
import io.github.bigtableorm.internal.row.ReadFilters;
import io.github.bigtableorm.internal.row.StoredRow;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The tests of whether a row holds an entity. With too many columns to name, the server can only tell whether anything lies
 * in their span, which may be a neighbour's cell.
 */
public final class Existence {

    private final EntityModel<?> model;
    private final ReadFilters filters;

    public Existence(EntityModel<?> model, ReadFilters filters) {
        this.model = model;
        this.filters = filters;
    }

    boolean isExact() {
        return filters.anyOwnCell() != null;
    }

    /** Takes the entity, if it was read. Returns false if there is no such test without that. */
    boolean requirePresent(Guard guard, @Nullable StoredRow seen) {
        Filter any = filters.anyOwnCell();
        if (any != null) {
            guard.present(any);
            return true;
        }
        return requireOneOf(guard, seen, column -> true);
    }

    /** Adds that one of the entity's columns, among those that were seen and pass a test, is still there. */
    boolean requireOneOf(Guard guard, @Nullable StoredRow seen, Predicate<ColumnId> test) {
        ColumnLayout columns = model.columns();
        Optional<ColumnId> found = (seen == null ? List.<Cell>of() : seen.cells())
                .stream()
                        .map(Cell::column)
                        .filter(column -> columns.ownerOf(column) != null
                                || (column.equals(columns.marker()) && model.ownsMarker()))
                        .filter(test)
                        .findFirst();
        found.ifPresent(column -> guard.present(filters.unexpired(column)));
        return found.isPresent();
    }

    /** Before a read, an empty span is enough. After one, a neighbour's cell there must not stop the write. */
    void requireAbsent(Guard guard, boolean afterRead) {
        if (isExact() || !afterRead) {
            guard.absent(filters.anyCell());
        } else {
            guard.leavesOut();
        }
    }
}
