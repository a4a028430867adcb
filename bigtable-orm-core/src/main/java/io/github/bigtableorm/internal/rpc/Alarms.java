package io.github.bigtableorm.internal.rpc;

import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Runs the engine's own short tasks after a delay. The timer behind CompletableFuture will not do: it also runs the
 * continuations of any future that times out, and one of those that blocks would hold up the engine's.
 */
public final class Alarms {

    private static final ScheduledThreadPoolExecutor TIMER =
            new ScheduledThreadPoolExecutor(1, Workers.daemons("bigtable-orm-timer"));

    static {
        TIMER.setKeepAliveTime(1, TimeUnit.MINUTES);
        TIMER.allowCoreThreadTimeOut(true);
    }

    private Alarms() {}

    public static void after(long millis, Runnable task) {
        TIMER.schedule(task, millis, TimeUnit.MILLISECONDS);
    }
}
