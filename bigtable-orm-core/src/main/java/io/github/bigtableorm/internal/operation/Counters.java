package io.github.bigtableorm.internal.operation;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.bigtable.v2.Mutation;
import io.github.bigtableorm.engine.OutcomeUnknownException;
import io.github.bigtableorm.internal.call.Call;
import io.github.bigtableorm.internal.call.EntityBinding;
import io.github.bigtableorm.internal.call.Operation;
import io.github.bigtableorm.internal.column.CounterMapper;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.row.RowAddress;
import io.github.bigtableorm.internal.rpc.Futures;
import io.github.bigtableorm.internal.write.Write;
import java.util.concurrent.CompletableFuture;
import org.springframework.dao.InvalidDataAccessApiUsageException;

/**
 * Atomic increments. None that may have been applied is sent again.
 *
 * @param <T> the entity
 */
public final class Counters<T> {

    private final EntityBinding<T> entity;
    private final EntityModel<T> model;

    Counters(EntityBinding<T> entity) {
        this.entity = entity;
        this.model = entity.model();
    }

    /** Gives the new value. */
    public Operation<Long> increment(Object id, String property, long amount) {
        return entity.operation("increment", call -> {
            CounterMapper counter = counter(property);
            return add(call, id, counter, amount)
                    .thenCompose(result -> result.outcome().get(counter.slot().index()) instanceof Long count
                            ? completedFuture(count)
                            : readSum(call, call.row(id), counter, amount));
        });
    }

    public Operation<Void> addToCounter(Object id, String property, long amount) {
        return entity.operation(
                "addToCounter", call -> add(call, id, counter(property), amount).thenAccept(result -> {}));
    }

    private CounterMapper counter(String property) {
        if (entity.mappers().of(model.slot(property)) instanceof CounterMapper counter) {
            return counter;
        }
        throw new InvalidDataAccessApiUsageException(
                "%s.%s cannot be incremented. Make it a long with @Counter, or use modify."
                        .formatted(model.name(), property));
    }

    private CompletableFuture<WriteResult> add(Call call, Object id, CounterMapper counter, long amount) {
        RowAddress row = call.row(id);
        Write write = entity.writes().increment(id, row, counter, amount);
        Mutation expired = counter.deleteExpired();
        return expired == null
                ? WriteRun.run(call, entity, write)
                : WriteRun.beforeWriting(call, entity, entity.writes().housekeeping(row, expired))
                        .thenCompose(done -> WriteRun.run(call, entity, write));
    }

    /** An addition to an aggregate returns nothing, so the value is read afterwards and may include others' increments. */
    private CompletableFuture<Long> readSum(Call call, RowAddress row, CounterMapper counter, long amount) {
        return call.readRow(row, entity.filters().history(counter.slot(), 0, 0, 0))
                .handle((stored, error) -> {
                    if (error != null) {
                        // Not the read's own error, which would invite the caller to try again.
                        throw new OutcomeUnknownException(
                                "The increment of %s in %s was applied, but its new value could not be read. Do not repeat it."
                                        .formatted(counter.slot().column(), row),
                                Futures.unwrap(error));
                    }
                    // Another cluster may not have the write yet.
                    return stored != null && counter.read(stored) instanceof Long sum ? sum : amount;
                });
    }
}
