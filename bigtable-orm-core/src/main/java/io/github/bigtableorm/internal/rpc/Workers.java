package io.github.bigtableorm.internal.rpc;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks that may block, on as few threads as keep them all moving. While tasks wait, one more thread is always on
 * its way, so a blocked task holds up no other; a burst of quick ones is worked off before many have started.
 */
public final class Workers implements Executor {

    private static final ExecutorService THREADS = Executors.newCachedThreadPool(daemons("bigtable-orm-worker"));

    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean spareOnItsWay = new AtomicBoolean();
    private volatile @Nullable Runnable firstAtLastNudge;
    private final @Nullable ClassLoader classLoader = Thread.currentThread().getContextClassLoader();

    /** Threads outlive the caller that happened to start them, so they inherit nothing of it. */
    public static ThreadFactory daemons(String name) {
        return task -> {
            Thread thread = new Thread(null, task, name, 0, false);
            thread.setContextClassLoader(null);
            thread.setDaemon(true);
            return thread;
        };
    }

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
        callSpare();
    }

    /** Called now and then, to get a thread for tasks that could not have one. Returns whether none is waiting. */
    @SuppressWarnings("ReferenceEquality")
    public boolean nudge() {
        Runnable first = tasks.peek();
        if (first != null && first == firstAtLastNudge) {
            spareOnItsWay.set(false);
            callSpare();
        }
        firstAtLastNudge = first;
        return first == null;
    }

    private void callSpare() {
        if (!tasks.isEmpty() && spareOnItsWay.compareAndSet(false, true)) {
            try {
                THREADS.execute(this::work);
            } catch (OutOfMemoryError noThread) {
                // The task stays queued, for a thread that is running or that a later call gets.
                spareOnItsWay.set(false);
            }
        }
    }

    private void work() {
        spareOnItsWay.set(false);
        Thread.currentThread().setContextClassLoader(classLoader);
        try {
            for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
                callSpare();
                task.run();
                // A task's interrupt is not meant for the next one.
                Thread.interrupted();
            }
        } finally {
            Thread.currentThread().setContextClassLoader(null);
        }
    }
}
