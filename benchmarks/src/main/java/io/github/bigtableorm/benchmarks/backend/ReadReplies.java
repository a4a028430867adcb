package io.github.bigtableorm.benchmarks.backend;

import static java.util.Objects.requireNonNull;

import com.google.bigtable.v2.ReadRowsRequest;
import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import com.google.protobuf.ByteString;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a read, tablet by tablet, each response with the time at which the model has it ready. */
final class ReadReplies extends AbstractIterator<Reply> {

    private static final int RESPONSE_BYTES = 64 * 1024;

    private final Tablets tablets;
    private final BitSet touched;
    private final PeekingIterator<ReplayTable.Row> rows;
    private long rowsAllowed;
    private int tablet = -1;
    private long nanos;

    ReadReplies(Tablets tablets, ReplayTable table, ReadRowsRequest request) {
        this.tablets = tablets;
        this.touched = tablets.touchedBy(request.getRows());
        this.rows = Iterators.peekingIterator(table.select(request.getRows()).iterator());
        this.rowsAllowed = request.getRowsLimit() == 0 ? Long.MAX_VALUE : request.getRowsLimit();
    }

    @Override
    protected @Nullable Reply computeNext() {
        if (!hasRowHere()) {
            int next = touched.nextSetBit(tablet + 1);
            if (next < 0 || rowsAllowed == 0) {
                return endOfData();
            }
            nanos += tablets.visitNanos(next, tablet < 0);
            tablet = next;
        }
        List<ByteString> response = new ArrayList<>();
        for (int size = 0; size < RESPONSE_BYTES && hasRowHere(); rowsAllowed--) {
            ByteString row = requireNonNull(rows.next()).response();
            response.add(row);
            size += row.size();
        }
        nanos += tablets.rowNanos(response.size());
        return new Reply(nanos, response.isEmpty() ? null : ByteString.copyFrom(response));
    }

    private boolean hasRowHere() {
        return rowsAllowed > 0
                && rows.hasNext()
                && tablets.indexOf(requireNonNull(rows.peek()).key()) == tablet;
    }
}
