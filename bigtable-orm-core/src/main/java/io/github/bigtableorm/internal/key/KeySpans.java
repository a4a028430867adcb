package io.github.bigtableorm.internal.key;

import com.google.common.collect.Sets;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.bytes.ByteRange;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.springframework.dao.InvalidDataAccessApiUsageException;

/**
 * Where in a table a query must look: sorted ranges of unsalted keys for each salt prefix. An unsalted table has the
 * one empty prefix. Ranges that hold for every prefix are kept once.
 */
public final class KeySpans {

    /** No query is planned with more ranges, or more values. */
    public static final int MAX_RANGES = 1_000_000;

    static final KeySpans NONE = new KeySpans(List.of(), List.of(), Map.of());

    private final List<ByteString> salts;
    private final List<ByteRange> everywhere;
    private final Map<ByteString, List<ByteRange>> bySalt;

    private KeySpans(List<ByteString> salts, List<ByteRange> everywhere, Map<ByteString, List<ByteRange>> bySalt) {
        this.salts = salts;
        this.everywhere = everywhere;
        this.bySalt = bySalt;
    }

    static KeySpans underAll(List<ByteString> salts, List<ByteRange> ranges) {
        return new KeySpans(salts, ByteRange.union(ranges), Map.of());
    }

    static KeySpans under(ByteString salt, List<ByteRange> ranges) {
        return new KeySpans(List.of(), List.of(), Map.of(salt, ByteRange.union(ranges)));
    }

    public static KeySpans union(Collection<KeySpans> spans) {
        List<ByteString> salts = List.of();
        List<ByteRange> everywhere = new ArrayList<>();
        Map<ByteString, List<ByteRange>> bySalt = new HashMap<>();
        for (KeySpans each : spans) {
            salts = each.salts.isEmpty() ? salts : each.salts;
            everywhere.addAll(each.everywhere);
            each.bySalt.forEach((salt, ranges) ->
                    bySalt.computeIfAbsent(salt, key -> new ArrayList<>()).addAll(ranges));
        }
        bySalt.replaceAll((salt, ranges) -> ByteRange.union(ranges));
        return new KeySpans(salts, ByteRange.union(everywhere), bySalt);
    }

    public KeySpans intersect(KeySpans other) {
        Map<ByteString, List<ByteRange>> common = new HashMap<>();
        for (ByteString salt : Sets.union(bySalt.keySet(), other.bySalt.keySet())) {
            common.put(salt, ByteRange.intersect(rangesUnder(salt), other.rangesUnder(salt)));
        }
        return new KeySpans(salts, ByteRange.intersect(everywhere, other.everywhere), common);
    }

    /** The part of each bucket that lies in a range of unsalted keys. */
    public KeySpans within(ByteRange range) {
        return range.equals(ByteRange.ALL) ? this : intersect(underAll(salts, List.of(range)));
    }

    private List<ByteRange> rangesUnder(ByteString salt) {
        List<ByteRange> own = bySalt.getOrDefault(salt, List.of());
        if (own.isEmpty() || everywhere.isEmpty()) {
            return own.isEmpty() ? everywhere : own;
        }
        return ByteRange.union(Stream.concat(own.stream(), everywhere.stream()).toList());
    }

    /** The ranges of each prefix that has any, in order. */
    public Map<ByteString, List<ByteRange>> buckets() {
        Map<ByteString, List<ByteRange>> buckets = new TreeMap<>(ByteRange::compare);
        for (ByteString salt : everywhere.isEmpty() ? bySalt.keySet() : salts) {
            buckets.put(salt, rangesUnder(salt));
        }
        buckets.values().removeIf(List::isEmpty);
        return buckets;
    }

    /** The ranges as they are stored, salt included. */
    public List<ByteRange> stored() {
        Map<ByteString, List<ByteRange>> buckets = buckets();
        long count = buckets.values().stream().mapToLong(List::size).sum();
        if (count > MAX_RANGES) {
            throw new InvalidDataAccessApiUsageException(
                    "The query has %,d ranges over all salt buckets, but a parallel or explained one may have %,d. Split it, or read it in order."
                            .formatted(count, MAX_RANGES));
        }
        List<ByteRange> stored = new ArrayList<>();
        buckets.forEach((salt, ranges) -> ranges.forEach(range -> stored.add(range.under(salt))));
        return stored;
    }
}
