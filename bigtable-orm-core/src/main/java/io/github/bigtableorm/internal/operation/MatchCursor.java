package io.github.bigtableorm.internal.operation;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.collect.Lists;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.engine.EntityMeters;
import io.github.bigtableorm.internal.bytes.ByteRange;
import io.github.bigtableorm.internal.call.Call;
import io.github.bigtableorm.internal.call.Cursor;
import io.github.bigtableorm.internal.call.EntityBinding;
import io.github.bigtableorm.internal.key.KeyLayout;
import io.github.bigtableorm.internal.plan.Candidate;
import io.github.bigtableorm.internal.plan.QueryPlan;
import io.github.bigtableorm.internal.row.StoredRow;
import io.github.bigtableorm.internal.rpc.Futures;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Runs a plan: reads its spans, and keeps the rows that hold the entity and pass the test, up to the limit.
 *
 * @param <R> each result
 */
final class MatchCursor<R> implements Cursor<R> {

    private final EntityBinding<?> entity;
    private final QueryPlan<R> plan;
    private final Cursor<StoredRow> rows;
    private long wanted;
    private @Nullable RuntimeException failure;

    MatchCursor(Call call, EntityBinding<?> entity, QueryPlan<R> plan) {
        this.entity = entity;
        this.plan = plan;
        this.wanted = plan.limit().isLimited() ? plan.limit().max() : Long.MAX_VALUE;
        Cursor<StoredRow> stored = open(call, plan);
        this.rows = plan.readsHistory() && entity.formats().mayNeedOlderVersions()
                ? stored.mapBatches(batch -> OlderVersions.complete(call, entity, batch))
                : stored;
    }

    private static Cursor<StoredRow> open(Call call, QueryPlan<?> plan) {
        Map<ByteString, List<ByteRange>> buckets = plan.spans().buckets();
        long limit = plan.limit().isLimited() ? plan.limit().max() : 0;
        if (plan.parallelism() > 1 && !buckets.isEmpty()) {
            return ParallelCursor.over(call, plan.spans().stored(), plan.filter(), plan.parallelism());
        } else if (buckets.size() <= 1) {
            return new RangeCursor(call, plan.spans().stored(), plan.filter(), plan.reversed(), limit, 1);
        }
        Map<ByteString, Cursor<StoredRow>> cursors = new LinkedHashMap<>();
        buckets.forEach((salt, ranges) -> cursors.put(
                salt,
                new RangeCursor(
                        call,
                        Lists.transform(ranges, range -> range.under(salt)),
                        plan.filter(),
                        plan.reversed(),
                        limit,
                        buckets.size())));
        return new MergeCursor(cursors, plan.reversed());
    }

    @Override
    public CompletableFuture<List<R>> next() {
        List<R> results = new ArrayList<>();
        return Futures.repeat(() -> wanted == 0 || failure != null
                        ? completedFuture(false)
                        : rows.next().thenApply(batch -> {
                            match(batch, results);
                            return results.isEmpty() && !batch.isEmpty();
                        }))
                .thenApply(done -> {
                    if (results.isEmpty() && failure != null) {
                        throw failure;
                    }
                    entity.meters().rows(EntityMeters.Direction.READ, results.size());
                    return results;
                });
    }

    /** A row that cannot be read fails the stream only once the results before it have been taken. */
    private void match(List<StoredRow> batch, List<R> results) {
        KeyLayout key = entity.model().key();
        try {
            for (int i = 0; i < batch.size() && wanted > 0; i++) {
                Object id = key.decode(batch.get(i).key());
                StoredRow row = id == null ? null : entity.reader().visible(batch.get(i));
                if (id != null && row != null) {
                    Candidate candidate = new Candidate(id, row);
                    if (plan.condition().test().test(candidate)) {
                        results.add(plan.mapper().apply(candidate));
                        wanted--;
                    }
                }
            }
        } catch (RuntimeException e) {
            failure = e;
        }
    }
}
