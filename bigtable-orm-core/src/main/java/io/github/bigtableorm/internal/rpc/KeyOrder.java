package io.github.bigtableorm.internal.rpc;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.bytes.ByteRange;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** Sorts by row key. Most of the time of a plain sort goes on fetching keys from memory, so it ranks by a number. */
final class KeyOrder {

    private KeyOrder() {}

    /**
     * An item with the eight bytes of its key that follow what all keys share.
     *
     * @param <I> the item
     */
    private record Ranked<I>(long head, ByteString key, I item) implements Comparable<Ranked<I>> {

        @Override
        public int compareTo(Ranked<I> other) {
            return head != other.head ? Long.compareUnsigned(head, other.head) : ByteRange.compare(key, other.key);
        }
    }

    static <I> List<I> sorted(Collection<I> items, Function<I, ByteString> keyOf) {
        List<ByteString> keys = items.stream().map(keyOf).toList();
        int shared = sharedLength(keys);
        List<Ranked<I>> ranked = new ArrayList<>(keys.size());
        for (I item : items) {
            ByteString key = keys.get(ranked.size());
            long head = 0;
            for (int i = shared; i < shared + Long.BYTES; i++) {
                head = head << 8 | (i < key.size() ? key.byteAt(i) & 0xFF : 0);
            }
            ranked.add(new Ranked<>(head, key, item));
        }
        Collections.sort(ranked);
        return ranked.stream().map(Ranked::item).toList();
    }

    private static int sharedLength(List<ByteString> keys) {
        int shared = keys.isEmpty() ? 0 : keys.get(0).size();
        for (ByteString key : keys) {
            int same = 0;
            while (same < Math.min(shared, key.size())
                    && key.byteAt(same) == keys.get(0).byteAt(same)) {
                same++;
            }
            shared = same;
        }
        return shared;
    }
}
