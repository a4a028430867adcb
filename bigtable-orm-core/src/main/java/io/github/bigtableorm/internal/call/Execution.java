package io.github.bigtableorm.internal.call;

import com.google.common.base.Throwables;
import io.github.bigtableorm.engine.UncategorizedBigtableException;
import io.github.bigtableorm.internal.rpc.Futures;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A call from its start to its end, which comes exactly once. */
public final class Execution {

    /** Ends whatever a finished call still has open, such as a range read that went past its limit. */
    @SuppressWarnings("StaticAssignmentOfThrowable") // Every call ends with it, so it must cost nothing.
    private static final CancellationException ENDED = new CancellationException("The call has ended");

    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private final Call call;
    private final CallObservation observation;
    private final ActiveCalls active;
    private final AtomicBoolean ended = new AtomicBoolean();

    public Execution(Call call, CallObservation observation, ActiveCalls active) {
        this.call = call;
        this.observation = observation;
        this.active = active;
    }

    /** Runs the first step. If it throws, or the call is refused, the call has ended. */
    public <V> V begin(Function<Call, V> body) {
        try {
            active.add(call);
            return observation.scoped(() -> body.apply(call));
        } catch (RuntimeException | Error e) {
            end(e);
            throw e;
        } finally {
            call.lane().stepEnded();
        }
    }

    /** Says who must hear of it if the call stops moving, for as long as someone is waiting. */
    public void onStall(@Nullable Consumer<Throwable> rescue) {
        call.onStall(rescue);
    }

    /** Ends the call and then tells its caller. No clock watches it in between, so this waits out a full heap. */
    public void finish(@Nullable Throwable error, Runnable tellCaller) {
        while (true) {
            try {
                end(error);
                tellCaller.run();
                return;
            } catch (OutOfMemoryError e) {
                LockSupport.parkNanos(PAUSE_NANOS);
            }
        }
    }

    Executor lane() {
        return call.lane();
    }

    /** Does nothing if it has ended before. */
    public void end(@Nullable Throwable error) {
        if (!ended.compareAndSet(false, true)) {
            return;
        }
        active.remove(call);
        call.abort(ENDED);
        observation.stop(error == null ? null : Futures.unwrap(error));
    }

    public void cancel() {
        end(ENDED);
    }

    /** Waits on the caller's thread. Any failure ends the call. */
    public <V> V await(CallerLane lane, CompletableFuture<V> future) {
        try {
            onStall(error -> lane.execute(() -> future.completeExceptionally(error)));
            lane.runUntilDone(future);
            onStall(null);
            return future.join();
        } catch (InterruptedException e) {
            cancel();
            Thread.currentThread().interrupt();
            throw new UncategorizedBigtableException(
                    "Interrupted while waiting for Bigtable. A write may still be applied.", e);
        } catch (CompletionException | CancellationException e) {
            end(e);
            Throwables.throwIfUnchecked(Futures.unwrap(e));
            throw e;
        } catch (RuntimeException | Error e) {
            end(e);
            throw e;
        }
    }
}
