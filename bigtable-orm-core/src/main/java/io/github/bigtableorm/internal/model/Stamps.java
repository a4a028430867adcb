package io.github.bigtableorm.internal.model;

import java.time.Clock;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A host's clock, and the milliseconds that it hands out. They strictly increase for one subject, such as a row, and
 * follow the clock for all others.
 */
public final class Stamps {

    /** Hosts' clocks are taken to differ by no more. A time further ahead was put there on purpose. */
    public static final long MAX_SKEW_MILLIS = 60_000;

    /** Shared, because the promise covers the process, however many engines it has. */
    public static final Stamps SYSTEM = new Stamps(Clock.systemUTC());

    /** How far many versions of one row may run ahead of the clock. The rest of the allowance is left for skew. */
    private static final long MAX_LEAD_MILLIS = 50_000;

    private static final int MIN_SWEEP_SIZE = 4096;

    private final Clock clock;
    private final AtomicLong latestTime = new AtomicLong();
    private final Map<Object, Last> last = new ConcurrentHashMap<>();
    private final AtomicInteger sweepSize = new AtomicInteger(MIN_SWEEP_SIZE);

    /** The last stamp, and what it would have been if no other host's had been read. */
    private record Last(long stamp, long own) {}

    private Stamps(Clock clock) {
        this.clock = clock;
    }

    public static Stamps of(Clock clock) {
        return clock.equals(SYSTEM.clock) ? SYSTEM : new Stamps(clock);
    }

    public long now() {
        return clock.millis();
    }

    /** The next stamp, no earlier than now and later than {@code after}. */
    public long next(Object subject, long after) {
        sweep();
        // The clock is read under the entry's lock, so a sweep cannot drop a stamp that this call could repeat.
        Last next = last.compute(subject, (key, before) -> {
            long now = steadyNow();
            long own = before == null ? now : Math.max(now, before.own + 1);
            long latest = Math.max(before == null ? 0 : before.stamp, after - now > MAX_SKEW_MILLIS ? 0 : after);
            return new Last(Math.max(own, latest + 1), own);
        });
        return Math.max(next.stamp, after + 1);
    }

    /** When the stamps handed out for a subject are near enough to the clock for other hosts to allow for them. */
    public long storableFrom(Object subject) {
        Last known = last.get(subject);
        return known == null ? 0 : known.own - MAX_LEAD_MILLIS;
    }

    /** Notes a stamp that was read, so that the next one is later even if its writer's clock is ahead of ours. */
    public void observe(Object subject, long millis) {
        long ahead = millis - now();
        if (ahead >= 0 && ahead <= MAX_SKEW_MILLIS) {
            sweep();
            last.merge(subject, new Last(millis, 0), (old, seen) -> new Last(Math.max(old.stamp, millis), old.own));
        }
    }

    private long steadyNow() {
        return latestTime.accumulateAndGet(now(), Math::max);
    }

    private void sweep() {
        int limit = sweepSize.get();
        if (last.size() > limit && sweepSize.compareAndSet(limit, Integer.MAX_VALUE)) {
            long now = steadyNow();
            last.values().removeIf(each -> each.stamp < now);
            sweepSize.set(Math.max(MIN_SWEEP_SIZE, 2 * last.size()));
        }
    }
}
