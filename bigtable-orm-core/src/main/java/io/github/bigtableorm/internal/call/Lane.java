package io.github.bigtableorm.internal.call;

import java.util.concurrent.Executor;

/**
 * Runs a call's steps, one at a time, and notices if they stop coming. An Error in any thread can drop the step that
 * would have gone on, and then the call has nothing to wait for and no deadline to end it.
 */
final class Lane implements Executor {

    private static final int STALLED_TICKS = 150;

    private final Executor executor;
    private volatile boolean running = true;
    private volatile int idleTicks;

    /** It starts out running the first step, on the caller's thread. */
    Lane(Executor executor) {
        this.executor = executor;
    }

    @Override
    public void execute(Runnable step) {
        executor.execute(() -> {
            running = true;
            try {
                step.run();
            } finally {
                stepEnded();
            }
        });
    }

    void stepEnded() {
        idleTicks = 0;
        running = false;
    }

    /** Takes whether there is any reason for the lane to be idle, and tells whether it has had none for long. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // A lost reset only counts one tick too many.
    boolean isStalled(boolean hasReason) {
        if (hasReason || running) {
            idleTicks = 0;
            return false;
        }
        return ++idleTicks % STALLED_TICKS == 0;
    }
}
