package io.github.bigtableorm.convert;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.mapping.ColumnId;
import java.util.Comparator;

/** One stored value: its column, its timestamp in microseconds, and its bytes. */
public record Cell(ColumnId column, long micros, ByteString value) {

    static final Comparator<Cell> NEWEST_FIRST =
            Comparator.comparingLong(Cell::micros).reversed();
}
