package io.github.bigtableorm.internal.operation;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Iterables;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.bytes.ByteRange;
import io.github.bigtableorm.internal.call.Call;
import io.github.bigtableorm.internal.call.Cursor;
import io.github.bigtableorm.internal.row.StoredRow;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The rows of some ranges in no order, read in several parts at once, split at the service's sampled keys. */
final class ParallelCursor implements Cursor<StoredRow> {

    private final Iterator<Cursor<StoredRow>> unopened;
    private final Deque<Batch> arrived = new ArrayDeque<>();
    private CompletableFuture<Void> arrival = new CompletableFuture<>();
    private int reading;

    private record Batch(Cursor<StoredRow> part, CompletableFuture<List<StoredRow>> rows) {}

    private ParallelCursor(Iterator<Cursor<StoredRow>> parts, int streams) {
        this.unopened = parts;
        while (reading < streams && parts.hasNext()) {
            read(parts.next());
        }
    }

    static Cursor<StoredRow> over(Call call, List<ByteRange> ranges, Filter filter, int streams) {
        return Cursor.deferred(() -> call.sampleKeys(call.table()).thenApply(splits -> {
            List<Cursor<StoredRow>> parts = new ArrayList<>();
            ByteString start = ByteString.EMPTY;
            for (ByteString end : Iterables.concat(
                    ImmutableSortedSet.copyOf(ByteRange::compare, splits), List.of(ByteString.EMPTY))) {
                List<ByteRange> part = ByteRange.intersect(ranges, List.of(new ByteRange(start, end)));
                if (!part.isEmpty()) {
                    parts.add(new RangeCursor(call, part, filter, false, 0, streams));
                }
                start = end;
            }
            return new ParallelCursor(parts.iterator(), streams);
        }));
    }

    private void read(Cursor<StoredRow> part) {
        reading++;
        CompletableFuture<List<StoredRow>> rows = part.next();
        rows.whenComplete((batch, error) -> {
            arrived.add(new Batch(part, rows));
            arrival.complete(null);
        });
    }

    @Override
    public CompletableFuture<List<StoredRow>> next() {
        while (!arrived.isEmpty()) {
            Batch batch = arrived.removeFirst();
            reading--;
            if (batch.rows.isCompletedExceptionally()) {
                return batch.rows;
            } else if (!batch.rows.join().isEmpty()) {
                read(batch.part);
                return batch.rows;
            } else if (unopened.hasNext()) {
                read(unopened.next());
            }
        }
        if (reading == 0) {
            return completedFuture(List.of());
        }
        arrival = new CompletableFuture<>();
        return arrival.thenCompose(some -> next());
    }
}
