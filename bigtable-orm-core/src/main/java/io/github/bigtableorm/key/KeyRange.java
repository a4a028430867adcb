package io.github.bigtableorm.key;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.Range;
import org.springframework.data.domain.Range.Bound;
import org.springframework.util.Assert;

/**
 * A run of row keys, or of the keys of a map of dynamic columns, given by values rather than bytes: some leading parts
 * that are fixed, and then bounds on the part after them.
 *
 * <pre>{@code
 * KeyRange.prefix("smith").startingWith("b").limit(10)
 * KeyRange.prefix("device-7").from(monday).before(friday).reversed()
 * }</pre>
 *
 * Bounds on a part compare values, so they mean the same whether it is stored ascending or descending. Instances are
 * immutable.
 */
public final class KeyRange {

    private static final KeyRange ALL = prefix();

    private final List<Object> leading;
    private final @Nullable String text;
    private final Range<Object> next;
    private final Range<Object> keys;
    private final boolean reversed;
    private final Limit limit;

    private KeyRange(
            List<Object> leading,
            @Nullable String text,
            Range<Object> next,
            Range<Object> keys,
            boolean reversed,
            Limit limit) {
        this.leading = leading;
        this.text = text;
        this.next = next;
        this.keys = keys;
        this.reversed = reversed;
        this.limit = limit;
    }

    public static KeyRange all() {
        return ALL;
    }

    /** The keys whose leading parts equal the given values. Parts match whole: "phone" is no prefix of "phone001". */
    public static KeyRange prefix(Object... leadingParts) {
        Assert.noNullElements(leadingParts, "Key parts must not be null");
        return new KeyRange(
                List.of(leadingParts), null, Range.unbounded(), Range.unbounded(), false, Limit.unlimited());
    }

    /** The keys between two whole keys, in row-key order. Each end may be inclusive, exclusive or unbounded. */
    @SuppressWarnings("unchecked")
    public static KeyRange keys(Range<?> keys) {
        return new KeyRange(List.of(), null, Range.unbounded(), (Range<Object>) keys, false, Limit.unlimited());
    }

    /** The next part is text that starts with the given text. */
    public KeyRange startingWith(String text) {
        return new KeyRange(leading, requireNonNull(text, "text"), next, keys, reversed, limit);
    }

    /** The next part is at least the given value. */
    public KeyRange from(Object value) {
        return next(Bound.inclusive(value), next.getUpperBound());
    }

    /** The next part is greater than the given value. */
    public KeyRange after(Object value) {
        return next(Bound.exclusive(value), next.getUpperBound());
    }

    /** The next part is at most the given value. */
    public KeyRange to(Object value) {
        return next(next.getLowerBound(), Bound.inclusive(value));
    }

    /** The next part is less than the given value. */
    public KeyRange before(Object value) {
        return next(next.getLowerBound(), Bound.exclusive(value));
    }

    /** The next part lies between the given values, both included. */
    public KeyRange between(Object from, Object to) {
        return from(from).to(to);
    }

    /** The next part lies in the given range, each end of which may be inclusive, exclusive or unbounded. */
    @SuppressWarnings("unchecked")
    public KeyRange within(Range<?> values) {
        return new KeyRange(leading, text, (Range<Object>) values, keys, reversed, limit);
    }

    private KeyRange next(Bound<Object> lower, Bound<Object> upper) {
        return within(Range.of(lower, upper));
    }

    /** The same keys, read in the opposite order. */
    public KeyRange reversed() {
        return new KeyRange(leading, text, next, keys, !reversed, limit);
    }

    /** Only the first so many, in the order of reading. */
    public KeyRange limit(int max) {
        Assert.isTrue(max >= 0, "A limit must not be negative");
        return new KeyRange(leading, text, next, keys, reversed, Limit.of(max));
    }

    /** How many leading parts are fixed. */
    public int fixedParts() {
        return leading.size();
    }

    /** The values of the leading parts that are fixed. */
    public List<Object> getPrefix() {
        return leading;
    }

    /** The text that the next part starts with, if that was given. */
    public @Nullable String getStartingText() {
        return text;
    }

    /** The bounds on the next part. */
    public Range<Object> getBounds() {
        return next;
    }

    /** The bounds on whole keys. */
    public Range<Object> getKeys() {
        return keys;
    }

    public boolean isReversed() {
        return reversed;
    }

    public Limit getLimit() {
        return limit;
    }

    @Override
    public String toString() {
        return "KeyRange[prefix=%s, startingWith=%s, next=%s, keys=%s, reversed=%s, limit=%s]"
                .formatted(leading, text, next, keys, reversed, limit);
    }
}
