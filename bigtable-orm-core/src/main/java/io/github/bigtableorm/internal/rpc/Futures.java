package io.github.bigtableorm.internal.rpc;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.google.api.core.ApiFuture;
import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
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
        return workers(width, items::hasNext, () -> task.apply(items.next()));
    }

    /** Runs a task for as long as there is work, so many at a time. It must be used on a call's lane. */
    public static CompletableFuture<Void> workers(
            int width, BooleanSupplier hasWork, Supplier<CompletableFuture<?>> task) {
        List<CompletableFuture<Void>> workers = new ArrayList<>();
        CompletableFuture<Void> done = new CompletableFuture<>();
        while (workers.size() < width && !done.isDone() && hasWork.getAsBoolean()) {
            CompletableFuture<Void> worker = repeat(() -> !done.isDone() && hasWork.getAsBoolean()
                    ? task.get().thenApply(result -> true)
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

    public static <V> void settle(CompletableFuture<V> future, @Nullable V value, @Nullable Throwable error) {
        if (error == null) {
            future.complete(value);
        } else {
            future.completeExceptionally(unwrap(error));
        }
    }

    /** Has a result follow its source, and cancel it by failing first. */
    static <V extends @Nullable Object> void forward(CompletableFuture<V> source, CompletableFuture<V> result) {
        source.whenComplete((value, error) -> settle(result, value, error));
        cancelling(result, source);
    }

    /** The client's future as ours. Failing ours cancels the request. */
    static <S, V extends @Nullable Object> CompletableFuture<V> bridge(
            ApiFuture<S> request, Function<S, V> interpret, UnaryOperator<Throwable> errors) {
        CompletableFuture<V> result = new CompletableFuture<>();
        request.addListener(
                () -> {
                    try {
                        result.complete(interpret.apply(Uninterruptibles.getUninterruptibly(request)));
                    } catch (ExecutionException e) {
                        result.completeExceptionally(errors.apply(Objects.requireNonNullElse(e.getCause(), e)));
                    } catch (Throwable e) {
                        result.completeExceptionally(e);
                    }
                },
                MoreExecutors.directExecutor());
        return cancelling(result, request);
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
