package io.github.bigtableorm.internal.key;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.primitives.Longs;
import io.github.bigtableorm.internal.key.PartFormat.Order;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.springframework.util.Assert;
import org.springframework.util.NumberUtils;

/** The forms of whole numbers in template keys. Each works on a {@code Long}. */
final class NumberFormats {

    static final String DIGITS = "0123456789";
    static final String HEX_DIGITS = DIGITS + "abcdef";

    private NumberFormats() {}

    /** The size in bytes of a whole-number type, or 0 for any other type. */
    static int sizeOf(Class<?> type) {
        return Map.<Class<?>, Integer>of(Long.class, 8, Integer.class, 4, Short.class, 2, Byte.class, 1)
                .getOrDefault(type, 0);
    }

    static long max(int size) {
        return Long.MAX_VALUE >>> (64 - 8 * size);
    }

    static PartFormat forType(PartFormat format, Class<?> type) {
        Class<? extends Number> target = type.asSubclass(Number.class);
        return format.via(
                value -> ((Number) value).longValue(),
                stored -> NumberUtils.convertNumberToTargetClass((Long) stored, target));
    }

    /** '0' and the padded digits or, below zero, '-' and their ten's complement, which makes negatives sort. */
    static PartFormat sortable(int size) {
        int digits = Long.toString(max(size)).length();
        long power = BigInteger.TEN.pow(digits).longValue(); // 10^19 fits only when read as unsigned
        return PartFormat.of(
                value -> {
                    long number = (Long) value;
                    byte[] bytes = new byte[digits + 1];
                    bytes[0] = (byte) (number < 0 ? '-' : '0');
                    long magnitude = number < 0 ? power + number : number;
                    writeDigits(bytes, 1, digits - 1, (magnitude >>> 1) / 5);
                    writeDigits(bytes, digits, 1, magnitude - (magnitude >>> 1) / 5 * 10);
                    return bytes;
                },
                bytes -> readDigits(bytes, 1, digits) - (bytes[0] == '-' ? power : 0),
                digits + 1,
                DIGITS + "-",
                Order.ASCENDING);
    }

    static PartFormat padded(int width, int radix) {
        return PartFormat.of(
                value -> {
                    String digits = Long.toString(notNegative(value), radix);
                    Assert.isTrue(digits.length() <= width, () -> "it has more than " + width + " digits.");
                    return ("0".repeat(width - digits.length()) + digits).getBytes(US_ASCII);
                },
                bytes -> Long.parseLong(new String(bytes, US_ASCII), radix),
                width,
                radix == 10 ? DIGITS : HEX_DIGITS,
                Order.ASCENDING);
    }

    static PartFormat bigEndian(int size) {
        return PartFormat.of(
                value -> Arrays.copyOfRange(Longs.toByteArray((Long) value), 8 - size, 8),
                bytes -> new BigInteger(bytes).longValueExact(),
                size,
                null,
                Order.TWOS_COMPLEMENT);
    }

    /** The given form of {@code max} minus the value, the usual way to put the newest first. */
    static PartFormat subtractedFrom(long max, PartFormat format) {
        return format.via(value -> max - notNegative(value), stored -> max - (Long) stored)
                .ordered(Order.DESCENDING);
    }

    static PartFormat unsigned(PartFormat format) {
        return format.via(NumberFormats::notNegative, UnaryOperator.identity()).ordered(Order.ASCENDING);
    }

    private static long notNegative(Object value) {
        Assert.isTrue((Long) value >= 0, "this format holds nothing negative and no time before 1970.");
        return (Long) value;
    }

    /** Replaces each digit with its opposite, which reverses the order of text of one width. */
    static PartFormat withDigitsReversed(PartFormat format, String digits) {
        UnaryOperator<byte[]> opposite = bytes -> {
            byte[] result = bytes.clone();
            for (int i = 0; i < bytes.length; i++) {
                int digit = digits.indexOf(bytes[i]);
                if (digit >= 0) {
                    result[i] = (byte) digits.charAt(digits.length() - 1 - digit);
                }
            }
            return result;
        };
        return format.reversed(opposite, opposite);
    }

    static void writeDigits(byte[] target, int offset, int count, long value) {
        for (int i = offset + count - 1; i >= offset; i--) {
            target[i] = (byte) ('0' + value % 10);
            value /= 10;
        }
    }

    /** Takes any byte for a digit; {@link Part#decode} rejects what does not encode back the same. */
    static long readDigits(byte[] source, int offset, int count) {
        long value = 0;
        for (int i = offset; i < offset + count; i++) {
            value = value * 10 + (source[i] - '0');
        }
        return value;
    }
}
