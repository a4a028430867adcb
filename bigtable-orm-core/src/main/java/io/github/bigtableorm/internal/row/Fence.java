package io.github.bigtableorm.internal.row;

import com.google.bigtable.v2.Mutation;
import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.model.ColumnId;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Shows that nobody has written to an entity since a moment, where what was read is too much to compare in a guard. It
 * is a cell in the format column, at a random time in January 1970, and every write removes all such cells. It says
 * version 1, which is what a row with no other cell there has anyway.
 */
public record Fence(ColumnId column, long micros) {

    private static final long FIRST_MICROS = 1000;
    private static final long END_MICROS = 1000L * Integer.MAX_VALUE;
    private static final ByteString FIRST_VERSION = ByteString.copyFromUtf8("1");

    public static Fence random(ColumnId format) {
        return new Fence(format, 1000L * ThreadLocalRandom.current().nextInt(1, Integer.MAX_VALUE));
    }

    public static Mutation removeAll(ColumnId format) {
        return Mutations.delete(format, FIRST_MICROS, END_MICROS);
    }

    public static boolean isOne(Cell cell, ColumnId format) {
        return cell.micros() < END_MICROS && cell.column().equals(format);
    }

    public Mutation raise() {
        return Mutations.set(column, micros, FIRST_VERSION);
    }

    public Mutation remove() {
        return Mutations.delete(column, micros, micros + 1000);
    }

    public Filter stands() {
        return CellFilters.chain(CellFilters.column(column), CellFilters.times(micros, micros + 1000));
    }
}
