package io.github.bigtableorm.internal.operation;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.common.collect.Lists;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.bytes.ByteRange;
import io.github.bigtableorm.internal.call.Call;
import io.github.bigtableorm.internal.call.Cursor;
import io.github.bigtableorm.internal.model.ServiceLimits;
import io.github.bigtableorm.internal.row.StoredRow;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The rows of sorted ranges, in order, over as many requests as it takes. A request is cut to the service's size limit
 * and, if the consumer wants only so many rows, to that number; should that not be enough, each next one is larger.
 */
final class RangeCursor implements Cursor<StoredRow> {

    private static final int REQUEST_BYTES = ServiceLimits.READ_REQUEST_BYTES - 2 * ServiceLimits.FILTER_BYTES;
    private static final int RANGE_FRAMING_BYTES = 12;
    private static final int MIN_REQUEST_BYTES = 16 << 10;
    private static final int PAGE_GROWTH = 4;

    private final Call call;
    private final Filter filter;
    private final boolean reversed;
    private final int streams;
    private final Iterator<ByteRange> unsent;
    private final Deque<ByteRange> unfinished = new ArrayDeque<>();
    private List<ByteRange> sent = List.of();
    private @Nullable Cursor<StoredRow> page;
    private long pageLimit;
    private long pageRows;
    private boolean closed;
    private ByteString lastKey = ByteString.EMPTY;

    /** A first limit of 0 reads everything. The streams are how many the call has open at once. */
    RangeCursor(Call call, List<ByteRange> ranges, Filter filter, boolean reversed, long firstLimit, int streams) {
        this.call = call;
        this.filter = filter;
        this.reversed = reversed;
        this.streams = streams;
        this.pageLimit = firstLimit;
        this.unsent = (reversed ? Lists.reverse(ranges) : ranges).iterator();
    }

    @Override
    public CompletableFuture<List<StoredRow>> next() {
        if (page == null) {
            sent = closed ? List.of() : takeRequest();
            if (sent.isEmpty()) {
                return completedFuture(List.of());
            }
            pageRows = 0;
            page = call.readRows(
                    call.table(), reversed ? Lists.reverse(sent) : sent, filter, reversed, pageLimit, streams);
        }
        return page.next().thenCompose(rows -> {
            if (!rows.isEmpty()) {
                pageRows += rows.size();
                lastKey = rows.get(rows.size() - 1).key();
                return completedFuture(rows);
            }
            if (pageLimit > 0 && pageRows >= pageLimit) {
                ByteRange rest = reversed
                        ? ByteRange.only(lastKey).andBelow(false)
                        : ByteRange.only(lastKey).andAbove(false);
                Lists.reverse(sent).forEach(range -> unfinished.addFirst(range.intersect(rest)));
                pageLimit *= PAGE_GROWTH;
            }
            page = null;
            return next();
        });
    }

    @Override
    public void close() {
        closed = true;
        if (page != null) {
            page.close();
        }
    }

    private List<ByteRange> takeRequest() {
        List<ByteRange> ranges = new ArrayList<>();
        int bytes = 0;
        // The streams of a call share one request's worth of memory.
        int maxBytes = Math.max(MIN_REQUEST_BYTES, REQUEST_BYTES / streams);
        while ((!unfinished.isEmpty() || unsent.hasNext()) && bytes < maxBytes) {
            ByteRange range = (unfinished.isEmpty() ? unsent.next() : unfinished.removeFirst())
                    .shortenedTo(ServiceLimits.KEY_BYTES);
            // No row has the empty key, and the service refuses to be asked for it.
            if (!range.isEmpty() && !(range.isSingle() && range.start().isEmpty())) {
                ranges.add(range);
                bytes += range.start().size() + range.end().size() + RANGE_FRAMING_BYTES;
            }
        }
        return ranges;
    }
}
