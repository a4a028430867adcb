package io.github.bigtableorm.internal.rpc;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.cloud.bigtable.data.v2.models.KeyOffset;
import com.google.cloud.bigtable.data.v2.models.SampleRowKeysRequest;
import com.google.cloud.bigtable.data.v2.models.TableId;
import com.google.protobuf.ByteString;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A table's split points, fetched in the background. They may be slow or forbidden, so nothing waits for them. */
public final class KeySamples {

    private static final long REFRESH_NANOS = TimeUnit.MINUTES.toNanos(1);
    private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(5);

    /** After a quiet spell this long, the table may have been split in any way. */
    private static final long FORGET_NANOS = TimeUnit.MINUTES.toNanos(15);

    private final Transport transport;
    private final TableId table;
    private volatile Tablets tablets = Tablets.UNKNOWN;
    private volatile long sampledAt;
    private volatile long refreshAt = System.nanoTime();
    private CompletableFuture<List<KeyOffset>> request = completedFuture(List.of());

    KeySamples(Transport transport, TableId table) {
        this.transport = transport;
        this.table = table;
    }

    /** What was last heard. It sends nothing. */
    public Tablets last() {
        return tablets;
    }

    /** As {@link #last}, and asks again if that is old. */
    public Tablets current() {
        long now = System.nanoTime();
        if (now - refreshAt >= 0) {
            if (now - sampledAt > FORGET_NANOS) {
                tablets = Tablets.UNKNOWN;
            }
            sample();
        }
        return tablets;
    }

    /** Keys that split the table as it is now into parts of similar size, or none if they cannot be had. */
    public CompletableFuture<List<ByteString>> fresh() {
        return sample().handle((samples, error) -> error != null
                ? List.of()
                : samples.stream()
                        .map(KeyOffset::getKey)
                        .filter(key -> !key.isEmpty())
                        .toList());
    }

    private synchronized CompletableFuture<List<KeyOffset>> sample() {
        if (request.isDone()) {
            refreshAt = System.nanoTime() + REFRESH_NANOS;
            request = Futures.attempt(() -> Futures.bridge(
                    transport
                            .client
                            .sampleRowKeysCallableWithRequest()
                            .futureCall(SampleRowKeysRequest.create(table), transport.sampling),
                    this::heard,
                    this::failed));
            transport.inBackground(request);
        }
        return request;
    }

    private List<KeyOffset> heard(List<KeyOffset> samples) {
        sampledAt = System.nanoTime();
        tablets = Tablets.of(samples);
        return samples;
    }

    private Throwable failed(Throwable error) {
        refreshAt = System.nanoTime() + (ErrorTranslator.isPassing(error) ? RETRY_NANOS : REFRESH_NANOS);
        return error;
    }
}
