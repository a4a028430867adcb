package io.github.bigtableorm.engine.operation;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.convert.Mutations;
import io.github.bigtableorm.convert.RowWrite;
import io.github.bigtableorm.engine.Call;
import io.github.bigtableorm.engine.EntityBinding;
import io.github.bigtableorm.engine.Futures;
import io.github.bigtableorm.engine.Operation;
import io.github.bigtableorm.engine.OutcomeUnknownException;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.mapping.Slot;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.dao.InvalidDataAccessApiUsageException;

/**
 * Atomic increments. None is ever sent twice.
 *
 * @param <T> the entity
 */
public final class Counters<T> {

    private final EntityBinding<T> entity;
    private final EntityLayout<T> layout;
    private final Migrations<T> migrations;

    Counters(EntityBinding<T> entity, Migrations<T> migrations) {
        this.entity = entity;
        this.layout = entity.layout();
        this.migrations = migrations;
    }

    /** Gives the new value. */
    public Operation<Long> increment(Object id, String property, long amount) {
        return entity.operation("increment", call -> {
            Slot slot = layout.slot(property);
            if (!slot.kind().counts()) {
                throw new InvalidDataAccessApiUsageException(
                        "%s.%s cannot be incremented. Make it a long with @Counter, or use modify."
                                .formatted(layout.name(), property));
            }
            ByteString key = layout.rowKey(id);
            return migrations
                    .bringUpToDate(call, key, Migrations.Purpose.CREATE)
                    .thenCompose(migrated -> slot.kind() == Slot.Kind.SUM
                            ? addToSum(call, key, slot, amount)
                            : addToCell(call, key, slot, amount));
        });
    }

    /** The server would add to an expired cell that it has not collected yet. */
    private CompletableFuture<Long> addToCell(Call call, ByteString key, Slot slot, long amount) {
        long floor = layout.columns().floorMicros(slot.family(), System.currentTimeMillis());
        CompletableFuture<Void> purged = floor == 0
                ? Futures.DONE
                : call.mutate(RowWrite.of(layout, key, List.of(Mutations.delete(slot.column(), 0, floor))));
        return purged.thenCompose(done -> call.increment(key, slot.column(), amount));
    }

    /** The write returns nothing, so the value is read afterwards and may include others' increments. */
    private CompletableFuture<Long> addToSum(Call call, ByteString key, Slot slot, long amount) {
        return call.mutateOnce(RowWrite.of(layout, key, List.of(Mutations.add(slot.column(), 0, amount))))
                .thenCompose(done -> call.readRow(key, entity.filters().history(slot, 0, 0, 0))
                        .handle((row, error) -> {
                            if (error != null) {
                                // Not the read's own error, which would invite the caller to try again.
                                throw new OutcomeUnknownException(
                                        "The increment of %s in %s was applied, but its new value could not be read. Do not repeat it."
                                                .formatted(slot.column(), layout.describe(key)),
                                        Futures.unwrap(error));
                            }
                            // Another cluster may not have the write yet.
                            return row != null && entity.reader().property(slot, row) instanceof Long sum
                                    ? sum
                                    : amount;
                        }));
    }
}
