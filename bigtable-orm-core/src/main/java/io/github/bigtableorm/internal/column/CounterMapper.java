package io.github.bigtableorm.internal.column;

import com.google.bigtable.v2.Mutation;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.Slot;
import io.github.bigtableorm.internal.model.Stamps;
import io.github.bigtableorm.internal.row.Mutations;
import io.github.bigtableorm.internal.row.RowEdit;
import io.github.bigtableorm.internal.row.StoredRow;
import io.github.bigtableorm.query.Update;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.InvalidDataAccessApiUsageException;

/** Eight bytes that only an increment changes. */
public class CounterMapper extends PlainMapper {

    CounterMapper(EntityModel<?> model, Slot slot, Stamps stamps) {
        super(model, slot, stamps);
    }

    @Override
    public void save(RowEdit edit, @Nullable Object property) {}

    @Override
    public void update(RowEdit edit, List<Update.Change> changes) {
        throw new InvalidDataAccessApiUsageException(
                "%s.%s is a @Counter. Change it with increment.".formatted(model.name(), slot.name()));
    }

    /**
     * The server's own increment takes no condition, and could not keep a row's format version right. So with patches,
     * the count is read, and written on condition that it is unchanged.
     */
    public void increment(RowEdit edit, long amount) {

        if (model.patches().isEmpty()) {
            edit.step(RowEdit.Needs.NOTHING, attempt -> attempt.increment(slot, amount));
            return;
        }
        edit.reads(slot, true);
        edit.step(RowEdit.Needs.READ, attempt -> {
            StoredRow seen = attempt.seen();
            long sum = amount + (seen != null && read(seen) instanceof Long count ? count : 0);
            requireUnchanged(attempt.requiredGuard(), seen);
            attempt.set(slot.column(), encode(attempt.row(), sum));
            attempt.results(slot, sum);
        });
    }

    /** What must come first, if anything: the server would add to an expired cell that it has not collected yet. */
    public @Nullable Mutation deleteExpired() {
        long floor = model.columns().floorMicros(slot.family(), stamps.now());
        return floor == 0 || !model.patches().isEmpty() ? null : Mutations.delete(slot.column(), 0, floor);
    }

    @Override
    public void restore(RowEdit edit, List<? extends Snapshot<?>> snapshots) {
        edit.clear(deleteColumn);
        super.restore(edit, snapshots);
    }
}
