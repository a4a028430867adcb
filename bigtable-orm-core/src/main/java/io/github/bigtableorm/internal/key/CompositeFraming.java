package io.github.bigtableorm.internal.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ObjectArrays;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.bytes.ByteRange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Bigtable's {@code Struct.Encoding.OrderedCodeBytes}: fields joined by 00 01, with 00 inside them written 00 FF, an
 * empty field written 00 00, and empty fields at the end left out.
 */
public final class CompositeFraming implements Framing {

    private static final int ANY_NUMBER = -1;
    private static final byte[] EMPTY = new byte[0];
    private static final byte[] SEPARATOR = {0, 1};

    /** Sorts after a field's end and its separator, and before any longer field. */
    private static final ByteString PAST_FIELD = ByteString.copyFrom(new byte[] {0, 2});

    /** Any number of fields, with no constant. */
    public static final CompositeFraming OPEN = new CompositeFraming("", ANY_NUMBER);

    private final byte[][] constant;
    private final int size;

    CompositeFraming(String prefix, int size) {
        this.constant = prefix.isEmpty() ? new byte[0][] : new byte[][] {prefix.getBytes(UTF_8)};
        this.size = size;
    }

    @Override
    public ByteString join(byte[][] fields) {
        int count = fields.length;
        while (count > 0 && fields[count - 1].length == 0) {
            count--;
        }
        return count + constant.length == 0 ? write(new byte[][] {EMPTY}) : write(Arrays.copyOf(fields, count));
    }

    private ByteString write(byte[][] fields) {
        ByteString.Output out = ByteString.newOutput();
        for (byte[] field : ObjectArrays.concat(constant, fields, byte[].class)) {
            if (out.size() > 0) {
                out.write(SEPARATOR, 0, 2);
            }
            if (field.length == 0) {
                out.write(new byte[2], 0, 2);
            }
            int from = 0;
            for (int i = 0; i < field.length; i++) {
                if (field[i] == 0) {
                    out.write(field, from, i + 1 - from);
                    out.write(0xFF);
                    from = i + 1;
                }
            }
            out.write(field, from, field.length - from);
        }
        return out.toByteString();
    }

    @Override
    public byte @Nullable [][] split(ByteString stored) {
        byte[] key = stored.toByteArray();
        List<byte[]> fields = new ArrayList<>();
        byte[] field = new byte[key.length];
        int length = 0;
        int at = 0;
        while (at < key.length) {
            byte next = key[at++];
            int escape = next == 0 && at < key.length ? key[at++] : -1;
            if (escape == -1) {
                field[length++] = next;
            } else if (escape == 1) {
                fields.add(Arrays.copyOf(field, length));
                length = 0;
            }
        }
        if (length > 0) {
            fields.add(Arrays.copyOf(field, length));
        }
        int count = size == ANY_NUMBER ? fields.size() : size;
        byte[][] parts = new byte[count][];
        Arrays.setAll(parts, i -> i + constant.length < fields.size() ? fields.get(i + constant.length) : EMPTY);
        // Writing it again rejects bad escapes, surplus fields and another constant alike.
        return join(parts).equals(stored) ? parts : null;
    }

    @Override
    public ByteRange under(byte[][] leading) {
        if (leading.length == size) {
            return ByteRange.only(join(leading));
        }
        return leading.length + constant.length == 0
                ? ByteRange.ALL
                : new ByteRange(join(leading), write(leading).concat(PAST_FIELD));
    }

    @Override
    public ByteRange startingWith(byte[][] leading, byte[] start) {
        return start.length == 0 ? under(leading) : ByteRange.prefix(write(ObjectArrays.concat(leading, start)));
    }

    @Override
    public List<ByteRange> between(byte[][] leading, @Nullable Edge lower, @Nullable Edge upper) {
        ByteRange range = under(leading);
        if (lower != null) {
            range = range.intersect(
                    under(ObjectArrays.concat(leading, lower.bytes())).andAbove(lower.inclusive()));
        }
        if (upper != null) {
            range = range.intersect(
                    under(ObjectArrays.concat(leading, upper.bytes())).andBelow(upper.inclusive()));
        }
        return List.of(range);
    }

    @Override
    public void describe(KeyPattern pattern) {
        if (constant.length > 0) {
            // Supposes a field after the constant: keys that end with it differ whenever the constants do.
            pattern.literal(write(new byte[0][]).toByteArray());
            pattern.literal(SEPARATOR);
        }
        pattern.run(KeyPattern.bytesOf(null), 0);
    }
}
