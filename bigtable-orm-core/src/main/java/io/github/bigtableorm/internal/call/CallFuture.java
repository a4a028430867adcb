package io.github.bigtableorm.internal.call;

import io.github.bigtableorm.internal.rpc.Futures;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A call's result. Giving up on it cancels the call. A future derived from it may be one of several, so cancelling that
 * one leaves the call running, as with any CompletableFuture.
 *
 * @param <R> the result
 */
public final class CallFuture<R> extends CompletableFuture<R> {

    private final Runnable cancelCall;
    private volatile boolean givenUp;

    public CallFuture(Runnable cancelCall) {
        this.cancelCall = cancelCall;
    }

    /** Gives the call's own outcome, unless that is only the echo of the caller's giving up. */
    public void settle(@Nullable R value, @Nullable Throwable error) {
        if (givenUp) {
            return;
        }
        if (error == null) {
            super.complete(value);
        } else {
            super.completeExceptionally(Futures.unwrap(error));
        }
    }

    private void giveUp() {
        givenUp = true;
        cancelCall.run();
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        return !isDone() ? completeExceptionally(new CancellationException()) : isCancelled();
    }

    /** Cancels first, as the caller's continuations may block. */
    @Override
    public boolean completeExceptionally(Throwable error) {
        Objects.requireNonNull(error);
        giveUp();
        return super.completeExceptionally(error);
    }

    @Override
    public boolean complete(R value) {
        giveUp();
        return super.complete(value);
    }
}
