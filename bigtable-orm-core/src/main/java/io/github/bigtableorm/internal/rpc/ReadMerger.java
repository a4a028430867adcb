package io.github.bigtableorm.internal.rpc;

import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.row.StoredRow;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Merges reads of single rows that use the same filter. Each waits for the rows before it, and a row's size is not known
 * in advance. So requests are sized by the largest row of late, and one that turns out large is given up for single ones.
 */
public final class ReadMerger extends Merger<ByteString, @Nullable StoredRow> {

    private static final int MAX_KEYS = 64;
    private static final int PLANNED_BYTES = 128 << 10;
    private static final int MAX_BYTES = 2 * PLANNED_BYTES;
    private static final long MEMORY_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final TableClient table;
    private final Supplier<Filter> filter;
    private volatile int largestBytes;
    private volatile long largestAt;

    ReadMerger(Transport transport, TableClient table, Supplier<Filter> filter) {
        super(transport, table.samples);
        this.table = table;
        this.filter = filter;
    }

    @Override
    ByteString keyOf(ByteString key) {
        return key;
    }

    @Override
    boolean isSmall(ByteString key) {
        return keysThatFit() > 1;
    }

    private int keysThatFit() {
        if (largestBytes > 0 && System.nanoTime() - largestAt > MEMORY_NANOS) {
            largestBytes = 0;
        }
        return Math.max(1, PLANNED_BYTES / Math.max(largestBytes, PLANNED_BYTES / MAX_KEYS));
    }

    private void noteSize(int bytes) {
        if (bytes > PLANNED_BYTES / MAX_KEYS && bytes > largestBytes / 2) {
            largestAt = System.nanoTime();
            largestBytes = Math.max(largestBytes, bytes);
        }
    }

    @Override
    CompletableFuture<@Nullable StoredRow> sendAlone(ByteString key) {
        return table.readRow(key, filter.get(), row -> noteSize(row.bytes()));
    }

    @Override
    void sendSome(Deque<Waiter<ByteString, @Nullable StoredRow>> waiters) {
        int fitting = keysThatFit();
        if (waiters.size() == 1 || fitting == 1) {
            resend(waiters.removeFirst());
            return;
        }
        ListMultimap<ByteString, Waiter<ByteString, @Nullable StoredRow>> byKey =
                ArrayListMultimap.create(Math.min(fitting, waiters.size()), 1);
        while (!waiters.isEmpty() && byKey.keySet().size() < fitting) {
            byKey.put(waiters.getFirst().item(), waiters.removeFirst());
        }
        CompletableFuture<Void> request =
                Futures.attempt(() -> table.readKeys(byKey.keySet(), filter.get(), MAX_BYTES, row -> {
                    noteSize(row.bytes());
                    byKey.get(row.key()).forEach(waiter -> waiter.result().complete(row));
                }));
        // Those who got their row are done already; the rest asked for rows that do not exist.
        request.whenComplete((done, error) -> byKey.values().forEach(waiter -> {
            if (error == null) {
                waiter.result().complete(null);
            } else if (ErrorTranslator.isSystemic(error)) {
                waiter.result().completeExceptionally(error);
            } else {
                // One row may have caused it, so each caller gets an answer of its own.
                resend(waiter);
            }
        }));
        cancelWhenAbandoned(byKey.values(), request);
    }

    private void resend(Waiter<ByteString, @Nullable StoredRow> waiter) {
        if (!waiter.result().isDone()) {
            Futures.forward(Futures.attempt(() -> sendAlone(waiter.item())), waiter.result());
        }
    }
}
