package io.github.bigtableorm.benchmarks.measure;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Each of some threads keeps a number of calls in flight, and starts another when one has ended. */
final class ClosedLoop extends Load {

    private final int threads;
    private final int depth;

    ClosedLoop(int threads, int depth) {
        this.threads = threads;
        this.depth = depth;
    }

    @Override
    public int enoughToCheck() {
        return Math.max(20, 4 * threads * depth);
    }

    @Override
    void drive(Calls calls, IntPredicate more) {
        AtomicInteger numbers = new AtomicInteger();
        Runnable caller = () -> {
            Semaphore free = new Semaphore(depth - 1);
            for (int number = numbers.getAndIncrement(); more.test(number); number = numbers.getAndIncrement()) {
                calls.start(number, System.nanoTime(), free);
                Calls.await(free, 1);
            }
            Calls.await(free, depth - 1);
        };
        Stream.generate(() -> CompletableFuture.runAsync(caller, Calls.THREADS))
                .limit(threads)
                .toList()
                .forEach(CompletableFuture::join);
    }
}
