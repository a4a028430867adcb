package io.github.bigtableorm.benchmarks.soak;

import com.google.common.collect.Lists;
import io.github.bigtableorm.benchmarks.measure.Spread;
import io.github.bigtableorm.benchmarks.scenario.Rig;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.ToDoubleFunction;

/** Runs {@link MixedWork} in spells, and after each, with nothing in flight, reads the heap and counts the threads. */
public final class Soak {

    private static final int CALLERS = 16;
    private static final int SPELLS = 20;
    private static final double HEAP_ALLOWANCE_MB = 4;
    private static final int THREAD_ALLOWANCE = 8;

    /** The state after one spell. */
    record Level(double heapMegabytes, int threads) {}

    private final MixedWork work;
    private final LongAdder steps = new LongAdder();
    private final LongAdder errors = new LongAdder();

    public Soak(Rig rig) {
        this.work = new MixedWork(rig);
    }

    /** Prints a table as it goes, and returns whether the verdict was good. */
    public boolean run(Duration length) {
        System.out.println("| Seconds | Steps | Errors | Heap after GC, MB | Threads |\n|--:|--:|--:|--:|--:|");
        List<Level> levels = new ArrayList<>();
        ExecutorService callers = Executors.newFixedThreadPool(CALLERS);
        Random seeds = new Random(1);
        long start = System.nanoTime();
        try {
            for (int spell = 1; spell <= SPELLS; spell++) {
                long end = start + length.toNanos() / SPELLS * spell;
                CompletableFuture.allOf(seeds.longs(CALLERS)
                                .mapToObj(seed ->
                                        CompletableFuture.runAsync(() -> callUntil(end, new Random(seed)), callers))
                                .toArray(CompletableFuture<?>[]::new))
                        .orTimeout(length.toSeconds() / SPELLS + 120, TimeUnit.SECONDS)
                        .join();
                System.gc();
                Level level = new Level(
                        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6,
                        ManagementFactory.getThreadMXBean().getThreadCount());
                levels.add(level);
                System.out.printf(
                        "| %.0f | %,d | %,d | %.1f | %d |%n",
                        (System.nanoTime() - start) / 1e9,
                        steps.sum(),
                        errors.sum(),
                        level.heapMegabytes,
                        level.threads);
            }
        } finally {
            callers.shutdownNow();
        }
        double heap = growth(levels, Level::heapMegabytes);
        double threads = growth(levels, Level::threads);
        boolean passed =
                heap <= HEAP_ALLOWANCE_MB && threads <= THREAD_ALLOWANCE && errors.sum() == 0 && steps.sum() > 0;
        System.out.printf(
                "%n%s: heap %+.1f MB (at most %.0f), threads %+.0f (at most %d), %,d errors in %,d steps.%n",
                passed ? "Passed" : "FAILED",
                heap,
                HEAP_ALLOWANCE_MB,
                threads,
                THREAD_ALLOWANCE,
                errors.sum(),
                steps.sum());
        return passed;
    }

    private void callUntil(long end, Random random) {
        while (end - System.nanoTime() > 0) {
            try {
                work.step(random);
            } catch (RuntimeException e) {
                if (errors.sum() == 0) {
                    e.printStackTrace(System.err);
                }
                errors.increment();
            }
            steps.increment();
        }
    }

    /** From the median of the second quarter to that of the last. In the first, pools and caches are still filling. */
    private static double growth(List<Level> levels, ToDoubleFunction<Level> figure) {
        List<Double> quarters = Lists.partition(levels, SPELLS / 4).stream()
                .map(quarter -> Spread.of(quarter.stream().mapToDouble(figure)).median())
                .toList();
        return quarters.get(3) - quarters.get(1);
    }
}
