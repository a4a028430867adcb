package io.github.bigtableorm.benchmarks.backend;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.protobuf.ByteString;
import io.grpc.stub.ServerCallStreamObserver;
import java.util.Iterator;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Sends each reply of a call once it is due and the client can take it. A call that waits holds no thread. */
final class Sender {

    private static final ScheduledExecutorService TIMER = Executors.newSingleThreadScheduledExecutor(
            new ThreadFactoryBuilder().setDaemon(true).setNameFormat("replies").build());

    private final long arrival;
    private final PeekingIterator<Reply> replies;
    private final ServerCallStreamObserver<ByteString> call;
    private boolean asleep;
    private boolean ended;

    private Sender(long arrival, Iterator<Reply> replies, ServerCallStreamObserver<ByteString> call) {
        this.arrival = arrival;
        this.replies = Iterators.peekingIterator(replies);
        this.call = call;
    }

    static void start(long arrival, Iterator<Reply> replies, ServerCallStreamObserver<ByteString> call) {
        Sender sender = new Sender(arrival, replies, call);
        call.setOnCancelHandler(sender::cancel);
        call.setOnReadyHandler(sender::send);
    }

    private synchronized void cancel() {
        ended = true;
    }

    private synchronized void wake() {
        asleep = false;
        send();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The timer of a cancelled call finds it ended.
    private synchronized void send() {
        while (!ended && !asleep) {
            if (!replies.hasNext()) {
                ended = true;
                call.onCompleted();
                return;
            }
            Reply reply = requireNonNull(replies.peek());
            long wait = arrival + reply.afterNanos() - System.nanoTime();
            if (wait > 0) {
                asleep = true;
                TIMER.schedule(this::wake, wait, TimeUnit.NANOSECONDS);
            } else if (call.isReady()) {
                replies.next();
                ByteString message = reply.message();
                if (message != null) {
                    call.onNext(message);
                }
            } else {
                return;
            }
        }
    }
}
