package io.github.bigtableorm.internal.key;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.bytes.ByteRange;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Where in a table a query must look: sorted ranges of unsalted keys for each salt prefix. An unsalted table has the
 * one empty prefix.
 */
public record KeySpans(Map<ByteString, List<ByteRange>> buckets) {

    public KeySpans {
        Map<ByteString, List<ByteRange>> normal = new TreeMap<>(ByteRange::compare);
        buckets.forEach((prefix, ranges) -> normal.put(prefix, ByteRange.union(ranges)));
        normal.values().removeIf(List::isEmpty);
        buckets = Collections.unmodifiableMap(normal);
    }

    public static KeySpans union(Collection<KeySpans> spans) {
        Map<ByteString, List<ByteRange>> all = new HashMap<>();
        for (KeySpans each : spans) {
            each.buckets.forEach((prefix, ranges) ->
                    all.computeIfAbsent(prefix, key -> new ArrayList<>()).addAll(ranges));
        }
        return new KeySpans(all);
    }

    public KeySpans intersect(KeySpans other) {
        return narrowed(prefix -> other.buckets.getOrDefault(prefix, List.of()));
    }

    /** The part of each bucket that lies in a range of unsalted keys. */
    public KeySpans within(ByteRange range) {
        return narrowed(prefix -> List.of(range));
    }

    private KeySpans narrowed(Function<ByteString, List<ByteRange>> limits) {
        Map<ByteString, List<ByteRange>> common = new HashMap<>();
        buckets.forEach((prefix, ranges) -> common.put(prefix, ByteRange.intersect(ranges, limits.apply(prefix))));
        return new KeySpans(common);
    }

    /** The ranges as they are stored, salt included. */
    public List<ByteRange> stored() {
        List<ByteRange> stored = new ArrayList<>();
        buckets.forEach((prefix, ranges) -> ranges.forEach(range -> stored.add(range.under(prefix))));
        return stored;
    }

    public boolean isEmpty() {
        return buckets.isEmpty();
    }
}
