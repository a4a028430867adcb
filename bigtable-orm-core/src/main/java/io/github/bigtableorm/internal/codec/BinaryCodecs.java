package io.github.bigtableorm.internal.codec;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.MessageLite;
import com.google.protobuf.UnsafeByteOperations;
import io.github.bigtableorm.codec.CellCodec;
import io.github.bigtableorm.codec.Encoding;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Date;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** {@link Encoding#BINARY}. */
final class BinaryCodecs {

    private static final SimpleCodec<ByteString> RAW = new SimpleCodec<>(bytes -> bytes, bytes -> bytes, true);
    private static final SimpleCodec<byte[]> BYTES =
            new SimpleCodec<>(ByteString::copyFrom, ByteString::toByteArray, true);
    private static final SimpleCodec<Long> LONG = bigEndian(Long.BYTES);
    private static final SimpleCodec<Integer> INTEGER =
            bigEndian(Integer.BYTES).via(Integer::longValue, Long::intValue);

    private static final Map<Class<?>, CellCodec<?>> BY_TYPE = Map.ofEntries(
            Map.entry(ByteString.class, RAW),
            Map.entry(byte[].class, BYTES),
            Map.entry(Long.class, LONG),
            Map.entry(Integer.class, INTEGER),
            Map.entry(Short.class, bigEndian(Short.BYTES).via(Short::longValue, Long::shortValue)),
            Map.entry(Byte.class, bigEndian(1).via(Byte::longValue, Long::byteValue)),
            Map.entry(Boolean.class, bigEndian(1).<Boolean>via(flag -> flag ? -1L : 0L, stored -> stored != 0)),
            Map.entry(Double.class, LONG.via(Double::doubleToRawLongBits, Double::longBitsToDouble)),
            Map.entry(Float.class, INTEGER.via(Float::floatToRawIntBits, Float::intBitsToFloat)),
            Map.entry(Date.class, LONG.<Date>via(Date::getTime, Date::new)),
            Map.entry(Instant.class, LONG.via(BinaryCodecs::wholeMillis, Instant::ofEpochMilli)),
            Map.entry(BigInteger.class, BYTES.<BigInteger>via(BigInteger::toByteArray, BigInteger::new)),
            Map.entry(BigDecimal.class, BYTES.via(BinaryCodecs::writeDecimal, BinaryCodecs::readDecimal)),
            Map.entry(UUID.class, BYTES.via(BinaryCodecs::writeUuid, BinaryCodecs::readUuid)));

    private BinaryCodecs() {}

    static @Nullable CellCodec<?> of(Class<?> type) {
        if (type == String.class || type == Character.class || type.isEnum()) {
            return TextCodecs.of(type);
        }
        Method defaultInstance = MessageLite.class.isAssignableFrom(type)
                ? ClassUtils.getStaticMethod(type, "getDefaultInstance")
                : null;
        return defaultInstance == null
                ? BY_TYPE.get(type)
                : message((MessageLite) requireNonNull(ReflectionUtils.invokeMethod(defaultInstance, null)));
    }

    private static CellCodec<MessageLite> message(MessageLite prototype) {
        return new SimpleCodec<>(
                MessageLite::toByteString,
                bytes -> {
                    try {
                        return prototype.getParserForType().parseFrom(bytes);
                    } catch (InvalidProtocolBufferException e) {
                        throw new IllegalArgumentException(e.getMessage(), e);
                    }
                },
                true);
    }

    private static SimpleCodec<Long> bigEndian(int size) {
        return new SimpleCodec<>(
                value -> UnsafeByteOperations.unsafeWrap(Longs.toByteArray(value), Long.BYTES - size, size),
                bytes -> {
                    requireSize(bytes.size(), size);
                    long value = bytes.byteAt(0);
                    for (int i = 1; i < size; i++) {
                        value = value << 8 | (bytes.byteAt(i) & 0xFF);
                    }
                    return value;
                },
                false);
    }

    private static void requireSize(int actual, int expected) {
        if (actual != expected) {
            throw new IllegalArgumentException("it has " + actual + " bytes, not " + expected);
        }
    }

    private static long wholeMillis(Instant instant) {
        Assert.isTrue(
                instant.equals(instant.truncatedTo(ChronoUnit.MILLIS)),
                "BINARY holds whole milliseconds. Call truncatedTo(ChronoUnit.MILLIS), or use JSON or TEXT");
        return instant.toEpochMilli();
    }

    private static byte[] writeDecimal(BigDecimal value) {
        return Bytes.concat(
                Ints.toByteArray(value.scale()), value.unscaledValue().toByteArray());
    }

    private static BigDecimal readDecimal(byte[] bytes) {
        Assert.isTrue(bytes.length > Integer.BYTES, "it is shorter than a scale and one byte of digits");
        return new BigDecimal(
                new BigInteger(bytes, Integer.BYTES, bytes.length - Integer.BYTES), Ints.fromByteArray(bytes));
    }

    private static byte[] writeUuid(UUID id) {
        return Bytes.concat(
                Longs.toByteArray(id.getMostSignificantBits()), Longs.toByteArray(id.getLeastSignificantBits()));
    }

    private static UUID readUuid(byte[] bytes) {
        requireSize(bytes.length, 16);
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        return new UUID(buffer.getLong(), buffer.getLong());
    }
}
