package io.github.bigtableorm.engine;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;

/**
 * A call's result. Giving up on it cancels the call. A future derived from it may be one of several, so cancelling that
 * one leaves the call running, as with any CompletableFuture.
 *
 * @param <R> the result
 */
final class CallFuture<R> extends CompletableFuture<R> {

    private final Runnable cancelCall;

    CallFuture(Runnable cancelCall) {
        this.cancelCall = cancelCall;
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        return !isDone() ? completeExceptionally(new CancellationException()) : isCancelled();
    }

    /** Cancels first, as the caller's continuations may block. */
    @Override
    public boolean completeExceptionally(Throwable error) {
        cancelCall.run();
        return super.completeExceptionally(error);
    }

    @Override
    public boolean complete(R value) {
        cancelCall.run();
        return super.complete(value);
    }
}
