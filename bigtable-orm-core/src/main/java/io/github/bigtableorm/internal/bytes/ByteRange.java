package io.github.bigtableorm.internal.bytes;

import com.google.protobuf.ByteString;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/**
 * The byte strings from {@code start} up to but not including {@code end}, in unsigned order. As in Bigtable's API,
 * an empty end means no end.
 */
public record ByteRange(ByteString start, ByteString end) {

    public static final ByteRange ALL = new ByteRange(ByteString.EMPTY, ByteString.EMPTY);

    private static final ByteString ZERO = ByteString.copyFrom(new byte[1]);
    private static final ByteRange NONE = new ByteRange(ZERO, ZERO);

    /** Unsigned order. ByteString's own comparator makes two iterators each time, which shows in merges and sorts. */
    public static int compare(ByteString left, ByteString right) {
        int common = Math.min(left.size(), right.size());
        for (int i = 0; i < common; i++) {
            int order = Byte.compareUnsigned(left.byteAt(i), right.byteAt(i));
            if (order != 0) {
                return order;
            }
        }
        return left.size() - right.size();
    }

    public static ByteRange only(ByteString value) {
        return new ByteRange(value, value.concat(ZERO));
    }

    public static ByteRange prefix(ByteString prefix) {
        int length = prefix.size();
        while (length > 0 && prefix.byteAt(length - 1) == (byte) 0xFF) {
            length--;
        }
        byte[] end = prefix.substring(0, length).toByteArray();
        if (length > 0) {
            end[length - 1]++;
        }
        return new ByteRange(prefix, ByteString.copyFrom(end));
    }

    /** Everything from this range's start on or, if it is not included, everything past its end. */
    public ByteRange andAbove(boolean included) {
        if (included) {
            return new ByteRange(start, ByteString.EMPTY);
        }
        return end.isEmpty() ? NONE : new ByteRange(end, ByteString.EMPTY);
    }

    /** Everything up to this range's end or, if it is not included, everything before its start. */
    public ByteRange andBelow(boolean included) {
        if (included) {
            return new ByteRange(ByteString.EMPTY, end);
        }
        return start.isEmpty() ? NONE : new ByteRange(ByteString.EMPTY, start);
    }

    public boolean isEmpty() {
        return !end.isEmpty() && compare(start, end) >= 0;
    }

    /** Whether {@code start} is the only member. */
    public boolean isSingle() {
        return end.size() == start.size() + 1 && end.byteAt(start.size()) == 0 && end.startsWith(start);
    }

    public boolean contains(ByteString value) {
        return compare(start, value) <= 0 && (end.isEmpty() || compare(value, end) < 0);
    }

    public ByteRange intersect(ByteRange other) {
        return new ByteRange(
                compare(start, other.start) >= 0 ? start : other.start, endsBefore(other) ? end : other.end);
    }

    /** This range with the given bytes put in front of every member. */
    public ByteRange under(ByteString prefix) {
        return new ByteRange(prefix.concat(start), end.isEmpty() ? prefix(prefix).end : prefix.concat(end));
    }

    /** A range with bounds of at most the given length that holds the same members of at most that length. */
    public ByteRange shortenedTo(int length) {
        if (start.size() > length) {
            return intersect(prefix(start.substring(0, length)).andAbove(false)).withEndShortenedTo(length);
        }
        return isSingle() ? this : withEndShortenedTo(length);
    }

    private ByteRange withEndShortenedTo(int length) {
        if (isEmpty()) {
            return NONE;
        }
        return end.size() <= length ? this : new ByteRange(start, prefix(end.substring(0, length)).end);
    }

    private boolean endsBefore(ByteRange other) {
        return !end.isEmpty() && (other.end.isEmpty() || compare(end, other.end) < 0);
    }

    /** The same members as sorted ranges that neither touch nor are empty. */
    public static List<ByteRange> union(Collection<ByteRange> ranges) {
        List<ByteRange> sorted = new ArrayList<>(ranges);
        sorted.removeIf(ByteRange::isEmpty);
        sorted.sort(Comparator.comparing(ByteRange::start, ByteRange::compare));
        List<ByteRange> merged = new ArrayList<>();
        for (ByteRange range : sorted) {
            ByteRange last = merged.isEmpty() ? null : merged.get(merged.size() - 1);
            if (last == null || (!last.end.isEmpty() && compare(last.end, range.start) < 0)) {
                merged.add(range);
            } else if (last.endsBefore(range)) {
                merged.set(merged.size() - 1, new ByteRange(last.start, range.end));
            }
        }
        return merged;
    }

    /** The common members of two results of {@link #union}. */
    public static List<ByteRange> intersect(List<ByteRange> left, List<ByteRange> right) {
        List<ByteRange> common = new ArrayList<>();
        for (int l = 0, r = 0; l < left.size() && r < right.size(); ) {
            ByteRange both = left.get(l).intersect(right.get(r));
            if (!both.isEmpty()) {
                common.add(both);
            }
            if (left.get(l).endsBefore(right.get(r))) {
                l++;
            } else {
                r++;
            }
        }
        return common;
    }

    /** All byte strings but the given one. */
    public static List<ByteRange> except(ByteString value) {
        return except(List.of(value));
    }

    /** All byte strings but the given ones. */
    public static List<ByteRange> except(Collection<ByteString> values) {
        List<ByteRange> gaps = new ArrayList<>();
        ByteRange rest = ALL;
        for (ByteRange taken : union(values.stream().map(ByteRange::only).toList())) {
            gaps.add(rest.intersect(taken.andBelow(false)));
            rest = taken.andAbove(false);
        }
        gaps.add(rest);
        return union(gaps);
    }

    @Override
    public String toString() {
        if (isSingle()) {
            return KeyText.quote(start);
        }
        return "[" + KeyText.quote(start) + ", " + (end.isEmpty() ? "end" : KeyText.quote(end)) + ")";
    }
}
