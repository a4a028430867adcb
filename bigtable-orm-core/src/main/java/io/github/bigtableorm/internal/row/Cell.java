package io.github.bigtableorm.internal.row;

import com.google.cloud.bigtable.data.v2.models.Row;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.model.ColumnId;
import java.util.Comparator;
import java.util.List;

/** One stored value: its column, its timestamp in microseconds, and its bytes. */
public record Cell(ColumnId column, long micros, ByteString value) {

    public static final Comparator<Cell> NEWEST_FIRST =
            Comparator.comparingLong(Cell::micros).reversed();

    public static List<Cell> allOf(Row row) {
        return row.getCells().stream()
                .map(cell -> new Cell(
                        new ColumnId(cell.getFamily(), cell.getQualifier()), cell.getTimestamp(), cell.getValue()))
                .toList();
    }
}
