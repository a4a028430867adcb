package io.github.bigtableorm.convert;

import com.google.bigtable.v2.Mutation;
import io.github.bigtableorm.mapping.ColumnId;
import io.github.bigtableorm.mapping.ColumnLayout;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.mapping.Slot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The mutations of an entity that do not depend on the row, made once. */
final class SharedMutations {

    private final Mutation[] deletes;
    private final List<Mutation> format;
    private volatile FutureClears clears;

    @SuppressWarnings("ArrayRecordComponent")
    private record FutureClears(long millis, @Nullable Mutation[] bySlot) {}

    SharedMutations(EntityLayout<?> layout) {
        ColumnLayout columns = layout.columns();
        this.deletes = new Mutation[layout.access().size()];
        columns.slots().forEach(slot -> deletes[slot.index()] = Mutations.delete(slot.column()));
        // With no patches the version is 1, which is stored as no cell: a newer release's cell has to go.
        this.format = layout.patches().isEmpty()
                ? List.of(Mutations.delete(columns.format()))
                : List.of(Mutations.set(columns.format(), Mutations.SERVER_TIME, RowFormats.current(layout)));
        this.clears = new FutureClears(0, new Mutation[0]);
    }

    Mutation delete(Slot slot) {
        return deletes[slot.index()];
    }

    List<Mutation> format() {
        return format;
    }

    /**
     * Deletes cells stamped in the future. A program that stamps cells itself, on a clock that runs ahead, leaves such
     * cells, and they would hide one that the server stamps now.
     */
    Mutation clearFuture(ColumnId column) {
        return Mutations.delete(column, (System.currentTimeMillis() + 1) * 1000, 0);
    }

    Mutation clearFuture(Slot slot) {
        FutureClears current = clears;
        long now = System.currentTimeMillis();
        if (current.millis != now) {
            current = new FutureClears(now, new Mutation[deletes.length]);
            clears = current;
        }
        Mutation clear = current.bySlot[slot.index()];
        if (clear == null) {
            clear = clearFuture(slot.column());
            current.bySlot[slot.index()] = clear;
        }
        return clear;
    }
}
