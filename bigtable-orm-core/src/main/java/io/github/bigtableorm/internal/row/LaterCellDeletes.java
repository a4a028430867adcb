package io.github.bigtableorm.internal.row;

import com.google.bigtable.v2.Mutation;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.Slot;
import org.jspecify.annotations.Nullable;

/** The deletes that go with an entity's plain cells. They do not depend on the row, so each serves a millisecond. */
public final class LaterCellDeletes {

    private final int properties;
    private volatile Millisecond current = new Millisecond(0, new Mutation[0]);

    @SuppressWarnings("ArrayRecordComponent")
    private record Millisecond(long millis, @Nullable Mutation[] bySlot) {}

    public LaterCellDeletes(EntityModel<?> model) {
        this.properties = model.access().size();
    }

    Mutation of(Slot slot, long millis) {
        Millisecond known = current;
        if (known.millis != millis || known.bySlot.length == 0) {
            known = new Millisecond(millis, new Mutation[properties]);
            current = known;
        }
        Mutation delete = known.bySlot[slot.index()];
        if (delete == null) {
            delete = Mutations.deleteAfter(slot.column(), millis);
            known.bySlot[slot.index()] = delete;
        }
        return delete;
    }
}
