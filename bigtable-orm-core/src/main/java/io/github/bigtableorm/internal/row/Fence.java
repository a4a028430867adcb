package io.github.bigtableorm.internal.row;

import com.google.bigtable.v2.Mutation;
import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.model.ColumnId;
import io.github.bigtableorm.internal.model.Slot;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Shows that nobody has written to a property since a moment, where what was read of it is too much to compare in a guard.
 * It is a cell in the format column, at a random time in January 1970. It says version 1, which is what a row with no
 * other cell there has anyway.
 *
 * <p>That time is cut into bands. Every write clears the first, which stands for the whole entity, and those of the
 * properties that it writes. So a busy property does not keep a writer of another from ever finishing.
 */
public record Fence(ColumnId column, long micros) {

    private static final int BANDS = 16;
    private static final long BAND_MILLIS = 1 << 27;
    private static final long END_MICROS = startOf(BANDS);
    private static final ByteString FIRST_VERSION = ByteString.copyFromUtf8("1");

    /** Takes the property that it watches, or null for all. */
    public static Fence random(ColumnId format, @Nullable Slot watched) {
        return new Fence(
                format,
                startOf(watched == null ? 0 : bandOf(watched))
                        + 1000 * ThreadLocalRandom.current().nextLong(BAND_MILLIS));
    }

    private static long startOf(int band) {
        return 1000 * (1 + band * BAND_MILLIS);
    }

    /** Other releases must agree on it, so it depends on nothing but the column. */
    private static int bandOf(Slot slot) {
        return 1 + Math.floorMod((slot.family() + ":" + slot.qualifier().toStringUtf8()).hashCode(), BANDS - 1);
    }

    public static Mutation removeAll(ColumnId format) {
        return Mutations.delete(format, startOf(0), END_MICROS);
    }

    /** Removes those that may watch some properties. */
    public static List<Mutation> removeFor(ColumnId format, Collection<Slot> written) {
        return IntStream.concat(IntStream.of(0), written.stream().mapToInt(Fence::bandOf))
                .distinct()
                .mapToObj(band -> Mutations.delete(format, startOf(band), startOf(band + 1)))
                .toList();
    }

    public static boolean isOne(Cell cell, ColumnId format) {
        return cell.micros() < END_MICROS && cell.column().equals(format);
    }

    /** Whether it is in a band that every write of what a guard cannot compare clears. */
    public boolean covers(Guard guard) {
        long band = (micros - startOf(0)) / 1000 / BAND_MILLIS;
        Slot inexact = guard.onlyInexactProperty();
        return band == 0 || (inexact != null && band == bandOf(inexact));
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
