package io.github.bigtableorm.engine;

import com.google.api.gax.grpc.GrpcCallContext;
import io.grpc.ClientStreamTracer;
import io.grpc.Metadata;
import io.grpc.Status;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * What the transport hears of one streaming request. The client hides its retries, and passes on whole rows only,
 * yet a server that is skipping rows, or is part of the way through a large one, is not silent.
 */
final class StreamActivity extends ClientStreamTracer.Factory {

    private final AtomicInteger attempts = new AtomicInteger();
    private volatile boolean heard;
    private volatile @Nullable Status lastFailure;

    @Override
    public ClientStreamTracer newClientStreamTracer(ClientStreamTracer.StreamInfo info, Metadata headers) {
        attempts.incrementAndGet();
        return new ClientStreamTracer() {
            @Override
            public void inboundMessage(int number) {
                if (!heard) {
                    heard = true;
                    lastFailure = null;
                }
            }

            @Override
            public void streamClosed(Status status) {
                lastFailure = status.isOk() ? null : status;
            }
        };
    }

    int attempts() {
        return attempts.get();
    }

    /** Has a request report here. */
    GrpcCallContext watch(GrpcCallContext context) {
        return context.withCallOptions(context.getCallOptions().withStreamTracerFactory(this));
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
        return failure == null
                ? "the stream was silent"
                : "the last attempt ended with %s: %s".formatted(failure.getCode(), failure.getDescription());
    }
}
