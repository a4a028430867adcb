package io.github.bigtableorm.convert;

import com.google.bigtable.v2.Mutation;
import com.google.common.primitives.Bytes;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import io.github.bigtableorm.mapping.Slot;
import java.util.List;

/**
 * The small values of plain columns, end to end in one array. A bulk save holds all its rows until the last is encoded,
 * and as mutations they would be four objects a cell for the collector to copy.
 */
final class PackedCells {

    /** A larger value is not worth copying. */
    private static final int MAX_VALUE_BYTES = 256;

    /** What a cell's two mutations take in a request besides their family, qualifier and value, at most. */
    private static final int FRAMING_BYTES = 64;

    private final SharedMutations shared;
    private final Slot[] slots;
    private final int[] ends;
    private byte[] values;
    private int count;
    private int requestBytes;

    PackedCells(SharedMutations shared, int maxCells) {
        this.shared = shared;
        this.slots = new Slot[maxCells];
        this.ends = new int[maxCells + 1];
        this.values = new byte[16 * maxCells];
    }

    /** Returns false if the value is too large. */
    boolean add(Slot slot, ByteString value) {
        if (value.size() > MAX_VALUE_BYTES) {
            return false;
        }
        values = Bytes.ensureCapacity(values, ends[count] + value.size(), values.length);
        value.copyTo(values, ends[count]);
        slots[count] = slot;
        ends[count + 1] = ends[count] + value.size();
        count++;
        requestBytes += value.size()
                + 2 * (slot.family().length() + slot.column().qualifier().size())
                + FRAMING_BYTES;
        return true;
    }

    int mutationCount() {
        return 2 * count;
    }

    int requestBytes() {
        return requestBytes;
    }

    void addMutationsTo(List<Mutation> mutations) {
        long now = System.currentTimeMillis();
        for (int i = 0; i < count; i++) {
            shared.setPlain(
                    slots[i], UnsafeByteOperations.unsafeWrap(values, ends[i], ends[i + 1] - ends[i]), now, mutations);
        }
    }
}
