package io.github.bigtableorm.testbed;

import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import com.google.protobuf.Any;
import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import com.google.rpc.RetryInfo;
import io.grpc.ManagedChannel;
import io.grpc.Server;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.protobuf.StatusProto;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * A data API server in front of the {@link Emulator} that refuses what the real service refuses, reorders and reframes
 * what the real service may, records what passes, and fails on demand. Tables are created with {@link
 * Emulator#admin()}.
 *
 * <p>The same seed gives the same behaviour as long as requests arrive in the same order.
 */
public final class StrictProxy implements AutoCloseable {

    private static final int MESSAGE_BYTES = 256 << 20;
    private static final int READ_AHEAD_BYTES = 1 << 20;
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(2);
    private static final Logger TRANSPORT_LOG =
            Logger.getLogger(NettyServerBuilder.class.getPackageName() + ".NettyServerHandler");

    static {
        // It warns, with a stack trace, whenever a client cancels a stream that has data queued.
        TRANSPORT_LOG.setLevel(Level.SEVERE);
    }

    private final Recorder recorder = new Recorder();
    private final ScriptedFaults script = new ScriptedFaults();
    private final ExecutorService workers = Executors.newCachedThreadPool(StrictProxy::daemon);
    private final ManagedChannel emulator;
    private final DataService service;
    private volatile Server server;
    private volatile int port;
    private @Nullable BigtableDataClient client;

    private StrictProxy(long seed) {
        emulator = NettyChannelBuilder.forAddress(
                        new InetSocketAddress(InetAddress.getLoopbackAddress(), Emulator.port()))
                .usePlaintext()
                .intercept(new FeatureFlagRelay())
                .maxInboundMessageSize(MESSAGE_BYTES)
                // A fixed window: the default one grows with throughput.
                .flowControlWindow(READ_AHEAD_BYTES)
                .build();
        service = new DataService(emulator, workers, seed, recorder, script);
        server = newServer();
    }

    private Server newServer() {
        return NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), port))
                // Handlers only note the request and hand it to a worker; a pool here would blur the arrival order.
                .directExecutor()
                .maxInboundMessageSize(MESSAGE_BYTES)
                // The client pings more often than a gRPC server tolerates by default.
                .permitKeepAliveTime(10, TimeUnit.SECONDS)
                .addService(service)
                .intercept(new FeatureFlagRelay())
                .build();
    }

    public static StrictProxy start(long seed) {
        StrictProxy proxy = new StrictProxy(seed);
        try {
            proxy.port = proxy.server.start().getPort();
            return proxy;
        } catch (IOException e) {
            proxy.close();
            throw new UncheckedIOException(e);
        }
    }

    public int port() {
        return port;
    }

    /** A client with the default retries and timeouts that talks through this proxy and is closed with it. */
    public synchronized BigtableDataClient client() {
        if (client == null) {
            client = Emulator.newClient(port());
        }
        return client;
    }

    /** Turns scrambling off, for tests that count bytes or depend on order. Limits and faults still apply. */
    public StrictProxy plain() {
        service.scrambling(false);
        return this;
    }

    /**
     * Keeps writes through this proxy out of a table while the emulator reads it, since the emulator can show half of a
     * row mutation. Each read is then fetched whole before any of it is sent, which does not suit tests of streaming.
     */
    public StrictProxy atomicRows() {
        service.backend().atomicRows();
        return this;
    }

    /** Moves the time that a SetCell with timestamp -1 gets. Increments and appends keep the emulator's time. */
    public void serverClock(Duration skew) {
        service.backend().skew(skew);
    }

    /** Replaces the listener that hears of applied mutations, in each table's order and before the client does. */
    public void onApplied(Consumer<AppliedWrite> listener) {
        service.backend().onApplied(listener);
    }

    /** Reports tablets of 512 MiB that begin at these keys, in place of the emulator's random samples. */
    public StrictProxy splitAt(String... sortedKeys) {
        service.splitAt(List.of(sortedKeys));
        return this;
    }

    /** One line for each request that was refused for breaking a limit or for not fitting a family's type. */
    public List<String> violations() {
        return recorder.violations();
    }

    /** Every request in arrival order, including retries and those that were refused. */
    public List<Message> requests() {
        return recorder.requests();
    }

    public <M extends Message> List<M> requests(Class<M> type) {
        return requests().stream().filter(type::isInstance).map(type::cast).toList();
    }

    /** The serialized size of the ReadRows responses sent. */
    public long bytesSent() {
        return recorder.bytesSent();
    }

    /** The rows sent whole. The client's transport takes several megabytes ahead of what its caller has read. */
    public long rowsSent() {
        return recorder.rowsSent();
    }

    /** Calls that the client cancelled, or let time out, before the proxy had sent all of its answer. */
    public int cancelledCalls() {
        return recorder.cancelledCalls();
    }

    /** Calls that the proxy is still working on. */
    public int openCalls() {
        return recorder.openCalls();
    }

    /** How many calls suffered each kind of random fault, with zero for the kinds that never struck. */
    public Map<FaultKind, Long> faultCounts() {
        return recorder.faultCounts();
    }

    /** Forgets requests, violations and counts. Faults stay armed. */
    public void reset() {
        recorder.reset();
    }

    /** Whether requests are kept, which a long run cannot afford. Counts and violations always are. */
    public void recording(boolean on) {
        recorder.keepRequests(on);
    }

    /** Fails the next matching request without applying it. */
    public void failNext(Predicate<Message> matcher, Status status) {
        script.failNext(matcher, failure(status));
    }

    /** Applies the next matching request and then fails it. A read fails after its last row. */
    public void failNextAfterApplying(Predicate<Message> matcher, Status status) {
        script.failNextAfterApplying(matcher, failure(status));
    }

    /** Neither applies nor ever answers any matching request that arrives before {@link #clearFaults()}. */
    public void silence(Predicate<Message> matcher) {
        script.silence(matcher);
    }

    /** Keeps every matching request waiting until the hold is released. */
    public Hold hold(Predicate<Message> matcher) {
        return script.hold(matcher);
    }

    /** Until {@link #clearFaults()}, fails every write or batch entry for this row, and any read about to return it. */
    public void rejectRow(ByteString key, Status status) {
        script.rejectRow(key, failure(status));
    }

    /** As {@link #rejectRow}, but a batch with this row fails in every entry, each with a message about its own row. */
    public void refuseRow(ByteString key, Status status) {
        script.refuseRow(key, failure(status));
    }

    /** While on, refuses CheckAndMutateRow and ReadModifyWriteRow, as an app profile with multi-cluster routing does. */
    public void refuseConditions(boolean on) {
        script.refuseConditions(on);
    }

    /** Drops every connection and closes the port, until {@link #reconnect()}. */
    public synchronized void disconnect() {
        try {
            if (!server.shutdownNow().awaitTermination(30, TimeUnit.SECONDS)) {
                throw new IllegalStateException("The proxy did not let go of port " + port);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while closing port " + port, e);
        }
    }

    /** Listens on the same port again. A client comes back when its own backoff ends, a second or more later. */
    public synchronized void reconnect() {
        if (server.isShutdown()) {
            try {
                server = newServer().start();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** The next read with more than this many rows sends that many, part of one more, and then UNAVAILABLE. */
    public void cutNextStreamMidRow(int afterRows) {
        script.cutNextStream(afterRows);
    }

    /** While on, answers every new request with UNAVAILABLE. Streams already running go on. */
    public void outage(boolean on) {
        script.outage(on);
    }

    /**
     * Deals this share of reads and writes a {@link FaultKind}. One fault in fifty is a silence, which ends after two
     * seconds because a client with default timeouts would sit it out for minutes.
     */
    public void injectFaults(double rate) {
        injectFaults(rate, LONGEST_SILENCE);
    }

    /** As {@link #injectFaults(double)}, with the time after which a silent call is answered with UNAVAILABLE. */
    public void injectFaults(double rate, Duration longestSilence) {
        if (!(rate >= 0 && rate <= 1)) {
            throw new IllegalArgumentException("The fault rate must be from 0 to 1, not " + rate);
        }
        service.odds(new RandomFault.Odds(rate, longestSilence));
    }

    /** Ends all scripted and random faults and releases every hold. */
    public void clearFaults() {
        service.odds(RandomFault.Odds.NONE);
        script.clear();
    }

    @Override
    public synchronized void close() {
        server.shutdownNow();
        if (client != null) {
            client.close();
        }
        emulator.shutdownNow();
        workers.shutdownNow();
    }

    /** The status with the detail by which a server tells the client to try again at once, whatever the code. */
    public static Status withRetryInfo(Status status) {
        RetryInfo retry = RetryInfo.newBuilder()
                .setRetryDelay(com.google.protobuf.Duration.newBuilder().setNanos(1_000_000))
                .build();
        return status.withCause(StatusProto.toStatusRuntimeException(com.google.rpc.Status.newBuilder()
                .setCode(status.getCode().value())
                .addDetails(Any.pack(retry))
                .build()));
    }

    private static Status failure(Status status) {
        if (status.isOk()) {
            throw new IllegalArgumentException("A fault needs a status other than OK");
        }
        return status;
    }

    private static Thread daemon(Runnable task) {
        Thread thread = new Thread(task, "strict-proxy");
        thread.setDaemon(true);
        return thread;
    }
}
