package io.github.bigtableorm.internal.call;

import io.github.bigtableorm.internal.rpc.Futures;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * A cursor that may be driven and closed from any thread.
 *
 * @param <R> each result
 */
public final class AsyncResults<R> implements Cursor<R>, AutoCloseable {

    private final Execution execution;

    private final Cursor<R> cursor;

    public AsyncResults(Execution execution, Cursor<R> cursor) {
        this.execution = execution;

        this.cursor = cursor;
    }

    @Override
    public CompletableFuture<List<R>> next() {
        CompletableFuture<List<R>> result = new CompletableFuture<>();
        Consumer<Throwable> fail =
                error -> execution.finish(error, () -> result.completeExceptionally(Futures.unwrap(error)));
        execution.onStall(fail);
        execution
                .lane()
                .execute(() -> Futures.attempt(cursor::next).whenComplete((batch, error) -> {
                    if (error != null) {
                        fail.accept(error);
                    } else if (batch.isEmpty()) {
                        execution.finish(null, () -> result.complete(batch));
                    } else {
                        execution.onStall(null);
                        result.complete(batch);
                    }
                }));
        return result;
    }

    /** Cancels the requests that are still open. */
    @Override
    public void close() {
        execution.cancel();
    }
}
