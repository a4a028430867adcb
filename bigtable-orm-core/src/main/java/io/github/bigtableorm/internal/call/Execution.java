package io.github.bigtableorm.internal.call;

import com.google.common.base.Throwables;
import io.github.bigtableorm.engine.UncategorizedBigtableException;
import io.github.bigtableorm.internal.rpc.Futures;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A call from its start to its end, which comes exactly once. */
public final class Execution {

    /** Ends whatever a finished call still has open, such as a range read that went past its limit. */
    @SuppressWarnings("StaticAssignmentOfThrowable") // Every call ends with it, so it must cost nothing.
    private static final CancellationException ENDED = new CancellationException("The call has ended");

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
        call.abort(ENDED);
        active.remove(call);
        observation.stop(error == null ? null : Futures.unwrap(error));
    }

    public void cancel() {
        end(ENDED);
    }

    /** Waits on the caller's thread. Any failure ends the call. */
    public <V> V await(CallerLane lane, CompletableFuture<V> future) {
        try {
            lane.runUntilDone(future);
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
        }
    }
}
