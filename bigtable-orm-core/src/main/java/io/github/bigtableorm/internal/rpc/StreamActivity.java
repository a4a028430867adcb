package io.github.bigtableorm.internal.rpc;

import com.google.api.gax.grpc.GrpcCallContext;
import io.grpc.Attributes;
import io.grpc.ClientStreamTracer;
import io.grpc.Metadata;
import io.grpc.Status;
import org.jspecify.annotations.Nullable;

/**
 * What the transport hears of one streaming request. The client hides its retries, and passes on whole rows only,
 * yet a server that is skipping rows, or is part of the way through a large one, is not silent.
 */
final class StreamActivity extends ClientStreamTracer.Factory {

    private volatile boolean started;
    private volatile boolean left;
    private volatile boolean answered;
    private volatile boolean heard;
    private volatile @Nullable Status lastFailure;

    @Override
    public ClientStreamTracer newClientStreamTracer(ClientStreamTracer.StreamInfo info, Metadata headers) {
        started = true;
        return new ClientStreamTracer() {
            @Override
            public void streamCreated(Attributes transport, Metadata sent) {
                left = true;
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
            public void streamClosed(Status status) {
                lastFailure = status.isOk() ? null : status;
            }
        };
    }

    /** Whether the request failed before it had a connection to go on. */
    boolean neverLeft() {
        return started && !left;
    }

    /** Whether it failed as a whole after a part of the answer had come. */
    boolean brokeAfterAnswering() {
        return answered && lastFailure != null;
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
