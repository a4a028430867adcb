package io.github.bigtableorm.internal.rpc;

import com.google.protobuf.ByteString;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.jspecify.annotations.Nullable;

/**
 * Sends single-row requests that are waiting at the same moment, and are for one tablet, as one. There is no timer and no
 * cap on requests in flight: a call that has its tablet to itself goes straight out, as do all while the tablets are
 * unknown, and none joins a request that was already sent.
 *
 * @param <I> what a caller submits
 * @param <R> what it gets back
 */
public abstract class Merger<I, R extends @Nullable Object> {

    /** The sender gives way this often to callers that are ready to run, as long as each time brings more. */
    private static final int MAX_YIELDS = 8;

    /** Tablets share these, which at worst has a call wait for the sender and then go alone. */
    private static final int COUNTERS = 256;

    private final Transport transport;
    private final KeySamples samples;
    private final Queue<Waiter<I, R>> queue = new ConcurrentLinkedQueue<>();
    private final AtomicIntegerArray unanswered = new AtomicIntegerArray(COUNTERS);
    private final AtomicBoolean sending = new AtomicBoolean();

    record Waiter<I, R extends @Nullable Object>(I item, int tablet, CompletableFuture<R> result) {}

    Merger(Transport transport, KeySamples samples) {
        this.transport = transport;
        this.samples = samples;
    }

    abstract ByteString keyOf(I item);

    /** Whether it is small enough not to keep others waiting. */
    abstract boolean isSmall(I item);

    /** Sends one item by itself. */
    abstract CompletableFuture<R> sendAlone(I item);

    /** Sends as many of one tablet's waiters as fit in a request, at least the first, and removes them. */
    abstract void sendSome(Deque<Waiter<I, R>> waiters);

    public CompletableFuture<R> submit(I item) {
        if (!transport.settings.merging() || !isSmall(item)) {
            return sendAlone(item);
        }
        Tablets tablets = samples.last();
        int tablet = tablets.indexOf(keyOf(item));
        CompletableFuture<R> result;
        if (unanswered.getAndIncrement(tablet % COUNTERS) == 0
                || !samples.current().equals(tablets)
                || !tablets.isKnown()) {
            result = Futures.attempt(() -> sendAlone(item));
        } else {
            result = new CompletableFuture<>();
            queue.add(new Waiter<>(item, tablet, result));
            callSender();
        }
        // Not the future that whenComplete returns: a caller who failed that one would keep its action from running.
        CompletableFuture<R> answer = new CompletableFuture<>();
        result.whenComplete((value, error) -> {
            unanswered.decrementAndGet(tablet % COUNTERS);
            Futures.settle(answer, value, error);
        });
        return Futures.cancelling(answer, result);
    }

    private void callSender() {
        if (!queue.isEmpty() && sending.compareAndSet(false, true)) {
            try {
                transport.workers.execute(this::drain);
            } catch (Throwable noSender) {
                sending.set(false);
                throw noSender;
            }
        }
    }

    /** Waiters that an Error makes it drop fail at their deadlines. */
    private void drain() {
        try {
            while (!queue.isEmpty()) {
                sendWaiting();
            }
        } finally {
            sending.set(false);
            callSender();
        }
    }

    @SuppressWarnings("ThreadPriorityCheck")
    private void sendWaiting() {
        Map<Integer, Deque<Waiter<I, R>>> byTablet = new LinkedHashMap<>();
        for (int yields = 0; take(byTablet) && yields < MAX_YIELDS; yields++) {
            Thread.yield();
        }
        for (Deque<Waiter<I, R>> waiters : byTablet.values()) {
            while (!waiters.isEmpty()) {
                sendSome(waiters);
            }
        }
    }

    private boolean take(Map<Integer, Deque<Waiter<I, R>>> byTablet) {
        boolean took = false;
        for (Waiter<I, R> waiter = queue.poll(); waiter != null; waiter = queue.poll()) {
            if (!waiter.result.isDone()) {
                took = byTablet.computeIfAbsent(waiter.tablet, first -> new ArrayDeque<>())
                        .add(waiter);
            }
        }
        return took;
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
