package io.github.bigtableorm.internal.rpc;

import com.google.api.gax.grpc.GrpcCallContext;
import io.grpc.Attributes;
import io.grpc.ClientStreamTracer;
import io.grpc.Metadata;
import io.grpc.Status;
import org.jspecify.annotations.Nullable;

/**
 * What the transport hears of one request. The client hides its retries, and passes on whole rows only, yet a server that
 * is skipping rows, or is part of the way through a large one, is not silent.
 */
final class StreamActivity extends ClientStreamTracer.Factory {

    private final long maxBytes;
    private final Runnable onTooLarge;
    private volatile boolean started;
    private volatile boolean left;
    private volatile boolean answered;
    private volatile boolean heard;
    private volatile boolean open;
    private volatile long openedAt;
    private volatile @Nullable Status lastFailure;

    StreamActivity() {
        this(Long.MAX_VALUE, () -> {});
    }

    /** Runs an action once an answer has passed a size. */
    StreamActivity(long maxBytes, Runnable onTooLarge) {
        this.maxBytes = maxBytes;
        this.onTooLarge = onTooLarge;
    }

    @Override
    public ClientStreamTracer newClientStreamTracer(ClientStreamTracer.StreamInfo info, Metadata headers) {
        started = true;
        return new ClientStreamTracer() {
            private long bytes;

            @Override
            public void streamCreated(Attributes transport, Metadata sent) {
                left = true;
                openedAt = System.nanoTime();
                open = true;
            }

            @Override
            public void inboundMessage(int number) {
                if (!heard) {
                    heard = true;
                    answered = true;
                    lastFailure = null;
                }
            }

            @Override
            public void inboundWireSize(long more) {
                bytes += more;
                if (bytes > maxBytes && bytes - more <= maxBytes) {
                    onTooLarge.run();
                }
            }

            @Override
            public void streamClosed(Status status) {
                open = false;
                lastFailure = status.isOk() ? null : status;
            }
        };
    }

    /** Has a request report here. */
    GrpcCallContext watch(GrpcCallContext context) {
        return context.withCallOptions(context.getCallOptions().withStreamTracerFactory(this));
    }

    /** Whether the request failed before it had a connection to go on. */
    boolean neverLeft() {
        return started && !left;
    }

    /** Whether it failed as a whole after a part of the answer had come. */
    boolean brokeAfterAnswering() {
        return answered && lastFailure != null;
    }

    /** Whether the server has had the present attempt since before a time, by {@link System#nanoTime}, and not failed it. */
    boolean isOpenSince(long time) {
        return open && openedAt - time < 0;
    }

    /** Whether a message came since this was last asked. */
    boolean takeHeard() {
        boolean was = heard;
        if (was) {
            heard = false;
        }
        return was;
    }

    /** The client retries out of sight, so an outage would otherwise pass for a slow server. */
    String describeSilence() {
        Status failure = lastFailure;
        return open || failure == null
                ? "the stream was silent"
                : "the last attempt ended with %s: %s".formatted(failure.getCode(), failure.getDescription());
    }
}
