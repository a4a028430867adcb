package io.github.bigtableorm.testbed;

import com.google.protobuf.Message;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** Keeps matching requests waiting, unapplied, until released. One whose client gives up meanwhile is dropped. */
public final class Hold implements AutoCloseable {

    private final Predicate<Message> matcher;
    private final CompletableFuture<Void> released = new CompletableFuture<>();
    private final AtomicInteger waiting = new AtomicInteger();

    Hold(Predicate<Message> matcher) {
        this.matcher = matcher;
    }

    /** How many requests are waiting now. */
    public int waiting() {
        return waiting.get();
    }

    /** Lets the waiting requests, and all later ones, through. */
    public void release() {
        released.complete(null);
    }

    @Override
    public void close() {
        release();
    }

    void detain(Call<?> call) {
        if (released.isDone() || !matcher.test(call.request())) {
            return;
        }
        waiting.incrementAndGet();
        try {
            released.thenRun(call::wake);
            call.await(released::isDone);
        } finally {
            waiting.decrementAndGet();
        }
    }
}
