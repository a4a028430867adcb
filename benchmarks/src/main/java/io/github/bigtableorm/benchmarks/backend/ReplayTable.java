package io.github.bigtableorm.benchmarks.backend;

import com.google.bigtable.v2.Mutation;
import com.google.bigtable.v2.ReadRowsResponse;
import com.google.bigtable.v2.ReadRowsResponse.CellChunk;
import com.google.bigtable.v2.RowRange;
import com.google.bigtable.v2.RowSet;
import com.google.common.collect.Iterables;
import com.google.protobuf.ByteString;
import com.google.protobuf.BytesValue;
import com.google.protobuf.StringValue;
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

    private static final Comparator<ByteString> BYTE_ORDER = ByteString.unsignedLexicographicalComparator();
    private static final long MICROS = 1_700_000_000_000_000L;

    private final NavigableMap<ByteString, ByteString> sorted = new ConcurrentSkipListMap<>(BYTE_ORDER);
    private final Map<ByteString, ByteString> byKey = new ConcurrentHashMap<>();

    /** Replaces a row with the cells that the mutations set. */
    void put(ByteString key, List<Mutation> mutations) {
        List<Mutation.SetCell> cells = mutations.stream()
                .filter(Mutation::hasSetCell)
                .map(Mutation::getSetCell)
                .sorted(Comparator.comparing(Mutation.SetCell::getFamilyName)
                        .thenComparing(Mutation.SetCell::getColumnQualifier, BYTE_ORDER))
                .toList();
        ReadRowsResponse.Builder response = ReadRowsResponse.newBuilder();
        for (int i = 0; i < cells.size(); i++) {
            Mutation.SetCell cell = cells.get(i);
            CellChunk.Builder chunk = CellChunk.newBuilder()
                    .setQualifier(BytesValue.of(cell.getColumnQualifier()))
                    .setTimestampMicros(MICROS)
                    .setValue(cell.getValue());
            // Like the service, name the row and the family only where they change.
            if (i == 0) {
                chunk.setRowKey(key);
            }
            if (i == 0 || !cell.getFamilyName().equals(cells.get(i - 1).getFamilyName())) {
                chunk.setFamilyName(StringValue.of(cell.getFamilyName()));
            }
            if (i == cells.size() - 1) {
                chunk.setCommitRow(true);
            }
            response.addChunks(chunk);
        }
        ByteString row = response.build().toByteString();
        sorted.put(key, row);
        byKey.put(key, row);
    }

    /** The rows of some keys, or else of disjoint ranges, in key order. */
    Iterable<ByteString> select(RowSet rows) {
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

    private Collection<ByteString> within(RowRange range) {
        NavigableMap<ByteString, ByteString> tail = sorted.tailMap(start(range), !range.hasStartKeyOpen());
        ByteString end = range.hasEndKeyClosed() ? range.getEndKeyClosed() : range.getEndKeyOpen();
        return (end.isEmpty() ? tail : tail.headMap(end, range.hasEndKeyClosed())).values();
    }

    private static ByteString start(RowRange range) {
        return range.hasStartKeyOpen() ? range.getStartKeyOpen() : range.getStartKeyClosed();
    }
}
