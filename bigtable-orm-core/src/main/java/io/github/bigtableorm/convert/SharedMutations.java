package io.github.bigtableorm.convert;

import com.google.bigtable.v2.Mutation;
import com.google.protobuf.ByteString;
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
    static Mutation clearFuture(ColumnId column, long nowMillis) {
        return Mutations.delete(column, (nowMillis + 1) * 1000, 0);
    }

    /** Adds the mutations that give a plain column a value. Those that clear its future serve a whole millisecond. */
    void setPlain(Slot slot, ByteString value, long nowMillis, List<Mutation> mutations) {
        FutureClears current = clears;
        if (current.millis != nowMillis) {
            current = new FutureClears(nowMillis, new Mutation[deletes.length]);
            clears = current;
        }
        Mutation clear = current.bySlot[slot.index()];
        if (clear == null) {
            clear = clearFuture(slot.column(), nowMillis);
            current.bySlot[slot.index()] = clear;
        }
        mutations.add(clear);
        mutations.add(Mutations.set(slot.column(), Mutations.SERVER_TIME, value));
    }
}
