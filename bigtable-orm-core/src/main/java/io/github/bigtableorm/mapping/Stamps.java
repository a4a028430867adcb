package io.github.bigtableorm.mapping;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Hands out milliseconds that strictly increase for one subject, such as a row, and follow the clock for all others.
 * The state is static because the promise covers the process, however many templates it has.
 */
public final class Stamps {

    private static final int MIN_SWEEP_SIZE = 4096;

    /** A stored time further ahead than this was put there on purpose, not by another host's clock. */
    private static final long MAX_SKEW_MILLIS = 60_000;

    private static final AtomicLong CLOCK = new AtomicLong();
    private static final Map<Subject, Long> LAST = new ConcurrentHashMap<>();
    private static final AtomicInteger SWEEP_SIZE = new AtomicInteger(MIN_SWEEP_SIZE);

    private record Subject(String table, Object name) {}

    private Stamps() {}

    /** The next stamp, no earlier than now and later than {@code after}. */
    public static long next(String table, Object subject, long after) {
        sweep();
        // The clock is read under the entry's lock, so a sweep cannot drop a stamp that this call could repeat.
        return LAST.compute(
                new Subject(table, subject),
                (key, last) -> Math.max(now(), Math.max(after, last == null ? 0 : last) + 1));
    }

    /** Notes a stamp that was read, so that the next one is later even if its writer's clock is ahead of ours. */
    public static void observe(String table, Object subject, long millis) {
        long ahead = millis - System.currentTimeMillis();
        if (ahead >= 0 && ahead <= MAX_SKEW_MILLIS) {
            sweep();
            LAST.merge(new Subject(table, subject), millis, Math::max);
        }
    }

    private static long now() {
        return CLOCK.accumulateAndGet(System.currentTimeMillis(), Math::max);
    }

    private static void sweep() {
        int limit = SWEEP_SIZE.get();
        if (LAST.size() > limit && SWEEP_SIZE.compareAndSet(limit, Integer.MAX_VALUE)) {
            long now = now();
            LAST.values().removeIf(last -> last < now);
            SWEEP_SIZE.set(Math.max(MIN_SWEEP_SIZE, 2 * LAST.size()));
        }
    }
}
