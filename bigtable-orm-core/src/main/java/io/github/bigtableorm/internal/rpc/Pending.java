package io.github.bigtableorm.internal.rpc;

/** Something that a call is waiting for. Both methods may be called from any thread. */
public interface Pending {

    /** Lets it act on the passing of time, given by {@link System#nanoTime()}. */
    void tick(long now);

    /** Whether the call is waiting for it now. If so, it ends by itself or by its deadline. */
    boolean isAwaited();

    /** Fails it, and cancels its request. */
    void abort(Throwable cause);
}
