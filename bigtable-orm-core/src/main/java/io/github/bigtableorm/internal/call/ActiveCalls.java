package io.github.bigtableorm.internal.call;

import io.github.bigtableorm.internal.rpc.Alarms;
import io.github.bigtableorm.internal.rpc.ErrorTranslator.Stopped;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.TransientDataAccessResourceException;

/** The calls in progress: it bounds their number, keeps their time, and ends them when the engine stops. */
public final class ActiveCalls {

    private static final long TICK_MILLIS = 20;

    private final Set<Call> calls = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean ticking = new AtomicBoolean();
    private final int limit;
    private volatile @Nullable Stopped stopped;

    public ActiveCalls(int limit) {
        this.limit = limit;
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
        Stopped reason = stopped;
        if (reason != null) {
            remove(call);
            throw new DataAccessResourceFailureException("The call was not sent: " + reason.getMessage());
        }
        keepTicking();
    }

    void remove(Call call) {
        calls.remove(call);
        if (stopped != null) {
            synchronized (this) {
                notifyAll();
            }
        }
    }

    /** The clock runs only while there are calls, so an idle engine has no thread. */
    private void keepTicking() {
        if (!ticking.get() && !calls.isEmpty() && ticking.compareAndSet(false, true)) {
            Alarms.after(TICK_MILLIS, () -> {
                try {
                    long now = System.nanoTime();
                    calls.forEach(call -> call.tick(now));
                } finally {
                    ticking.set(false);
                    keepTicking();
                }
            });
        }
    }

    /** Refuses new calls, ends streams, and gives the other calls some time to finish before it ends those too. */
    public void stop(String why, Duration patience) {
        Stopped reason = new Stopped(why);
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
