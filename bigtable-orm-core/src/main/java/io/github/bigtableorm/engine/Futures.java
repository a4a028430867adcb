package io.github.bigtableorm.engine;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Loops over asynchronous steps that neither deepen the stack nor hold on to the steps that are done. */
public final class Futures {

    public static final CompletableFuture<Void> DONE = CompletableFuture.allOf();

    private Futures() {}

    /** Runs a step again for as long as it gives true. */
    public static CompletableFuture<Void> repeat(Supplier<CompletableFuture<Boolean>> step) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        resume(step, done);
        return done;
    }

    private static void resume(Supplier<CompletableFuture<Boolean>> step, CompletableFuture<Void> done) {
        CompletableFuture<Boolean> again = attempt(step);
        while (again.isDone() && !again.isCompletedExceptionally() && again.join()) {
            again = attempt(step);
        }
        again.whenComplete((more, error) -> {
            if (error != null) {
                done.completeExceptionally(unwrap(error));
            } else if (more) {
                resume(step, done);
            } else {
                done.complete(null);
            }
        });
    }

    /** Runs a task for each item, so many at a time. It must be used on a call's lane. */
    public static <I> CompletableFuture<Void> pipeline(
            Iterator<I> items, int width, Function<I, CompletableFuture<?>> task) {
        List<CompletableFuture<Void>> workers = new ArrayList<>();
        CompletableFuture<Void> done = new CompletableFuture<>();
        while (workers.size() < width && !done.isDone() && items.hasNext()) {
            CompletableFuture<Void> worker = repeat(() -> !done.isDone() && items.hasNext()
                    ? task.apply(items.next()).thenApply(result -> true)
                    : completedFuture(false));
            workers.add(worker.whenComplete((result, error) -> {
                if (error != null) {
                    done.completeExceptionally(error);
                }
            }));
        }
        CompletableFuture.allOf(workers.toArray(CompletableFuture<?>[]::new)).thenAccept(done::complete);
        return done;
    }

    /** Has a step that throws fail its future instead. Errors are caught too, or the caller would wait for ever. */
    public static <V> CompletableFuture<V> attempt(Supplier<CompletableFuture<V>> step) {
        try {
            return step.get();
        } catch (Throwable e) {
            return failedFuture(e);
        }
    }

    public static Throwable unwrap(Throwable error) {
        return error instanceof CompletionException && error.getCause() != null ? error.getCause() : error;
    }

    static <V> void settle(CompletableFuture<V> future, @Nullable V value, @Nullable Throwable error) {
        if (error == null) {
            future.complete(value);
        } else {
            future.completeExceptionally(unwrap(error));
        }
    }

    /** Has the source cancelled if the result fails or is cancelled first, which a derived future does not do. */
    static <V> CompletableFuture<V> cancelling(CompletableFuture<V> result, Future<?> source) {
        result.whenComplete((value, error) -> {
            if (error != null) {
                source.cancel(true);
            }
        });
        return result;
    }
}
