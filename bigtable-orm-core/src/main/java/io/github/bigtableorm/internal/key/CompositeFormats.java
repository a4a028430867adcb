package io.github.bigtableorm.internal.key;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Longs;
import com.google.common.primitives.Shorts;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.key.PartFormat.Order;
import io.github.bigtableorm.key.Composite;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.springframework.util.Assert;

/** The forms of the fields of a composite key. Each sorts as its values do. */
public final class CompositeFormats {

    private static final PartFormat LONG = ascending(value -> orderedCode((Long) value), CompositeFormats::readLong);

    private static final PartFormat DOUBLE = ascending(
            value -> {
                long bits = Double.doubleToLongBits((Double) value);
                return Longs.toByteArray(bits < 0 ? ~bits : bits ^ Long.MIN_VALUE);
            },
            bytes -> {
                long bits = Longs.fromByteArray(bytes);
                return Double.longBitsToDouble(bits < 0 ? bits ^ Long.MIN_VALUE : ~bits);
            });

    private static final PartFormat BOOLEAN =
            ascending(value -> new byte[] {(byte) ((Boolean) value ? 1 : 0)}, bytes -> bytes[0] == 1);

    private static final PartFormat INSTANT = ascending(CompositeFormats::writeInstant, CompositeFormats::readInstant);

    private static final PartFormat UUID_BY_TIME = TextFormats.UUID_BYTES
            .via(value -> versionFirst((UUID) value), stored -> versionBack((UUID) stored))
            .comparedAsStored();

    /** The types of a {@link Composite}'s parts, in the order of their tags, which count from 1. */
    private static final List<Class<?>> TAGS =
            List.of(ByteString.class, String.class, Long.class, Double.class, Boolean.class, Instant.class, UUID.class);

    private static final List<PartFormat> BY_TAG =
            TAGS.stream().map(CompositeFormats::ascendingOf).toList();

    static final PartFormat TAGGED =
            ascending(CompositeFormats::tag, CompositeFormats::untag).comparedAsStored();

    private CompositeFormats() {}

    /** Throws IllegalArgumentException, with the remedy, for a type that has no form. */
    static PartFormat of(Class<?> type, boolean descending) {
        PartFormat format = ascendingOf(type);
        if (!descending) {
            return format;
        } else if (type == Instant.class) {
            UnaryOperator<Object> mirror = time -> Instant.EPOCH.minus(Duration.between(Instant.EPOCH, (Instant) time));
            return format.via(mirror, mirror).ordered(Order.DESCENDING);
        }
        return TextFormats.natural(type) != null
                ? reversedText(format)
                : format.reversed(PartFormat::invert, PartFormat::invert);
    }

    /** Inverting bytes reverses order only if no value is a prefix of another, so this ends each value first. */
    static PartFormat reversedText(PartFormat format) {
        byte[] last = {1};
        return format.reversed(
                bytes -> {
                    ByteString joined = CompositeFraming.OPEN.join(new byte[][] {bytes, last});
                    return PartFormat.invert(
                            joined.substring(0, joined.size() - 1).toByteArray());
                },
                bytes ->
                        requireNonNull(CompositeFraming.OPEN.split(
                                ByteString.copyFrom(Bytes.concat(PartFormat.invert(bytes), last))))[0]);
    }

    private static PartFormat ascendingOf(Class<?> type) {
        if (NumberFormats.sizeOf(type) > 0) {
            return NumberFormats.forType(LONG, type);
        } else if (type == LocalDate.class) {
            return LONG.via(date -> ((LocalDate) date).toEpochDay(), day -> LocalDate.ofEpochDay((Long) day));
        }
        PartFormat format = Map.<Class<?>, PartFormat>of(
                        Double.class, DOUBLE, Boolean.class, BOOLEAN, Instant.class, INSTANT, UUID.class, UUID_BY_TIME)
                .getOrDefault(type, TextFormats.natural(type));
        Assert.notNull(
                format,
                () -> type.getSimpleName() + " cannot be part of a composite key. Use text, bytes, a whole number,"
                        + " double, boolean, enum, Instant, LocalDate or UUID, or name a codec.");
        return format;
    }

    private static PartFormat ascending(Function<Object, byte[]> encoder, Function<byte[], Object> decoder) {
        return PartFormat.of(encoder, decoder, 0, null, Order.ASCENDING);
    }

    private static byte[] tag(Object value) {
        Object normal = value;
        if (value instanceof byte[] bytes) {
            normal = ByteString.copyFrom(bytes);
        } else if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
            normal = ((Number) value).longValue();
        }
        int index = normal instanceof ByteString ? 0 : TAGS.indexOf(normal.getClass());
        Assert.isTrue(
                index >= 0, "a Composite takes text, bytes, whole numbers, doubles, booleans, Instants and UUIDs.");
        return Bytes.concat(
                new byte[] {(byte) (index + 1)}, BY_TAG.get(index).encoder().apply(normal));
    }

    public static Object untag(byte[] field) {
        return requireNonNull(BY_TAG.get(field[0] - 1).decoder()).apply(Arrays.copyOfRange(field, 1, field.length));
    }

    /** Two's complement in the fewest bytes that leave one bit per byte free, with those leading bits flipped. */
    private static byte[] orderedCode(long value) {
        int length = (Long.SIZE - Long.numberOfLeadingZeros(value < 0 ? ~value : value)) / 7 + 1;
        byte[] bytes = new byte[length];
        for (int i = 0; i < length; i++) {
            bytes[length - 1 - i] = (byte) (value >> Math.min(8 * i, 63));
        }
        return flipLengthBits(bytes);
    }

    private static long readLong(byte[] bytes) {
        long value = 0;
        byte[] plain = flipLengthBits(bytes.clone());
        for (int i = 0; i < plain.length; i++) {
            value = i == 0 ? plain[0] : value << 8 | (plain[i] & 0xFF);
        }
        return value;
    }

    private static byte[] flipLengthBits(byte[] bytes) {
        for (int bit = 0; bit < bytes.length; bit++) {
            bytes[bit / 8] = (byte) (bytes[bit / 8] ^ (0x80 >> (bit % 8)));
        }
        return bytes;
    }

    /** The service's timestamp, in microseconds; two more bytes follow only if there are nanoseconds left over. */
    private static byte[] writeInstant(Object value) {
        Instant instant = (Instant) value;
        Assert.isTrue(
                Math.abs(instant.getEpochSecond()) < Long.MAX_VALUE / 1_000_000, "it is over 292,000 years from 1970.");
        byte[] micros = orderedCode(instant.getEpochSecond() * 1_000_000 + instant.getNano() / 1000);
        int nanos = instant.getNano() % 1000;
        return nanos == 0 ? micros : Bytes.concat(micros, Shorts.toByteArray((short) nanos));
    }

    private static Instant readInstant(byte[] bytes) {
        int header = (bytes[0] << 24) | (bytes.length > 1 ? (bytes[1] & 0xFF) << 16 : 0);
        int length = Integer.numberOfLeadingZeros(header < 0 ? ~header : header);
        Instant micros = Instant.EPOCH.plus(readLong(Arrays.copyOf(bytes, length)), ChronoUnit.MICROS);
        return length == bytes.length ? micros : micros.plusNanos(Shorts.fromBytes(bytes[length], bytes[length + 1]));
    }

    /** Moves the version to the front and, for version 1, puts the time's high bits before its low ones. */
    private static UUID versionFirst(UUID id) {
        long high = id.getMostSignificantBits();
        long rest = id.version() == 1 ? id.timestamp() : (high >>> 16 << 12) | (high & 0xFFF);
        return new UUID((long) id.version() << 60 | rest, id.getLeastSignificantBits());
    }

    private static UUID versionBack(UUID stored) {
        long version = stored.getMostSignificantBits() >>> 60;
        long rest = stored.getMostSignificantBits() << 4 >>> 4;
        long high = version == 1
                ? rest << 32 | (rest >>> 32 & 0xFFFF) << 16 | rest >>> 48
                : rest >>> 12 << 16 | (rest & 0xFFF);
        return new UUID(high | version << 12, stored.getLeastSignificantBits());
    }
}
