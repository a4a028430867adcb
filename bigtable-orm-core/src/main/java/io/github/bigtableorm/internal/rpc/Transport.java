package io.github.bigtableorm.internal.rpc;

import com.google.api.gax.grpc.GrpcCallContext;
import com.google.api.gax.retrying.RetrySettings;
import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import com.google.common.collect.Comparators;
import com.google.common.primitives.Ints;
import com.google.common.reflect.Reflection;
import com.google.common.util.concurrent.MoreExecutors;
import io.github.bigtableorm.engine.EngineSettings;
import io.grpc.CallOptions;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * What all tables of an engine share: the client, and the contexts that override its settings, so that the engine's
 * deadlines hold for any client that it is given.
 */
public final class Transport {

    final BigtableDataClient client;
    final EngineSettings settings;
    final Workers workers;

    /** A read, tried until the timeout. One attempt may take all of it, so none is still running when another starts. */
    final GrpcCallContext retried;

    /** A write. It is never tried again, even if the server suggests it. */
    final GrpcCallContext once;

    /** The same for a batch. Callers whose writes were merged into one keep their own deadlines. */
    final GrpcCallContext batch;

    /** Resumed for as long as the engine lets it, with no limit on its length or on a slow consumer. */
    final GrpcCallContext stream;

    /** Nobody waits for key samples, so they may take their time. A failure is tried again when they are next wanted. */
    final GrpcCallContext sampling;

    private final Set<CompletableFuture<?>> background = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    public Transport(BigtableDataClient client, EngineSettings settings, Workers workers) {
        this.client = client;
        this.settings = settings;
        this.workers = workers;
        // A class that first loads while the heap is full stays broken, and this one is first needed just then.
        Reflection.initialize(ErrorTranslator.class, WriteFailure.class, WriteFailure.Fate.class);
        // Responses are only filed away and handed on, so they need no thread between the network's and the caller's.
        GrpcCallContext base = GrpcCallContext.createDefault()
                .withCallOptions(CallOptions.DEFAULT.withExecutor(MoreExecutors.directExecutor()));
        RetrySettings backoff = RetrySettings.newBuilder()
                .setInitialRetryDelayDuration(Duration.ofMillis(10))
                .setRetryDelayMultiplier(2)
                .setMaxRetryDelayDuration(Duration.ofSeconds(1))
                .build();
        Function<Duration, GrpcCallContext> oneAttempt = timeout -> base.withRetrySettings(backoff.toBuilder()
                        .setLogicalTimeout(timeout)
                        .setMaxAttempts(1)
                        .build())
                .withRetryableCodes(Set.of());
        this.retried = base.withRetrySettings(
                backoff.toBuilder().setLogicalTimeout(settings.timeout()).build());
        this.once = oneAttempt.apply(settings.timeout());
        this.batch = oneAttempt.apply(Comparators.max(settings.timeout(), settings.bulkTimeout()));
        this.sampling = oneAttempt.apply(settings.scanTimeout());
        // Progress resets the count. It outlasts the timeout, and ends a stream that always breaks inside one row.
        int fruitlessAttempts = Ints.saturatedCast(10 + 4 * settings.timeout().toSeconds());
        this.stream = base.withRetrySettings(
                        backoff.toBuilder().setMaxAttempts(fruitlessAttempts).build())
                .withStreamIdleTimeoutDuration(Duration.ZERO)
                .withStreamWaitTimeoutDuration(Duration.ZERO);
    }

    /** Has a request that belongs to no call end with the engine. */
    @SuppressWarnings("CollectionUndefinedEquality")
    void inBackground(CompletableFuture<?> request) {
        background.add(request);
        request.whenComplete((result, error) -> background.remove(request));
        if (closed) {
            request.cancel(true);
        }
    }

    public void close() {
        closed = true;
        background.forEach(request -> request.cancel(true));
    }
}
