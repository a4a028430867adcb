package io.github.bigtableorm.internal.rpc;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Sends single-row requests that are waiting at the same moment as one. There is no timer and no cap on requests in
 * flight: a lone call goes straight out, and none joins a request that was already sent.
 *
 * @param <I> what a caller submits
 * @param <R> what it gets back
 */
public abstract class Merger<I, R extends @Nullable Object> {

    /** The sender gives way this often to callers that are ready to run, as long as each time brings more. */
    private static final int MAX_YIELDS = 8;

    private final boolean enabled;
    private final Executor workers;
    private final Queue<Waiter<I, R>> queue = new ConcurrentLinkedQueue<>();
    private final AtomicInteger unanswered = new AtomicInteger();
    private final AtomicBoolean sending = new AtomicBoolean();

    record Waiter<I, R extends @Nullable Object>(I item, CompletableFuture<R> result) {}

    Merger(boolean enabled, Executor workers) {
        this.enabled = enabled;
        this.workers = workers;
    }

    /** Sends one item by itself. */
    abstract CompletableFuture<R> sendAlone(I item);

    /** Sends as many of the waiters as fit in a request, at least the first, and removes them. */
    abstract void sendSome(Deque<Waiter<I, R>> waiters);

    public CompletableFuture<R> submit(I item) {
        if (!enabled) {
            return sendAlone(item);
        }
        CompletableFuture<R> result;
        if (unanswered.getAndIncrement() == 0) {
            result = Futures.attempt(() -> sendAlone(item));
        } else {
            result = new CompletableFuture<>();
            queue.add(new Waiter<>(item, result));
            if (sending.compareAndSet(false, true)) {
                workers.execute(this::drain);
            }
        }
        // Not the future that whenComplete returns: a caller who failed that one would keep its action from running.
        CompletableFuture<R> answer = new CompletableFuture<>();
        result.whenComplete((value, error) -> {
            unanswered.decrementAndGet();
            Futures.settle(answer, value, error);
        });
        return Futures.cancelling(answer, result);
    }

    @SuppressWarnings("ThreadPriorityCheck")
    private void drain() {
        do {
            Deque<Waiter<I, R>> waiters = new ArrayDeque<>();
            for (int yields = 0; take(waiters) && yields < MAX_YIELDS; yields++) {
                Thread.yield();
            }
            try {
                while (!waiters.isEmpty()) {
                    sendSome(waiters);
                }
            } catch (Throwable e) {
                waiters.forEach(waiter -> waiter.result.completeExceptionally(e));
            }
            sending.set(false);
        } while (!queue.isEmpty() && sending.compareAndSet(false, true));
    }

    private boolean take(Deque<Waiter<I, R>> waiters) {
        int before = waiters.size();
        for (Waiter<I, R> waiter = queue.poll(); waiter != null; waiter = queue.poll()) {
            if (!waiter.result.isDone()) {
                waiters.add(waiter);
            }
        }
        return waiters.size() > before;
    }

    /** Cancels a merged request once all its callers have given up. */
    final void cancelWhenAbandoned(Collection<Waiter<I, R>> waiters, Future<?> request) {
        AtomicInteger interested = new AtomicInteger(waiters.size());
        for (Waiter<I, R> waiter : waiters) {
            waiter.result.whenComplete((value, error) -> {
                if (error != null && interested.decrementAndGet() == 0) {
                    request.cancel(true);
                }
            });
        }
    }
}
