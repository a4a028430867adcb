package io.github.bigtableorm.internal.call;

import io.github.bigtableorm.internal.rpc.ErrorTranslator;
import io.github.bigtableorm.internal.rpc.Workers;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.TransientDataAccessResourceException;

/** The calls in progress: it bounds their number, keeps their time, and ends them when the engine stops. */
public final class ActiveCalls {

    private static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
    private static final int IDLE_TICKS = 50;
    private static final ThreadFactory CLOCKS = Workers.daemons("bigtable-orm-clock");

    private final Set<Call> calls = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean ticking = new AtomicBoolean();
    private final int limit;
    private final Workers workers;
    private volatile ErrorTranslator.@Nullable Stopped stopped;

    public ActiveCalls(int limit, Workers workers) {
        this.limit = limit;
        this.workers = workers;
    }

    void add(Call call) {
        // Counting after adding keeps callers who arrive together from all taking the last place.
        calls.add(call);
        if (calls.size() > limit) {
            remove(call);
            throw new TransientDataAccessResourceException(("%d Bigtable calls are already pending, so this one was not"
                            + " sent. Wait for some to finish, use saveAll or findAllById, or raise bigtable.max-pending-calls.")
                    .formatted(limit));
        }
        ErrorTranslator.Stopped reason = stopped;
        if (reason != null) {
            remove(call);
            throw new DataAccessResourceFailureException("The call was not sent: " + reason.getMessage());
        }
        if (!ticking.get() && ticking.compareAndSet(false, true)) {
            try {
                CLOCKS.newThread(this::keepTime).start();
            } catch (Throwable noThread) {
                ticking.set(false);
                throw noThread;
            }
        }
    }

    void remove(Call call) {
        calls.remove(call);
        if (stopped != null) {
            synchronized (this) {
                notifyAll();
            }
        }
    }

    /** It needs no memory to go on, so it outlives a full heap. It ends when the engine is idle, which then has no thread. */
    private void keepTime() {
        for (int idle = 0; ; idle = calls.isEmpty() ? idle + 1 : 0) {
            if (idle > IDLE_TICKS) {
                ticking.set(false);
                if (calls.isEmpty() || !ticking.compareAndSet(false, true)) {
                    return;
                }
            }
            LockSupport.parkNanos(TICK_NANOS);
            try {
                tick();
            } catch (Throwable e) {
                // The next tick does whatever this one could not.
            }
        }
    }

    private void tick() {
        long now = System.nanoTime();
        boolean workersIdle = workers.nudge();
        for (Call call : calls) {
            Runnable rescue = call.tick(now, workersIdle);
            if (rescue != null) {
                workers.execute(rescue);
            }
        }
    }

    /** Refuses new calls, ends streams, and gives the other calls some time to finish before it ends those too. */
    public void stop(String why, Duration patience) {
        ErrorTranslator.Stopped reason = new ErrorTranslator.Stopped(why);
        stopped = reason;
        calls.stream().filter(Call::isStreaming).forEach(call -> call.abort(reason));
        long deadline = System.nanoTime() + patience.toNanos();
        synchronized (this) {
            try {
                while (!calls.stream().allMatch(Call::isStreaming) && deadline - System.nanoTime() > 0) {
                    TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
        calls.forEach(call -> call.abort(reason));
    }
}
