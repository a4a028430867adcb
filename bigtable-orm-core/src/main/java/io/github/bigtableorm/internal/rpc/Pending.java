package io.github.bigtableorm.internal.rpc;

/** Something that a call is waiting for. Both methods may be called from any thread. */
public interface Pending {

    /** Lets it act on the passing of time, given by {@link System#nanoTime()}. */
    void tick(long now);

    /** Fails it, and cancels its request. */
    void abort(Throwable cause);
}
