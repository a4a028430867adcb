package io.github.bigtableorm.benchmarks.backend;

import com.google.bigtable.v2.Mutation;
import com.google.bigtable.v2.RowRange;
import com.google.bigtable.v2.RowSet;
import com.google.common.collect.Iterables;
import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.springframework.util.Assert;

/**
 * Rows, each kept as a serialised ReadRowsResponse. Protobuf messages laid end to end are one message, so a response
 * of many rows takes only copying.
 */
final class ReplayTable {

    static final Comparator<ByteString> BYTE_ORDER = ByteString.unsignedLexicographicalComparator();

    record Row(ByteString key, ByteString response) {}

    private final NavigableMap<ByteString, Row> sorted = new ConcurrentSkipListMap<>(BYTE_ORDER);
    private final Map<ByteString, Row> byKey = new ConcurrentHashMap<>();

    synchronized void apply(ByteString key, List<Mutation> mutations) throws InvalidProtocolBufferException {
        Row old = byKey.get(key);
        Row row = new Row(
                key,
                new RowCells(old == null ? ByteString.EMPTY : old.response)
                        .apply(mutations)
                        .toResponse(key));
        if (row.response.isEmpty()) {
            sorted.remove(key);
            byKey.remove(key);
        } else {
            sorted.put(key, row);
            byKey.put(key, row);
        }
    }

    /** The rows of some keys, or else of disjoint ranges, in key order. */
    Iterable<Row> select(RowSet rows) {
        if (rows.getRowKeysCount() > 0) {
            Assert.isTrue(rows.getRowRangesCount() == 0, "The replay server takes keys or ranges, not both");
            return rows.getRowKeysList().stream()
                    .sorted(BYTE_ORDER)
                    .distinct()
                    .map(byKey::get)
                    .filter(Objects::nonNull)
                    .toList();
        }
        return rows.getRowRangesCount() == 0
                ? sorted.values()
                : Iterables.concat(rows.getRowRangesList().stream()
                        .sorted(Comparator.comparing(ReplayTable::start, BYTE_ORDER))
                        .map(this::within)
                        .toList());
    }

    private Collection<Row> within(RowRange range) {
        NavigableMap<ByteString, Row> tail = sorted.tailMap(start(range), !range.hasStartKeyOpen());
        ByteString end = end(range);
        return (end.isEmpty() ? tail : tail.headMap(end, range.hasEndKeyClosed())).values();
    }

    static ByteString end(RowRange range) {
        return range.hasEndKeyClosed() ? range.getEndKeyClosed() : range.getEndKeyOpen();
    }

    static ByteString start(RowRange range) {
        return range.hasStartKeyOpen() ? range.getStartKeyOpen() : range.getStartKeyClosed();
    }
}
