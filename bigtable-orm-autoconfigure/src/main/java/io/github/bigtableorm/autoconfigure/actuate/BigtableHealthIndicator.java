package io.github.bigtableorm.autoconfigure.actuate;

import com.google.api.gax.grpc.GrpcCallContext;
import com.google.api.gax.retrying.RetrySettings;
import com.google.api.gax.rpc.ApiCallContext;
import com.google.api.gax.rpc.ApiException;
import com.google.api.gax.rpc.StatusCode;
import com.google.cloud.bigtable.data.v2.models.Filters;
import com.google.cloud.bigtable.data.v2.models.Query;
import com.google.cloud.bigtable.data.v2.models.TableId;
import io.github.bigtableorm.engine.BigtableEngine;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.health.contributor.AbstractHealthIndicator;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.Status;
import org.springframework.util.Assert;

/** Reads one absent key from each of an engine's tables, all at once. That needs only the right to read rows. */
public class BigtableHealthIndicator extends AbstractHealthIndicator {

    private static final String PROBE_KEY = "bigtable-orm-health";

    private final BigtableEngine engine;
    private final Duration timeout;
    private final ApiCallContext oneAttempt;

    public BigtableHealthIndicator(BigtableEngine engine, Duration timeout) {
        super("Bigtable health check failed");
        Assert.isTrue(timeout.toMillis() > 0, "The health check's timeout must be 1 ms or more");
        this.engine = engine;
        this.timeout = timeout;
        this.oneAttempt = GrpcCallContext.createDefault()
                .withRetryableCodes(Set.of())
                .withRetrySettings(RetrySettings.newBuilder()
                        .setLogicalTimeout(timeout)
                        .setMaxAttempts(1)
                        .build());
    }

    @Override
    protected void doHealthCheck(Health.Builder health) throws InterruptedException {
        long deadline = System.nanoTime() + timeout.toNanos();
        Map<String, Future<?>> probes = new TreeMap<>();
        Map<String, String> tables = new TreeMap<>();
        try {
            engine.mappingContext().layouts().forEach(layout -> probes.computeIfAbsent(layout.table(), this::probe));
            health.status(probes.isEmpty() ? Status.UNKNOWN : Status.UP);
            for (Map.Entry<String, Future<?>> probe : probes.entrySet()) {
                String failure = failureOf(probe.getValue(), deadline);
                tables.put(probe.getKey(), failure == null ? "OK" : failure);
                if (failure != null) {
                    health.down();
                }
            }
        } finally {
            probes.values().forEach(probe -> probe.cancel(true));
        }
        health.withDetail("tables", tables);
    }

    private Future<?> probe(String table) {
        Query query = Query.create(TableId.of(table)).rowKey(PROBE_KEY).filter(Filters.FILTERS.block());
        return engine.client().readRowCallable().futureCall(query, oneAttempt);
    }

    private static @Nullable String failureOf(Future<?> probe, long deadline) throws InterruptedException {
        try {
            probe.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            return null;
        } catch (TimeoutException e) {
            return StatusCode.Code.DEADLINE_EXCEEDED.name();
        } catch (ExecutionException e) {
            return e.getCause() instanceof ApiException refusal
                    ? refusal.getStatusCode().getCode().name()
                    : String.valueOf(e.getCause());
        }
    }
}
