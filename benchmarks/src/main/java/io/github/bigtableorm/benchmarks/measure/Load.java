package io.github.bigtableorm.benchmarks.measure;

import com.google.common.util.concurrent.MoreExecutors;
import java.util.function.IntPredicate;

/** How the calls of a round arrive. */
public abstract sealed class Load permits ClosedLoop, Bursts {

    public static Load callers(int count) {
        return new ClosedLoop(count, 1);
    }

    public static Load inFlight(int count) {
        return new ClosedLoop(1, count);
    }

    /** Bursts of calls that return at once, started by one thread. */
    public static Load bursts(int size) {
        return new Bursts(size, MoreExecutors.directExecutor());
    }

    /** Bursts of calls that block, each on a thread of its own. */
    public static Load burstsOfThreads(int size) {
        return new Bursts(size, Calls.THREADS);
    }

    /** A number of calls that shows this load's way of arriving, for the check that the sides agree. */
    public abstract int enoughToCheck();

    /** Makes calls for as long as the test holds for their numbers, and returns when all have ended. */
    abstract void drive(Calls calls, IntPredicate more);
}
