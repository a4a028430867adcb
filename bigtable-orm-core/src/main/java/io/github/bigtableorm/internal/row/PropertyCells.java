package io.github.bigtableorm.internal.row;

import com.google.bigtable.v2.Mutation;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import io.github.bigtableorm.internal.model.Slot;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values of an entity's plain properties, which are most of most writes. */
final class PropertyCells {

    /** A larger value is not worth copying. */
    private static final int MAX_PACKED_BYTES = 256;

    private final LaterCellDeletes deletes;
    private final Slot[] slots;
    private final @Nullable ByteString[] values;
    private int count;
    private byte[] packed = {};
    private int[] ends = {};

    PropertyCells(LaterCellDeletes deletes, int capacity) {
        this.deletes = deletes;
        this.slots = new Slot[capacity];
        this.values = new ByteString[capacity];
    }

    void add(Slot slot, ByteString value) {
        slots[count] = slot;
        values[count++] = value;
    }

    /** Puts the small values end to end. A bulk save holds many rows, and each object is work for the collector. */
    void pack() {
        ends = new int[count + 1];
        for (int i = 0; i < count; i++) {
            int size = value(i).size();
            ends[i + 1] = ends[i] + (size <= MAX_PACKED_BYTES ? size : 0);
        }
        packed = new byte[ends[count]];
        for (int i = 0; i < count; i++) {
            if (value(i).size() <= MAX_PACKED_BYTES) {
                value(i).copyTo(packed, ends[i]);
                values[i] = null;
            }
        }
    }

    private ByteString value(int i) {
        ByteString value = values[i];
        return value != null ? value : UnsafeByteOperations.unsafeWrap(packed, ends[i], ends[i + 1] - ends[i]);
    }

    @Nullable
    Cell first(long millis) {
        return count == 0 ? null : cell(0, millis);
    }

    Stream<Cell> cells(long millis) {
        return IntStream.range(0, count).mapToObj(i -> cell(i, millis));
    }

    private Cell cell(int i, long millis) {
        return new Cell(slots[i].column(), millis * 1000, value(i));
    }

    void addTo(List<Mutation> mutations, long millis, boolean deletesLater) {
        for (int i = 0; i < count; i++) {
            mutations.add(Mutations.set(slots[i].column(), millis * 1000, value(i)));
            if (deletesLater) {
                mutations.add(deletes.of(slots[i], millis));
            }
        }
    }
}
