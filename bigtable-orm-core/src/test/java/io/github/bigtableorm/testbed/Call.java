package io.github.bigtableorm.testbed;

import com.google.bigtable.v2.ReadRowsResponse;
import com.google.protobuf.Message;
import io.grpc.Context;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** The client's side of one call, for a thread that may block. Every wait throws as soon as the client gives up. */
final class Call<R> {

    private final Message request;
    private final ServerCallStreamObserver<R> client;
    private final Recorder recorder;
    private final Context context = Context.current();
    private boolean cancelled;

    Call(Message request, ServerCallStreamObserver<R> client, Recorder recorder) {
        this.request = request;
        this.client = client;
        this.recorder = recorder;
        recorder.opened(request);
        client.setOnReadyHandler(this::wake);
        client.setOnCancelHandler(this::cancel);
    }

    Message request() {
        return request;
    }

    /** Blocks while the client is behind, which in turn stops the proxy reading from the emulator. */
    void send(R response) {
        await(client::isReady);
        if (response instanceof ReadRowsResponse rows) {
            recorder.sent(rows);
        }
        client.onNext(response);
    }

    void close(Status status) {
        // The context hears of a cancellation before the handler does; count it before the call stops being open.
        if (context.isCancelled()) {
            cancel();
        }
        recorder.closed();
        if (status.isOk()) {
            client.onCompleted();
        } else {
            // A status cannot hold trailers, so those that go with it travel in its cause.
            Throwable cause = status.getCause();
            client.onError(status.asRuntimeException(cause == null ? null : Status.trailersFromThrowable(cause)));
        }
    }

    /** Waits for a condition whose every change is followed by {@link #wake()}. */
    void await(BooleanSupplier condition) {
        awaitAtMost(Long.MAX_VALUE, condition);
    }

    void pause(Duration duration) {
        awaitAtMost(duration.toNanos(), () -> false);
    }

    synchronized void wake() {
        notifyAll();
    }

    private synchronized void awaitAtMost(long nanos, BooleanSupplier condition) {
        long start = System.nanoTime();
        long left = nanos;
        try {
            while (!cancelled && left > 0 && !condition.getAsBoolean()) {
                TimeUnit.NANOSECONDS.timedWait(this, left);
                left = nanos - (System.nanoTime() - start);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Status.CANCELLED.withCause(e).asRuntimeException();
        }
        if (cancelled) {
            throw Status.CANCELLED.asRuntimeException();
        }
    }

    private synchronized void cancel() {
        if (!cancelled) {
            cancelled = true;
            recorder.cancelled();
            notifyAll();
        }
    }
}
