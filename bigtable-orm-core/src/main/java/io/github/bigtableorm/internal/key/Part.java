package io.github.bigtableorm.internal.key;

import io.github.bigtableorm.internal.bytes.KeyText;
import io.github.bigtableorm.key.Composite;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.util.ClassUtils;

/** One named, typed part of a key. */
public final class Part {

    /** Any part of a {@link Composite}. */
    public static final Part TAGGED = new Part("part", Object.class, CompositeFormats.TAGGED);

    /** Text of any length. */
    static final Part TEXT = new Part("text", String.class, TextFormats.TEXT);

    private final String name;
    private final Class<?> type;
    final PartFormat format;

    Part(String name, Class<?> type, PartFormat format) {
        this.name = name;
        this.type = ClassUtils.resolvePrimitiveIfNecessary(type);
        this.format = format;
    }

    public String name() {
        return name;
    }

    public Class<?> type() {
        return type;
    }

    /** Whether a range of values is a range of keys. */
    public boolean servesRanges() {
        return format.order() != PartFormat.Order.NONE;
    }

    /** Whether key order is the order of the values, or its reverse. */
    public boolean servesSorting() {
        return format.order() == PartFormat.Order.ASCENDING || isDescending();
    }

    /** Whether the values that start with some text are a range of keys. */
    public boolean servesTextPrefixes() {
        return this == TAGGED || TEXT.format.decoder() == format.decoder();
    }

    public boolean isDescending() {
        return format.order() == PartFormat.Order.DESCENDING;
    }

    public Comparator<Object> comparator() {
        return format.comparator();
    }

    Object coerce(Object value) {
        return type.isInstance(value) ? value : ValueOrder.coerce(value, type, "Key part '" + name + "'");
    }

    public byte[] encode(@Nullable Object value) {
        if (value == null) {
            throw new InvalidDataAccessApiUsageException(
                    "Key part '%s' is null. Every part of a key needs a value.".formatted(name));
        }
        Object typed = coerce(value);
        try {
            return format.encoder().apply(typed);
        } catch (RuntimeException e) {
            throw new InvalidDataAccessApiUsageException(
                    "Key part '%s' cannot hold %s: %s".formatted(name, KeyText.quote(value.toString()), e.getMessage()),
                    e);
        }
    }

    /** Null if no key can hold the value. */
    byte @Nullable [] tryEncode(Object value) {
        Object typed = coerce(value);
        try {
            return format.encoder().apply(typed);
        } catch (RuntimeException e) {
            return null;
        }
    }

    /** Null unless the bytes are exactly what their value encodes to: "007" must not pass for the key "7". */
    @Nullable
    Object decode(byte[] bytes) {
        Function<byte[], Object> decoder = format.decoder();
        if (decoder == null) {
            throw new InvalidDataAccessApiUsageException(
                    ("Key part '%s' cannot be read back from a row key, so rows can"
                                    + " only be reached by id. Give %s a static valueOf(String), or name a @KeyPart codec.")
                            .formatted(name, type.getSimpleName()));
        }
        try {
            Object value = decoder.apply(bytes);
            return Arrays.equals(format.encoder().apply(value), bytes) ? value : null;
        } catch (RuntimeException e) {
            return null;
        }
    }
}
