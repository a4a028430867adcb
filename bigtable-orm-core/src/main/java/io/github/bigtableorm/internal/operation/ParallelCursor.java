package io.github.bigtableorm.internal.operation;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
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
import org.jspecify.annotations.Nullable;

/**
 * The rows of some ranges in no order, read in several parts at once, split at the service's sampled keys. If those are
 * slow to come it starts as one stream, and splits what is left of that when they do.
 */
final class ParallelCursor implements Cursor<StoredRow> {

    /** Starting over costs a request, so samples that come as quickly as that are waited for. */
    private static final long PATIENCE_MILLIS = 100;

    private final Call call;
    private final List<ByteRange> ranges;
    private final Filter filter;
    private final int streams;
    private final Deque<Cursor<StoredRow>> unopened = new ArrayDeque<>();
    private final Deque<Batch> arrived = new ArrayDeque<>();
    private CompletableFuture<Void> arrival = new CompletableFuture<>();
    private int reading;
    private boolean split;
    private @Nullable Cursor<StoredRow> whole;
    private ByteRange rest = ByteRange.ALL;

    private record Batch(Cursor<StoredRow> part, CompletableFuture<List<StoredRow>> rows) {}

    private ParallelCursor(Call call, List<ByteRange> ranges, Filter filter, int streams) {
        this.call = call;
        this.ranges = ranges;
        this.filter = filter;
        this.streams = streams;
    }

    static Cursor<StoredRow> over(Call call, List<ByteRange> ranges, Filter filter, int streams) {
        if (streams == 1) {
            return new RangeCursor(call, ranges, filter, false, 0, 1);
        }
        return Cursor.deferred(() -> {
            ParallelCursor cursor = new ParallelCursor(call, ranges, filter, streams);
            return CompletableFuture.anyOf(call.sampleKeys().thenAccept(cursor::splitAt), call.delay(PATIENCE_MILLIS))
                    .thenApply(either -> cursor.started());
        });
    }

    private Cursor<StoredRow> started() {
        if (!split) {
            whole = new RangeCursor(call, ranges, filter, false, 0, 1);
            read(whole);
        }
        return this;
    }

    /** Whatever the single stream has read and not handed out is dropped, and read again as a part. */
    private void splitAt(List<ByteString> splits) {
        Cursor<StoredRow> single = whole;
        if (splits.isEmpty() || (single != null && reading == 0)) {
            return;
        }
        split = true;
        if (single != null) {
            single.close();
            arrived.clear();
            reading = 0;
        }
        List<ByteRange> left = ByteRange.intersect(ranges, List.of(rest));
        List<ByteRange> parts = new ArrayList<>();
        ByteString start = ByteString.EMPTY;
        for (ByteString end :
                Iterables.concat(ImmutableSortedSet.copyOf(ByteRange::compare, splits), List.of(ByteString.EMPTY))) {
            parts.add(new ByteRange(start, end));
            start = end;
        }
        Iterator<ByteRange> pieces = ByteRange.intersect(left, parts).iterator();
        PeekingIterator<ByteRange> piece = Iterators.peekingIterator(pieces);
        for (ByteRange part : parts) {
            List<ByteRange> inPart = new ArrayList<>();
            while (piece.hasNext() && part.contains(requireNonNull(piece.peek()).start())) {
                inPart.add(piece.next());
            }
            if (!inPart.isEmpty()) {
                unopened.add(new RangeCursor(call, inPart, filter, false, 0, streams));
            }
        }
        while (reading < streams && !unopened.isEmpty()) {
            read(unopened.remove());
        }
        arrival.complete(null);
    }

    private void read(Cursor<StoredRow> part) {
        reading++;
        CompletableFuture<List<StoredRow>> rows = part.next();
        rows.whenComplete((batch, error) -> {
            if (!split || !part.equals(whole)) {
                arrived.add(new Batch(part, rows));
                arrival.complete(null);
            }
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
                rest = ByteRange.only(requireNonNull(Iterables.getLast(batch.rows.join()))
                                .key())
                        .andAbove(false);
                read(batch.part);
                return batch.rows;
            } else if (!unopened.isEmpty()) {
                read(unopened.remove());
            }
        }
        if (reading == 0) {
            return completedFuture(List.of());
        }
        arrival = new CompletableFuture<>();
        return arrival.thenCompose(some -> next());
    }
}
