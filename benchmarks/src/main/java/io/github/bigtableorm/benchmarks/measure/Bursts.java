package io.github.bigtableorm.benchmarks.measure;

import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Starts many calls at once, and the next burst when all have ended. Latencies count from the start of the burst, so a
 * side that is slow to accept calls cannot hide that time.
 */
final class Bursts extends Load {

    private final int size;
    private final Executor starter;

    Bursts(int size, Executor starter) {
        this.size = size;
        this.starter = starter;
    }

    @Override
    public int enoughToCheck() {
        return size;
    }

    @Override
    void drive(Calls calls, IntPredicate more) {
        for (int first = 0; more.test(first); first += size) {
            Semaphore ended = new Semaphore(0);
            long start = System.nanoTime();
            IntStream.range(first, first + size)
                    .forEach(number -> starter.execute(() -> calls.start(number, start, ended)));
            Calls.await(ended, size);
        }
    }
}
