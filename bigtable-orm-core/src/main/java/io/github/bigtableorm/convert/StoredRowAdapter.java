package io.github.bigtableorm.convert;

import static java.util.Objects.requireNonNull;

import com.google.cloud.bigtable.data.v2.models.RowAdapter;
import com.google.protobuf.ByteString;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Has the client assemble {@link StoredRow}s. It runs on gRPC threads, where an exception would end the stream, so it
 * only files bytes away.
 */
public final class StoredRowAdapter implements RowAdapter<StoredRow> {

    /** With more foreign cells than this in a row, naming each column costs less than fetching what lies between. */
    private static final int MAX_DROPPED_CELLS = 16;

    private static final int MAX_DROPPED_BYTES = 4096;

    private final RowShape shape;
    private final ReadFilters filters;

    public StoredRowAdapter(RowShape shape, ReadFilters filters) {
        this.shape = shape;
        this.filters = filters;
    }

    @Override
    public RowBuilder<StoredRow> createRowBuilder() {
        return new Builder();
    }

    @Override
    public boolean isScanMarkerRow(StoredRow row) {
        return row.isScanMarker();
    }

    @Override
    public ByteString getKey(StoredRow row) {
        return row.key();
    }

    private final class Builder implements RowBuilder<StoredRow> {

        private @Nullable StoredRow row;
        private String family = "";
        private ByteString qualifier = ByteString.EMPTY;
        private ByteString value = ByteString.EMPTY;
        private long micros;
        private int droppedCells;
        private long droppedBytes;

        @Override
        public void startRow(ByteString key) {
            row = new StoredRow(shape, key);
        }

        @Override
        public void startCell(String family, ByteString qualifier, long micros, List<String> labels, long size) {
            this.family = family;
            this.qualifier = qualifier;
            this.micros = micros;
            this.value = ByteString.EMPTY;
        }

        @Override
        public void cellValue(ByteString piece) {
            value = value.isEmpty() ? piece : value.concat(piece);
        }

        @Override
        public void finishCell() {
            if (!requireNonNull(row).add(family, qualifier, micros, value)) {
                droppedCells++;
                droppedBytes += value.size();
            }
        }

        @Override
        public StoredRow finishRow() {
            if (droppedCells > MAX_DROPPED_CELLS || droppedBytes > MAX_DROPPED_BYTES) {
                filters.nameEachColumn();
            }
            return requireNonNull(row);
        }

        @Override
        public void reset() {
            row = null;
            value = ByteString.EMPTY;
            droppedCells = 0;
            droppedBytes = 0;
        }

        @Override
        public StoredRow createScanMarkerRow(ByteString key) {
            return StoredRow.scanMarker(shape, key);
        }
    }
}
