package io.github.bigtableorm.internal.call;

import io.github.bigtableorm.internal.rpc.Futures;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Something to do that has many results, which are fetched only as they are asked for.
 *
 * @param <R> each result
 */
public record StreamOperation<R>(String name, EntityBinding<?> entity, Function<Call, Cursor<R>> body) {

    public StreamOperation<R> named(String newName) {
        return new StreamOperation<>(newName, entity, body);
    }

    public Operation<List<R>> toList() {
        return new Operation<>(name, entity, call -> body.apply(call).toList());
    }

    /** Hands each result to an action, which sets the pace, and gives their number. */
    public Operation<Long> forEach(Consumer<? super R> action) {
        return new Operation<>(name, entity, call -> {
            AtomicLong count = new AtomicLong();
            return body.apply(call)
                    .forEachBatch(batch -> {
                        for (R result : batch) {
                            call.checkNotAborted();
                            action.accept(result);
                        }
                        count.addAndGet(batch.size());
                        return Futures.DONE;
                    })
                    .thenApply(done -> count.get());
        });
    }
}
