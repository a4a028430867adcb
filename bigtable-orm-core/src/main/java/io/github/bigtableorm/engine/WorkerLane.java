package io.github.bigtableorm.engine;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Runs an asynchronous call's steps on workers, one at a time, so that operations need no locks. It starts out held by
 * the caller, who runs the first step.
 */
final class WorkerLane implements Executor {

    private final Executor workers;
    private final Queue<Runnable> steps = new ConcurrentLinkedQueue<>();
    private final AtomicInteger outstanding = new AtomicInteger(1);

    WorkerLane(Executor workers) {
        this.workers = workers;
    }

    @Override
    public void execute(Runnable step) {
        steps.add(step);
        if (outstanding.getAndIncrement() == 0) {
            workers.execute(this::drain);
        }
    }

    /** Ends the caller's step. */
    void release() {
        if (outstanding.decrementAndGet() > 0) {
            workers.execute(this::drain);
        }
    }

    private void drain() {
        do {
            steps.remove().run();
        } while (outstanding.decrementAndGet() > 0);
    }
}
