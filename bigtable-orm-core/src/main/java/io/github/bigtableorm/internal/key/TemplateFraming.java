package io.github.bigtableorm.internal.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ObjectArrays;
import com.google.common.primitives.Bytes;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import io.github.bigtableorm.internal.bytes.ByteRange;
import io.github.bigtableorm.internal.bytes.KeyText;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.util.Assert;

/**
 * Fields between constants. The last free-text field is the pivot: those before it are read from the left and those
 * after it from the right, so that it may hold anything, constants included.
 */
final class TemplateFraming implements Framing {

    /** An upper bound is cut to this length, which caps the number of ranges that it needs. */
    private static final int MAX_BOUND = 64;

    private static final ZonedDateTime SAMPLE = Instant.EPOCH.atZone(ZoneOffset.UTC);
    private static final List<Object> SAMPLE_TIMES = List.of(
            SAMPLE,
            SAMPLE.toInstant(),
            SAMPLE.toOffsetDateTime(),
            SAMPLE.toLocalDateTime(),
            SAMPLE.toLocalDate(),
            SAMPLE.toLocalTime(),
            YearMonth.from(SAMPLE));

    private final List<Part> parts;
    private final byte[][] constants;
    private final int[] widths;
    private final int pivot;
    private final boolean canBeAmbiguous;

    TemplateFraming(List<String> constants, List<Part> parts) {
        this.parts = parts;
        this.constants = constants.stream().map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
        this.widths = parts.stream().mapToInt(part -> part.format.width()).toArray();
        this.pivot = IntStream.range(0, parts.size())
                .boxed()
                .max(Comparator.comparing((Integer i) -> parts.get(i).format.isFreeText())
                        .thenComparing(i -> widths[i] == 0)
                        .thenComparing(i -> i))
                .orElse(-1);
        this.canBeAmbiguous = Arrays.stream(widths).filter(width -> width == 0).count() > 1;
        for (int i = 0; i < parts.size(); i++) {
            Assert.isTrue(
                    i == pivot || widths[i] > 0 || delimiterOf(i).length > 0,
                    "nothing shows where part '" + parts.get(i).name() + "' ends and its neighbour begins. Put a"
                            + " constant between them, or give it a width.");
            if (i != pivot && widths[i] == 0) {
                refuseDelimiterWithin(parts.get(i), new String(delimiterOf(i), UTF_8));
            }
        }
    }

    /** The constant that ends a part on its way to the pivot. */
    private byte[] delimiterOf(int part) {
        return constants[part < pivot ? part + 1 : part];
    }

    /** A time's text has its own separators, so with one of those as delimiter no key would ever parse. */
    private static void refuseDelimiterWithin(Part part, String delimiter) {
        byte[] text = SAMPLE_TIMES.stream()
                .filter(part.type()::isInstance)
                .findFirst()
                .map(part::tryEncode)
                .orElse(null);
        Assert.isTrue(
                text == null || !new String(text, UTF_8).contains(delimiter),
                () ->
                        "the text of part '%s' holds its delimiter \"%s\". Give it a width or a pattern, or join it and its neighbour in one String part."
                                .formatted(part.name(), delimiter));
    }

    @Override
    public ByteString join(byte[][] fields) {
        ByteString key = concat(fields, constants[fields.length]);
        if (canBeAmbiguous) {
            byte[][] parsed = split(key);
            for (int i = 0; i < fields.length; i++) {
                if (i != pivot && widths[i] == 0 && (parsed == null || !Arrays.equals(parsed[i], fields[i]))) {
                    throw new InvalidDataAccessApiUsageException(
                            ("Key part '%s' cannot hold %s: the key %s would read back as other parts, so two keys"
                                            + " could share a row. Keep %s out of the value, or use @CompositeKey,"
                                            + " which allows any value.")
                                    .formatted(
                                            parts.get(i).name(),
                                            KeyText.quote(ByteString.copyFrom(fields[i])),
                                            KeyText.quote(key),
                                            KeyText.quote(ByteString.copyFrom(delimiterOf(i)))));
                }
            }
        }
        return key;
    }

    /** Each field after its constant, and then the tail. */
    private ByteString concat(byte[][] fields, byte[] tail) {
        byte[][] pieces = new byte[2 * fields.length + 1][];
        for (int i = 0; i < fields.length; i++) {
            pieces[2 * i] = constants[i];
            pieces[2 * i + 1] = fields[i];
        }
        pieces[pieces.length - 1] = tail;
        return UnsafeByteOperations.unsafeWrap(Bytes.concat(pieces));
    }

    @Override
    public byte @Nullable [][] split(ByteString stored) {
        byte[] key = stored.toByteArray();
        byte[][] fields = new byte[widths.length][];
        if (pivot < 0) {
            return Arrays.equals(key, constants[0]) ? fields : null;
        }
        int from = constants[0].length;
        int to = key.length - constants[widths.length].length;
        if (!occursAt(key, constants[0], 0, 0, to) || !occursAt(key, constants[widths.length], to, from, key.length)) {
            return null;
        }
        for (int i = 0; i < pivot; i++) {
            byte[] after = constants[i + 1];
            int end = from + widths[i];
            while (widths[i] == 0 && end < to && !occursAt(key, after, end, from, to)) {
                end++;
            }
            if (!occursAt(key, after, end, from, to)) {
                return null;
            }
            fields[i] = Arrays.copyOfRange(key, from, end);
            from = end + after.length;
        }
        for (int i = widths.length - 1; i > pivot; i--) {
            byte[] before = constants[i];
            int start = to - widths[i] - before.length;
            while (widths[i] == 0 && start > from && !occursAt(key, before, start, from, to)) {
                start--;
            }
            if (!occursAt(key, before, start, from, to)) {
                return null;
            }
            fields[i] = Arrays.copyOfRange(key, start + before.length, to);
            to = start;
        }
        fields[pivot] = Arrays.copyOfRange(key, from, to);
        return fields;
    }

    private static boolean occursAt(byte[] key, byte[] constant, int at, int from, int to) {
        return at >= from
                && at + constant.length <= to
                && Arrays.equals(key, at, at + constant.length, constant, 0, constant.length);
    }

    @Override
    public ByteRange under(byte[][] leading) {
        ByteString start = concat(leading, constants[leading.length]);
        return leading.length == widths.length ? ByteRange.only(start) : ByteRange.prefix(start);
    }

    @Override
    public ByteRange startingWith(byte[][] leading, byte[] start) {
        return ByteRange.prefix(concat(leading, Bytes.concat(constants[leading.length], start)));
    }

    @Override
    public List<ByteRange> between(byte[][] leading, @Nullable Edge lower, @Nullable Edge upper) {
        int index = leading.length;
        ByteRange range = under(leading);
        // Then keys sort as this field does; otherwise what follows a short value is compared with a longer value.
        boolean sorts = widths[index] > 0 || (index == widths.length - 1 && constants[index + 1].length == 0);
        if (lower != null) {
            range = range.intersect(
                    sorts
                            ? holding(leading, lower.bytes()).andAbove(lower.inclusive())
                            : startingWith(leading, lower.bytes()).andAbove(true));
        }
        if (upper == null) {
            return List.of(range);
        } else if (sorts) {
            return List.of(range.intersect(holding(leading, upper.bytes()).andBelow(upper.inclusive())));
        }
        // Under '|' the key of "a" sorts after that of "ab", so each prefix of the bound may lie beyond it.
        boolean cut = upper.bytes().length > MAX_BOUND;
        byte[] bound = cut ? Arrays.copyOf(upper.bytes(), MAX_BOUND) : upper.bytes();
        List<ByteRange> ranges = new ArrayList<>();
        ranges.add(range.intersect(startingWith(leading, bound).andBelow(cut)));
        for (int length = 0; length < bound.length + (upper.inclusive() ? 1 : 0); length++) {
            byte[] shorter = Arrays.copyOf(bound, length);
            if (lower == null || Arrays.compareUnsigned(shorter, lower.bytes()) >= 0) {
                ranges.add(range.intersect(holding(leading, shorter)));
            }
        }
        return ranges;
    }

    private ByteRange holding(byte[][] leading, byte[] next) {
        return under(ObjectArrays.concat(leading, next));
    }

    @Override
    public void describe(KeyPattern pattern) {
        pattern.literal(constants[0]);
        for (int i = 0; i < widths.length; i++) {
            BitSet allowed = KeyPattern.bytesOf(parts.get(i).format.alphabet());
            byte[] delimiter = delimiterOf(i);
            if (widths[i] == 0 && i != pivot && delimiter.length == 1) {
                allowed.clear(delimiter[0] & 0xFF);
            }
            pattern.run(allowed, widths[i]);
            pattern.literal(constants[i + 1]);
        }
    }
}
