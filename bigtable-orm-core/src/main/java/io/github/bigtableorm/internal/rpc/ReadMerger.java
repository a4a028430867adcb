package io.github.bigtableorm.internal.rpc;

import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.row.StoredRow;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Merges reads of single rows that use the same filter. */
public final class ReadMerger extends Merger<ByteString, @Nullable StoredRow> {

    /** The service reads a request's keys tablet by tablet, so a larger one would keep its last callers waiting. */
    private static final int MAX_KEYS = 64;

    private final TableClient table;
    private final Supplier<Filter> filter;

    ReadMerger(TableClient table, Supplier<Filter> filter, boolean enabled, Executor workers) {
        super(enabled, workers);
        this.table = table;
        this.filter = filter;
    }

    @Override
    CompletableFuture<@Nullable StoredRow> sendAlone(ByteString key) {
        return table.readRow(key, filter.get());
    }

    @Override
    void sendSome(Deque<Waiter<ByteString, @Nullable StoredRow>> waiters) {
        ListMultimap<ByteString, Waiter<ByteString, @Nullable StoredRow>> byKey = ArrayListMultimap.create(MAX_KEYS, 1);
        while (!waiters.isEmpty() && byKey.keySet().size() < MAX_KEYS) {
            byKey.put(waiters.getFirst().item(), waiters.removeFirst());
        }
        CompletableFuture<Void> request = Futures.attempt(() -> table.readKeys(
                byKey.keySet(),
                filter.get(),
                row -> byKey.get(row.key()).forEach(waiter -> waiter.result().complete(row))));
        // Those who got their row are done already; the rest asked for rows that do not exist.
        request.whenComplete((done, error) -> byKey.values().forEach(waiter -> {
            if (error == null) {
                waiter.result().complete(null);
            } else {
                fail(waiter, error, byKey.keySet().size() == 1);
            }
        }));
        cancelWhenAbandoned(byKey.values(), request);
    }

    /** After a merged request fails in a way that one row could have caused, each caller gets an answer of its own. */
    private void fail(Waiter<ByteString, @Nullable StoredRow> waiter, Throwable error, boolean alone) {
        if (alone || ErrorTranslator.isSystemic(error)) {
            waiter.result().completeExceptionally(error);
        } else if (!waiter.result().isDone()) {
            Futures.forward(Futures.attempt(() -> sendAlone(waiter.item())), waiter.result());
        }
    }
}
