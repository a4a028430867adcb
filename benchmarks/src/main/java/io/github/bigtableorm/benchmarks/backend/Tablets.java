package io.github.bigtableorm.benchmarks.backend;

import static io.github.bigtableorm.benchmarks.backend.ReplayTable.BYTE_ORDER;

import com.google.bigtable.v2.RowRange;
import com.google.bigtable.v2.RowSet;
import com.google.bigtable.v2.SampleRowKeysResponse;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.benchmarks.baseline.OrderMapper;
import io.github.bigtableorm.benchmarks.model.Ids;
import java.time.Duration;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A model of what a request waits for on a table of many tablets, which share the keys of orders evenly. A request
 * visits each tablet that it touches once, in key order. Requests do not queue behind one another. The order of visits
 * is as Google documents it, but the delays are made up.
 */
public final class Tablets {

    static final Tablets ONE = new Tablets(1, Duration.ZERO, Duration.ZERO, Duration.ZERO);

    private static final long TABLET_BYTES = 512L << 20;

    private final List<ByteString> splits;
    private final Duration first;
    private final Duration further;
    private final Duration perRow;
    private final @Nullable Duration slow;

    Tablets(int count, Duration first, Duration further, Duration perRow) {
        this(
                IntStream.range(1, count)
                        .mapToObj(i -> keyOf(Ids.of((int) ((long) Ids.SPACE * i / count))))
                        .toList(),
                first,
                further,
                perRow,
                null);
    }

    private Tablets(
            List<ByteString> splits, Duration first, Duration further, Duration perRow, @Nullable Duration slow) {
        this.splits = splits;
        this.first = first;
        this.further = further;
        this.perRow = perRow;
        this.slow = slow;
    }

    /** A visit to the middle tablet takes this long, whether or not it is a request's first. */
    Tablets withSlowTablet(Duration visit) {
        return new Tablets(splits, first, further, perRow, visit);
    }

    static ByteString keyOf(String orderId) {
        return ByteString.copyFromUtf8(new OrderMapper().key(orderId));
    }

    public int count() {
        return splits.size() + 1;
    }

    public boolean isOnSlowTablet(String orderId) {
        return slow != null && indexOf(keyOf(orderId)) == count() / 2;
    }

    /** A split point is the first key of the tablet after it. */
    int indexOf(ByteString key) {
        int found = Collections.binarySearch(splits, key, BYTE_ORDER);
        return found >= 0 ? found + 1 : -found - 1;
    }

    /** The end of each tablet with the bytes before it. As on the service, the last key is empty. */
    List<SampleRowKeysResponse> samples() {
        return IntStream.range(0, count())
                .mapToObj(i -> SampleRowKeysResponse.newBuilder()
                        .setRowKey(i < splits.size() ? splits.get(i) : ByteString.EMPTY)
                        .setOffsetBytes((i + 1) * TABLET_BYTES)
                        .build())
                .toList();
    }

    /** The tablets that a read must ask, whether or not they have its rows. */
    BitSet touchedBy(RowSet rows) {
        BitSet touched = holding(rows.getRowKeysList());
        for (RowRange range : rows.getRowRangesList()) {
            ByteString end = ReplayTable.end(range);
            int last = end.isEmpty() ? splits.size() : indexOf(end);
            boolean stopsAtSplit = range.hasEndKeyOpen() && last > 0 && end.equals(splits.get(last - 1));
            touched.set(indexOf(ReplayTable.start(range)), stopsAtSplit ? last : last + 1);
        }
        if (touched.isEmpty()) {
            touched.set(0, count());
        }
        return touched;
    }

    private BitSet holding(List<ByteString> keys) {
        BitSet touched = new BitSet();
        keys.forEach(key -> touched.set(indexOf(key)));
        return touched;
    }

    long visitNanos(int tablet, boolean isFirst) {
        return (slow != null && tablet == count() / 2 ? slow : isFirst ? first : further).toNanos();
    }

    long rowNanos(int rows) {
        return rows * perRow.toNanos();
    }

    /** Until the last entry of a write is done. */
    long writeNanos(List<ByteString> keys) {
        // The plain replay server must cost the least, so it does not look at the keys.
        if (splits.isEmpty()) {
            return visitNanos(0, true) + rowNanos(keys.size());
        }
        BitSet touched = holding(keys);
        return rowNanos(keys.size())
                + touched.stream()
                        .mapToLong(tablet -> visitNanos(tablet, tablet == touched.nextSetBit(0)))
                        .sum();
    }
}
