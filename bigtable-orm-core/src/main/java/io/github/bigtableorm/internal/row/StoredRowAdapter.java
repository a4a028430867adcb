package io.github.bigtableorm.internal.row;

import static java.util.Objects.requireNonNull;

import com.google.cloud.bigtable.data.v2.models.RowAdapter;
import com.google.cloud.bigtable.data.v2.models.RowAdapter.RowBuilder;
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

    private final String table;

    public StoredRowAdapter(String table, RowShape shape, ReadFilters filters) {
        this.table = table;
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

    /** Apart from the builder, which lives long: storing young objects in an old one is costly for the collector. */
    private static final class RowInProgress {
        final StoredRow row;
        String family = "";
        ByteString qualifier = ByteString.EMPTY;
        ByteString value = ByteString.EMPTY;
        long micros;
        int lastIndex = -1;
        int droppedCells;
        long droppedBytes;

        RowInProgress(StoredRow row) {
            this.row = row;
        }
    }

    private final class Builder implements RowBuilder<StoredRow> {

        private @Nullable RowInProgress progress;

        @Override
        public void startRow(ByteString key) {
            progress = new RowInProgress(new StoredRow(shape, table, key));
        }

        @Override
        public void startCell(String family, ByteString qualifier, long micros, List<String> labels, long size) {
            RowInProgress current = requireNonNull(progress);
            current.family = family;
            current.qualifier = qualifier;
            current.micros = micros;
            current.value = ByteString.EMPTY;
        }

        @Override
        public void cellValue(ByteString piece) {
            RowInProgress current = requireNonNull(progress);
            current.value = current.value.isEmpty() ? piece : current.value.concat(piece);
        }

        @Override
        public void finishCell() {
            RowInProgress current = requireNonNull(progress);
            current.lastIndex = shape.indexAfter(current.lastIndex, current.family, current.qualifier);
            if (!current.row.add(current.lastIndex, current.family, current.qualifier, current.micros, current.value)) {
                current.droppedCells++;
                current.droppedBytes += current.value.size();
            }
        }

        @Override
        public StoredRow finishRow() {
            RowInProgress current = requireNonNull(progress);
            if (current.droppedCells > MAX_DROPPED_CELLS || current.droppedBytes > MAX_DROPPED_BYTES) {
                filters.nameEachColumn();
            }
            return current.row;
        }

        @Override
        public void reset() {
            progress = null;
        }

        @Override
        public StoredRow createScanMarkerRow(ByteString key) {
            return StoredRow.scanMarker(shape, key);
        }
    }
}
