package io.github.bigtableorm.internal.key;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Utf8;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.key.PartFormat.Order;
import io.github.bigtableorm.key.KeyPartCodec;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;
import org.springframework.util.NumberUtils;
import org.springframework.util.ReflectionUtils;

/** The forms of key parts that are text or bytes, or are stored as such. */
final class TextFormats {

    private static final List<String> PARSER_NAMES = List.of("valueOf", "fromString", "parse");

    static final PartFormat TEXT =
            PartFormat.of(value -> utf8((String) value), bytes -> new String(bytes, UTF_8), 0, null, Order.ASCENDING);

    static final PartFormat UUID_TEXT = PartFormat.of(
            value -> value.toString().getBytes(US_ASCII),
            bytes -> UUID.fromString(new String(bytes, US_ASCII)),
            36,
            NumberFormats.HEX_DIGITS + "-",
            Order.ASCENDING);

    static final PartFormat UUID_BYTES = PartFormat.of(
            value -> ByteBuffer.allocate(16)
                    .putLong(((UUID) value).getMostSignificantBits())
                    .putLong(((UUID) value).getLeastSignificantBits())
                    .array(),
            bytes -> new UUID(
                    ByteBuffer.wrap(bytes).getLong(0), ByteBuffer.wrap(bytes).getLong(8)),
            16,
            null,
            Order.ASCENDING);

    private static final PartFormat BYTES =
            PartFormat.of(value -> (byte[]) value, bytes -> bytes, 0, null, Order.ASCENDING);

    private TextFormats() {}

    private static byte[] utf8(String text) {
        // Throws for half a surrogate pair, which getBytes would turn into '?' and so into another key.
        int unused = Utf8.encodedLength(text);
        return text.getBytes(UTF_8);
    }

    /** The form of String, byte[], ByteString and enums; null for other types. */
    static @Nullable PartFormat natural(Class<?> type) {
        if (type == String.class) {
            return TEXT;
        } else if (type == byte[].class) {
            return BYTES;
        } else if (type == ByteString.class) {
            return BYTES.via(value -> ((ByteString) value).toByteArray(), bytes -> ByteString.copyFrom((byte[]) bytes));
        }
        return type.isEnum()
                ? oneOf(type.getEnumConstants(), value -> ((Enum<?>) value).name(), Order.ASCENDING)
                : null;
    }

    static PartFormat oneOf(Object[] values, Function<Object, String> text, Order order) {
        Map<String, Object> byText = new HashMap<>();
        for (Object value : values) {
            Assert.isNull(
                    byText.put(text.apply(value), value),
                    () -> "two of its values are both written '" + text.apply(value) + "'. Use the default format.");
        }
        return PartFormat.of(
                value -> utf8(text.apply(value)),
                bytes -> requireNonNull(byText.get(new String(bytes, UTF_8))),
                0,
                String.join("", byText.keySet()),
                order);
    }

    static PartFormat exactly(int width, PartFormat format) {
        return new PartFormat(
                format.encoder().andThen(bytes -> {
                    Assert.isTrue(bytes.length == width, () -> "it is not exactly " + width + " bytes long.");
                    return bytes;
                }),
                format.decoder(),
                width,
                format.alphabet(),
                format.order(),
                format.truncates(),
                format.comparator());
    }

    static PartFormat hex(PartFormat raw) {
        return PartFormat.of(
                raw.encoder().andThen(bytes -> HexFormat.of().formatHex(bytes).getBytes(US_ASCII)),
                requireNonNull(raw.decoder()).compose(bytes -> HexFormat.of().parseHex(new String(bytes, US_ASCII))),
                2 * raw.width(),
                NumberFormats.HEX_DIGITS,
                raw.order());
    }

    /** {@code toString()} of any type, read back where the type offers a way. */
    static PartFormat plain(Class<?> type) {
        if (type == String.class) {
            return TEXT;
        } else if (type == UUID.class) {
            return UUID_TEXT;
        } else if (type == Boolean.class) {
            return oneOf(new Object[] {false, true}, Object::toString, Order.ASCENDING);
        } else if (type.isEnum()) {
            boolean named = Arrays.stream(type.getEnumConstants())
                    .allMatch(value -> value.toString().equals(((Enum<?>) value).name()));
            return oneOf(type.getEnumConstants(), Object::toString, named ? Order.ASCENDING : Order.NONE);
        }
        Assert.isTrue(!type.isArray(), "an array has no useful toString(). Use the default format or HEX.");
        Function<String, Object> parser = parserOf(type);
        PartFormat format = PartFormat.of(
                value -> utf8(value.toString()),
                parser == null ? null : bytes -> parser.apply(new String(bytes, UTF_8)),
                0,
                NumberFormats.sizeOf(type) > 0 ? NumberFormats.DIGITS + "-" : null,
                Order.NONE);
        if (parser == null || type.getName().startsWith("java.")) {
            return format;
        }
        return verified(format, (value, readBack) -> value.toString().equals(readBack.toString()));
    }

    private static @Nullable Function<String, Object> parserOf(Class<?> type) {
        if (NumberUtils.STANDARD_NUMBER_TYPES.contains(type)) {
            return text -> NumberUtils.parseNumber(text, type.asSubclass(Number.class));
        } else if (type == Character.class) {
            return text -> text.charAt(0);
        }
        for (String name : PARSER_NAMES) {
            for (Class<?> parameter : List.of(String.class, CharSequence.class)) {
                Method method = ClassUtils.getStaticMethod(type, name, parameter);
                if (method != null && method.getReturnType() == type) {
                    ReflectionUtils.makeAccessible(method);
                    return text -> requireNonNull(ReflectionUtils.invokeMethod(method, null, text));
                }
            }
        }
        return null;
    }

    static PartFormat custom(KeyPartCodec<Object> codec) {
        PartFormat format = PartFormat.of(
                codec::encode, codec::decode, 0, null, codec.preservesOrder() ? Order.ASCENDING : Order.NONE);
        format = verified(codec.width() > 0 ? exactly(codec.width(), format) : format, Objects::deepEquals);
        return codec.preservesOrder() ? format.comparedAsStored() : format;
    }

    private static PartFormat verified(PartFormat format, BiPredicate<Object, Object> same) {
        Function<byte[], Object> decoder = requireNonNull(format.decoder());
        return PartFormat.of(
                value -> {
                    byte[] bytes = format.encoder().apply(value);
                    Assert.isTrue(
                            same.test(value, decoder.apply(bytes)),
                            "it reads back as another value, so two keys could share a row.");
                    return bytes;
                },
                decoder,
                format.width(),
                format.alphabet(),
                format.order());
    }
}
