package io.github.bigtableorm.benchmarks.measure;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * A closed loop of calls: each caller starts another when its last has ended.
 *
 * @param threads how many threads call
 * @param depth how many calls each keeps in flight
 */
public record Load(int threads, int depth) {

    /** No backend needs this long for a call, so one that does has hung. */
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    public static Load callers(int count) {
        return new Load(count, 1);
    }

    public static Load inFlight(int count) {
        return new Load(1, count);
    }

    /** Makes calls for as long as the test holds for their numbers, and returns their latencies in nanoseconds. */
    long[] drive(Action action, java.util.function.IntPredicate more, IntFunction<Consumer<Object>> sinks) {
        AtomicInteger numbers = new AtomicInteger();
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        Supplier<long[]> caller = () -> {
            LongStream.Builder latencies = LongStream.builder();
            Semaphore free = new Semaphore(depth);
            while (failure.get() == null) {
                acquire(free, 1);
                int number = numbers.getAndIncrement();
                if (!more.test(number)) {
                    free.release();
                    break;
                }
                long start = System.nanoTime();
                action.start(number, sinks.apply(number)).whenComplete((result, error) -> {
                    long latency = System.nanoTime() - start;
                    synchronized (latencies) {
                        latencies.add(latency);
                    }
                    failure.compareAndSet(null, error);
                    free.release();
                });
            }
            acquire(free, depth);
            return latencies.build().toArray();
        };
        List<CompletableFuture<long[]>> callers = IntStream.range(0, threads)
                .mapToObj(i -> CompletableFuture.supplyAsync(caller, CALLERS).exceptionally(error -> {
                    failure.compareAndSet(null, error);
                    return new long[0];
                }))
                .toList();
        long[] latencies = callers.stream()
                .map(CompletableFuture::join)
                .flatMapToLong(Arrays::stream)
                .toArray();
        if (failure.get() != null) {
            throw new IllegalStateException("A call failed", failure.get());
        }
        return latencies;
    }

    private static void acquire(Semaphore free, int permits) {
        Assert.state(Uninterruptibles.tryAcquireUninterruptibly(free, permits, PATIENCE), "A call never ended");
    }

    /** Threads are kept between rounds, as an application's are, with whatever Jackson has cached on them. */
    private static final ExecutorService CALLERS =
            Executors.newCachedThreadPool(new com.google.common.util.concurrent.ThreadFactoryBuilder()
                    .setDaemon(true)
                    .setNameFormat("caller-%d")
                    .build());
}
