package io.github.bigtableorm.internal.call;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Runs a blocking call's steps on the thread that waits for it, which saves handing them to another. */
public final class CallerLane implements Executor {

    private final Queue<Runnable> steps = new ConcurrentLinkedQueue<>();
    private volatile @Nullable Thread waiter;

    @Override
    public void execute(Runnable step) {
        steps.add(step);
        LockSupport.unpark(waiter);
    }

    /** Runs steps until the future is done, which only a step can bring about. */
    void runUntilDone(Future<?> future) throws InterruptedException {
        waiter = Thread.currentThread();
        try {
            while (!future.isDone()) {
                Runnable step = steps.poll();
                if (step != null) {
                    step.run();
                } else if (Thread.interrupted()) {
                    throw new InterruptedException();
                } else {
                    LockSupport.park(this);
                }
            }
        } finally {
            waiter = null;
        }
    }
}
