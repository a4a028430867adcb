package io.github.bigtableorm.engine;

import com.google.common.base.Throwables;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A call from its start to its end, which comes exactly once. */
final class Execution {

    /** Ends whatever a finished call still has open, such as a range read that went past its limit. */
    @SuppressWarnings("StaticAssignmentOfThrowable") // Every call ends with it, so it must cost nothing.
    private static final CancellationException ENDED = new CancellationException("The call has ended");

    private final Call call;
    private final CallObservation observation;
    private final ActiveCalls active;
    private final AtomicBoolean ended = new AtomicBoolean();

    Execution(Call call, CallObservation observation, ActiveCalls active) {
        this.call = call;
        this.observation = observation;
        this.active = active;
    }

    /** Runs the first step. If it throws, or the call is refused, the call has ended. */
    <V> V begin(Function<Call, V> body) {
        try {
            active.add(call);
            return observation.scoped(() -> body.apply(call));
        } catch (RuntimeException | Error e) {
            end(e);
            throw e;
        }
    }

    /** Does nothing if it has ended before. */
    void end(@Nullable Throwable error) {
        if (!ended.compareAndSet(false, true)) {
            return;
        }
        call.abort(ENDED);
        active.remove(call);
        observation.stop(error == null ? null : Futures.unwrap(error));
    }

    void cancel() {
        end(ENDED);
    }

    /** Waits on the caller's thread. Any failure ends the call. */
    <V> V await(CallerLane lane, CompletableFuture<V> future) {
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
