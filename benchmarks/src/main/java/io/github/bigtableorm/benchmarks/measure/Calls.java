package io.github.bigtableorm.benchmarks.measure;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** The calls of one round, with their latencies and their first failure. */
final class Calls {

    /** Threads are kept between rounds, as an application's are, with whatever Jackson has cached on them. */
    static final Executor THREADS = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
            .setDaemon(true)
            .setNameFormat("caller-%d")
            .build());

    /** No backend needs this long for a call, so one that does has hung. */
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final Action action;
    private final IntFunction<Consumer<Object>> sinks;
    private final IntPredicate timed;
    private final LongStream.Builder latencies = LongStream.builder();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    Calls(Action action, IntFunction<Consumer<Object>> sinks, IntPredicate timed) {
        this.action = action;
        this.sinks = sinks;
        this.timed = timed;
    }

    /** Starts a call whose latency counts from the given time. However it ends, it releases one permit. */
    void start(int number, long since, Semaphore ended) {
        CompletableFuture<?> call;
        try {
            call = action.start(number, sinks.apply(number));
        } catch (RuntimeException | Error e) {
            call = CompletableFuture.failedFuture(e);
        }
        call.whenComplete((result, error) -> {
            long latency = System.nanoTime() - since;
            if (timed.test(number)) {
                synchronized (latencies) {
                    latencies.add(latency);
                }
            }
            failure.compareAndSet(null, error);
            ended.release();
        });
    }

    static void await(Semaphore ended, int calls) {
        Assert.state(Uninterruptibles.tryAcquireUninterruptibly(ended, calls, PATIENCE), "A call never ended");
    }

    /** Runs the round, and returns the latencies of the timed calls in nanoseconds. */
    long[] run(Load load, IntPredicate more) {
        load.drive(this, number -> failure.get() == null && more.test(number));
        if (failure.get() != null) {
            throw new IllegalStateException("A call failed: " + failure.get(), failure.get());
        }
        return latencies.build().toArray();
    }
}
