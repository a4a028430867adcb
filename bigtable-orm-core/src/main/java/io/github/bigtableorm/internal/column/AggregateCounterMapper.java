package io.github.bigtableorm.internal.column;

import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.Slot;
import io.github.bigtableorm.internal.model.Stamps;
import io.github.bigtableorm.internal.row.Guard;
import io.github.bigtableorm.internal.row.Mutations;
import io.github.bigtableorm.internal.row.RowEdit;
import io.github.bigtableorm.internal.row.StoredRow;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A counter in a sum family. Each timestamp there is an accumulator of its own, and this one adds at time 0. */
final class AggregateCounterMapper extends CounterMapper {

    AggregateCounterMapper(EntityModel<?> model, Slot slot, Stamps stamps) {
        super(model, slot, stamps);
    }

    @Override
    public @Nullable Object read(StoredRow row) {
        return row.value(slot.index()) == null
                ? wrap(null)
                : (Object) row.versions(slot).stream()
                        .mapToLong(cell -> decode(row, slot.column(), cell.value()) instanceof Long part ? part : 0)
                        .sum();
    }

    @Override
    public void increment(RowEdit edit, long amount) {

        edit.add(Mutations.add(slot.column(), 0, amount));
    }

    /** The delete makes it safe to apply twice. */
    @Override
    public void restore(RowEdit edit, List<? extends Snapshot<?>> snapshots) {
        edit.clear(deleteColumn);
        if (valueIn(snapshots.get(snapshots.size() - 1)) instanceof Long count) {
            edit.add(Mutations.add(slot.column(), 0, count));
        }
    }

    @Override
    public void requireUnchanged(Guard guard, @Nullable StoredRow row) {
        requireVersions(guard, row, 0);
    }
}
