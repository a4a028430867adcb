package io.github.bigtableorm.internal.row;

import com.google.bigtable.v2.Mutation;
import com.google.bigtable.v2.TimestampRange;
import com.google.bigtable.v2.Value;
import com.google.common.primitives.Longs;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.model.ColumnId;

/** The mutations of the API, built directly so that unchanging ones can be made once and shared. */
public final class Mutations {

    public static final Mutation DELETE_ROW = Mutation.newBuilder()
            .setDeleteFromRow(Mutation.DeleteFromRow.getDefaultInstance())
            .build();

    private Mutations() {}

    public static Mutation set(ColumnId column, long micros, ByteString value) {
        return Mutation.newBuilder()
                .setSetCell(Mutation.SetCell.newBuilder()
                        .setFamilyName(column.family())
                        .setColumnQualifier(column.qualifier())
                        .setTimestampMicros(micros)
                        .setValue(value)
                        .build())
                .build();
    }

    public static Mutation delete(ColumnId column) {
        return delete(column, 0, 0);
    }

    /** Deletes the versions from a time up to but not including another. An end of 0 is no end. */
    public static Mutation delete(ColumnId column, long fromMicros, long toMicros) {
        Mutation.DeleteFromColumn.Builder delete = Mutation.DeleteFromColumn.newBuilder()
                .setFamilyName(column.family())
                .setColumnQualifier(column.qualifier());
        if (fromMicros != 0 || toMicros != 0) {
            delete.setTimeRange(TimestampRange.newBuilder()
                    .setStartTimestampMicros(fromMicros)
                    .setEndTimestampMicros(toMicros));
        }
        return Mutation.newBuilder().setDeleteFromColumn(delete).build();
    }

    /** Deletes the cells that are stamped later than a millisecond. */
    static Mutation deleteAfter(ColumnId column, long millis) {
        return delete(column, (millis + 1) * 1000, 0);
    }

    /** The cell that a set leaves, or that an addition leaves in an empty column. */
    public static Cell cellOf(Mutation mutation) {
        if (mutation.hasSetCell()) {
            Mutation.SetCell set = mutation.getSetCell();
            return new Cell(
                    new ColumnId(set.getFamilyName(), set.getColumnQualifier()),
                    set.getTimestampMicros(),
                    set.getValue());
        }
        Mutation.AddToCell add = mutation.getAddToCell();
        return new Cell(
                new ColumnId(add.getFamilyName(), add.getColumnQualifier().getRawValue()),
                add.getTimestamp().getRawTimestampMicros(),
                ByteString.copyFrom(Longs.toByteArray(add.getInput().getIntValue())));
    }

    public static Mutation deleteFamily(String family) {
        return Mutation.newBuilder()
                .setDeleteFromFamily(Mutation.DeleteFromFamily.newBuilder().setFamilyName(family))
                .build();
    }

    /** Adds to a cell of an aggregate sum family. */
    public static Mutation add(ColumnId column, long micros, long amount) {
        return Mutation.newBuilder()
                .setAddToCell(Mutation.AddToCell.newBuilder()
                        .setFamilyName(column.family())
                        .setColumnQualifier(Value.newBuilder().setRawValue(column.qualifier()))
                        .setTimestamp(Value.newBuilder().setRawTimestampMicros(micros))
                        .setInput(Value.newBuilder().setIntValue(amount)))
                .build();
    }
}
