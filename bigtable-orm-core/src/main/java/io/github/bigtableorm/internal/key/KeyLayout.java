package io.github.bigtableorm.internal.key;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.bytes.ByteRange;
import io.github.bigtableorm.internal.key.Framing.Edge;
import io.github.bigtableorm.key.Composite;
import io.github.bigtableorm.key.KeyRange;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.data.domain.Range;
import org.springframework.data.domain.Range.Bound;
import org.springframework.util.ClassUtils;

/** The stored form of one type of key, for rows or for the qualifiers of dynamic columns. Immutable. */
public final class KeyLayout {

    public static final KeyLayout COMPOSITE = new KeyLayout(
            "Composite", Composite.class, List.of(), KeyShape.COMPOSITE, CompositeFraming.OPEN, Salt.NONE);

    private final String description;
    private final Class<?> type;
    private final List<Part> parts;
    private final KeyShape shape;
    private final Framing framing;
    private final Salt salt;
    private final boolean truncates;

    KeyLayout(String description, Class<?> type, List<Part> parts, KeyShape shape, Framing framing, Salt salt) {
        this.description = description;
        this.type = ClassUtils.resolvePrimitiveIfNecessary(type);
        this.parts = List.copyOf(parts);
        this.shape = shape;
        this.framing = framing;
        this.salt = salt;
        this.truncates = parts.stream().anyMatch(part -> part.format.truncates());
    }

    public Class<?> type() {
        return type;
    }

    /** The named parts, in key order. A {@link Composite} has none. */
    public List<Part> parts() {
        return parts;
    }

    /** Whether the key is its one part, rather than a record or Composite that holds parts. */
    public boolean isScalar() {
        return shape == KeyShape.SCALAR;
    }

    public boolean isSalted() {
        return salt.prefixes().size() > 1;
    }

    /** Whether a key can be read back from its bytes. If not, rows can only be reached by id. */
    public boolean isParseable() {
        return parts.stream().allMatch(part -> part.format.decoder() != null);
    }

    /** The values of a key's parts, in key order. */
    public List<Object> valuesOf(Object id) {
        return Arrays.asList(shape.split(id));
    }

    /** The key as it reads back: of the declared type, and truncated to any declared precision. */
    public Object normalize(Object id) {
        Object typed = type.isInstance(id) ? id : ValueOrder.coerce(id, type, "The key");
        if (!truncates) {
            return typed;
        }
        Object[] values = shape.split(typed);
        Object[] stored = values.clone();
        Arrays.setAll(stored, i -> part(i).format.truncates() ? part(i).decode(part(i).encode(values[i])) : values[i]);
        return Arrays.equals(values, stored) ? typed : shape.build(stored);
    }

    /** The bytes of a {@link #normalize normalized} key. Refuses one that would not read back the same. */
    public ByteString encode(Object id) {
        Object[] values = shape.split(id);
        byte[][] fields = new byte[values.length][];
        for (int i = 0; i < values.length; i++) {
            fields[i] = part(i).encode(values[i]);
        }
        ByteString key = framing.join(fields);
        return isSalted() ? salt.prefixFor(values, fields).concat(key) : key;
    }

    /** The key that has exactly these bytes, or null if there is none. */
    public @Nullable Object decode(ByteString key) {
        ByteString prefix = salt.prefixOf(key);
        byte[][] fields = prefix == null ? null : framing.split(key.substring(prefix.size()));
        if (fields == null) {
            return null;
        }
        Object[] values = new Object[fields.length];
        for (int i = 0; i < fields.length; i++) {
            Object value = part(i).decode(fields[i]);
            if (value == null) {
                return null;
            }
            values[i] = value;
        }
        if (isSalted() && !salt.prefixFor(values, fields).equals(prefix)) {
            return null;
        }
        try {
            Object id = shape.build(values);
            // A constructor that tidies its arguments gives a key that belongs to another row.
            return isScalar() || Arrays.deepEquals(shape.split(id), values) ? id : null;
        } catch (IllegalArgumentException refusedByConstructor) {
            return null;
        }
    }

    /** A stored key without its salt, which is what rows are ordered by. */
    public ByteString unsalted(ByteString key) {
        return key.substring(requireNonNull(salt.prefixOf(key)).size());
    }

    /** Whether a key of this layout can have the same bytes as one of the other. May say so when none can. */
    public boolean overlaps(KeyLayout other) {
        return pattern().intersects(other.pattern());
    }

    private static boolean boundsNextPart(KeyRange range) {
        return range.getStartingText() != null || !range.getBounds().equals(Range.unbounded());
    }

    private KeyPattern pattern() {
        KeyPattern pattern = new KeyPattern();
        if (isSalted()) {
            int length = salt.prefixes().get(0).size();
            boolean sameLength = salt.prefixes().stream().allMatch(prefix -> prefix.size() == length);
            pattern.run(
                    KeyPattern.bytesOf(ByteString.copyFrom(salt.prefixes()).toStringUtf8()), sameLength ? length : 0);
        }
        framing.describe(pattern);
        return pattern;
    }

    /** Byte ranges that hold every key of the range, and as few others as the formats allow. */
    public KeySpans spans(KeyRange range) {
        requireParts(range);
        Object[] values = new Object[range.getPrefix().size()];
        byte[][] leading = new byte[values.length][];
        for (int i = 0; i < values.length; i++) {
            values[i] = part(i).coerce(range.getPrefix().get(i));
            byte[] field = part(i).tryEncode(values[i]);
            if (field == null) {
                return KeySpans.NONE;
            }
            leading[i] = field;
        }
        List<ByteRange> ranges = boundsNextPart(range) ? nextPart(leading, range) : List.of(framing.under(leading));
        KeySpans spans = isSalted() && values.length >= salt.parts()
                ? KeySpans.under(salt.prefixFor(values, leading), ranges)
                : KeySpans.underAll(salt.prefixes(), ranges);
        return spans.within(wholeKeys(range));
    }

    private void requireParts(KeyRange range) {
        int needed = range.getPrefix().size() + (boundsNextPart(range) ? 1 : 0);
        if (type != Composite.class && needed > parts.size()) {
            throw new InvalidDataAccessApiUsageException(
                    "The range constrains %d parts, but the key %s has only %d.".formatted(needed, this, parts.size()));
        }
    }

    private List<ByteRange> nextPart(byte[][] leading, KeyRange range) {
        Part part = part(leading.length);
        Edge lower = edge(part, range.getBounds().getLowerBound(), false);
        Edge upper = edge(part, range.getBounds().getUpperBound(), true);
        List<ByteRange> ranges = switch (part.format.order()) {
            case ASCENDING -> framing.between(leading, lower, upper);
            case DESCENDING -> framing.between(leading, upper, lower);
            case TWOS_COMPLEMENT -> acrossZero(leading, part, lower, upper);
            case NONE -> List.of(framing.under(leading));
        };
        if (range.getStartingText() == null) {
            return ranges;
        }
        byte[] start = (type == Composite.class ? Part.TAGGED : Part.TEXT).tryEncode(range.getStartingText());
        return start == null || !part.servesTextPrefixes()
                ? ranges
                : ByteRange.intersect(ByteRange.union(ranges), List.of(framing.startingWith(leading, start)));
    }

    /** Null for no bound, and for one that the format cannot hold: the range is then wider, never narrower. */
    private static @Nullable Edge edge(Part part, Bound<Object> bound, boolean upper) {
        Object value = bound.getValue().orElse(null);
        byte[] bytes = value == null ? null : part.tryEncode(value);
        if (value == null || bytes == null) {
            return null;
        }
        boolean truncated = part.format.truncates() && !value.equals(part.decode(bytes));
        return new Edge(bytes, truncated ? upper : bound.isInclusive());
    }

    private List<ByteRange> acrossZero(byte[][] leading, Part part, @Nullable Edge lower, @Nullable Edge upper) {
        long max = NumberFormats.max(NumberFormats.sizeOf(part.type()));
        Edge from = lower != null ? lower : new Edge(part.encode(~max), true);
        Edge to = upper != null ? upper : new Edge(part.encode(max), true);
        byte[] highest = part.encode(max);
        boolean crosses =
                Arrays.compareUnsigned(from.bytes(), highest) > 0 && Arrays.compareUnsigned(to.bytes(), highest) <= 0;
        return crosses
                ? List.of(
                        framing.between(leading, from, null).get(0),
                        framing.between(leading, null, to).get(0))
                : framing.between(leading, from, to);
    }

    private ByteRange wholeKeys(KeyRange range) {
        Bound<Object> lower = range.getKeys().getLowerBound();
        Bound<Object> upper = range.getKeys().getUpperBound();
        return lower.getValue()
                .map(id -> place(id).andAbove(lower.isInclusive()))
                .orElse(ByteRange.ALL)
                .intersect(upper.getValue()
                        .map(id -> place(id).andBelow(upper.isInclusive()))
                        .orElse(ByteRange.ALL));
    }

    private ByteRange place(Object id) {
        return ByteRange.only(unsalted(encode(normalize(id))));
    }

    /** The exact test of whether a key lies in a range. */
    public Predicate<Object> matcher(KeyRange range) {
        requireParts(range);
        ByteRange keys = wholeKeys(range);
        Predicate<Object> byParts = partMatcher(range);
        return keys.equals(ByteRange.ALL) ? byParts : byParts.and(id -> keys.contains(unsalted(encode(id))));
    }

    private Predicate<Object> partMatcher(KeyRange range) {
        int count = range.getPrefix().size();
        List<Object> leading = IntStream.range(0, count)
                .mapToObj(i -> part(i).coerce(range.getPrefix().get(i)))
                .toList();
        if (!boundsNextPart(range)) {
            return count == 0 ? id -> true : id -> startsWith(shape.split(id), leading);
        }
        Part part = part(count);
        Range<Object> bounds = range.getBounds().map(part::coerce);
        String text = range.getStartingText();
        return id -> {
            Object[] values = shape.split(id);
            return values.length > count
                    && startsWith(values, leading)
                    && bounds.contains(values[count], part.comparator())
                    && (text == null || (values[count] instanceof String next && next.startsWith(text)));
        };
    }

    private boolean startsWith(Object[] values, List<Object> leading) {
        for (int i = 0; i < leading.size(); i++) {
            boolean same = i < values.length
                    && (type == Composite.class
                            ? Part.TAGGED.comparator().compare(values[i], leading.get(i)) == 0
                            : Objects.deepEquals(values[i], leading.get(i)));
            if (!same) {
                return false;
            }
        }
        return true;
    }

    private Part part(int index) {
        return type == Composite.class ? Part.TAGGED : parts.get(index);
    }

    @Override
    public String toString() {
        return description + (isSalted() ? " in " + salt.prefixes().size() + " buckets" : "");
    }
}
