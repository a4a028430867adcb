package io.github.bigtableorm.benchmarks.backend;

import com.google.bigtable.v2.Mutation;
import com.google.bigtable.v2.ReadRowsResponse;
import com.google.bigtable.v2.ReadRowsResponse.CellChunk;
import com.google.bigtable.v2.TimestampRange;
import com.google.protobuf.ByteString;
import com.google.protobuf.BytesValue;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.StringValue;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A row of the replay server while it is written. A column has one cell, and all cells have the same old timestamp. */
final class RowCells {

    private static final long MICROS = 1_700_000_000_000_000L;
    private static final Comparator<Column> ORDER =
            Comparator.comparing(Column::family).thenComparing(Column::qualifier, ReplayTable.BYTE_ORDER);

    private record Column(String family, ByteString qualifier) {}

    private final Map<Column, ByteString> cells = new TreeMap<>(ORDER);

    RowCells(ByteString response) throws InvalidProtocolBufferException {
        String family = "";
        for (CellChunk chunk : ReadRowsResponse.parseFrom(response).getChunksList()) {
            family = chunk.hasFamilyName() ? chunk.getFamilyName().getValue() : family;
            cells.put(new Column(family, chunk.getQualifier().getValue()), chunk.getValue());
        }
    }

    /** Deletes go first, or one that is meant for older versions would take the new cell too. */
    RowCells apply(List<Mutation> mutations) {
        mutations.forEach(this::delete);
        mutations.stream()
                .filter(Mutation::hasSetCell)
                .map(Mutation::getSetCell)
                .forEach(set -> cells.put(new Column(set.getFamilyName(), set.getColumnQualifier()), set.getValue()));
        return this;
    }

    private void delete(Mutation mutation) {
        if (mutation.hasDeleteFromRow()) {
            cells.clear();
        } else if (mutation.hasDeleteFromFamily()) {
            String family = mutation.getDeleteFromFamily().getFamilyName();
            cells.keySet().removeIf(column -> column.family.equals(family));
        } else if (mutation.hasDeleteFromColumn()) {
            Mutation.DeleteFromColumn delete = mutation.getDeleteFromColumn();
            TimestampRange times = delete.getTimeRange();
            long end = times.getEndTimestampMicros();
            if (times.getStartTimestampMicros() <= MICROS && (end == 0 || MICROS < end)) {
                cells.remove(new Column(delete.getFamilyName(), delete.getColumnQualifier()));
            }
        }
    }

    /** A serialised ReadRowsResponse, which is empty if there are no cells. */
    ByteString toResponse(ByteString key) {
        ReadRowsResponse.Builder response = ReadRowsResponse.newBuilder();
        String family = "";
        for (Map.Entry<Column, ByteString> cell : cells.entrySet()) {
            Column column = cell.getKey();
            CellChunk.Builder chunk = CellChunk.newBuilder()
                    .setQualifier(BytesValue.of(column.qualifier))
                    .setTimestampMicros(MICROS)
                    .setValue(cell.getValue());
            // Like the service, name the row and the family only where they change.
            if (response.getChunksCount() == 0) {
                chunk.setRowKey(key);
            }
            if (!column.family.equals(family)) {
                family = column.family;
                chunk.setFamilyName(StringValue.of(family));
            }
            if (response.getChunksCount() == cells.size() - 1) {
                chunk.setCommitRow(true);
            }
            response.addChunks(chunk);
        }
        return response.build().toByteString();
    }
}
