package io.github.bigtableorm.internal.call;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.github.bigtableorm.internal.rpc.Futures;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.util.function.SingletonSupplier;

/**
 * Results in batches, each fetched when it is asked for. Ending the {@link Call} releases whatever is still open.
 *
 * @param <R> each result
 */
@FunctionalInterface
public interface Cursor<R> {

    /** The next batch, or an empty one at the end. Ask again only once it has completed. */
    CompletableFuture<List<R>> next();

    /** Cancels a request before the call ends. Only a cursor that reads straight from one has any to cancel. */
    default void close() {}

    /** Asks for each batch once the action has finished with the one before. */
    default CompletableFuture<Void> forEachBatch(Function<List<R>, CompletableFuture<?>> action) {
        return Futures.repeat(() -> next().thenCompose(batch ->
                batch.isEmpty() ? completedFuture(false) : action.apply(batch).thenApply(done -> true)));
    }

    /** Makes results of each batch. A batch that gives none is passed over. */
    default <V> Cursor<V> mapBatches(Function<List<R>, CompletableFuture<List<V>>> mapping) {
        return () -> {
            List<V> results = new ArrayList<>();
            return Futures.repeat(() -> next().thenCompose(batch -> batch.isEmpty()
                            ? completedFuture(false)
                            : mapping.apply(batch).thenApply(mapped -> !results.addAll(mapped))))
                    .thenApply(done -> results);
        };
    }

    default CompletableFuture<List<R>> toList() {
        List<R> all = new ArrayList<>();
        return forEachBatch(batch -> completedFuture(all.addAll(batch))).thenApply(done -> all);
    }

    /** A cursor that first waits for another to be made. */
    static <R> Cursor<R> deferred(Supplier<CompletableFuture<Cursor<R>>> source) {
        Supplier<CompletableFuture<Cursor<R>>> once = SingletonSupplier.of(source);
        return () -> once.get().thenCompose(Cursor::next);
    }
}
