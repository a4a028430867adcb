package io.github.bigtableorm.internal.codec;

import com.google.common.primitives.SignedBytes;
import com.google.protobuf.ByteString;
import com.google.protobuf.MessageLite;
import io.github.bigtableorm.codec.CellCodec;
import io.github.bigtableorm.codec.Encoding;
import io.github.bigtableorm.codec.JsonMapperCustomizer;
import io.github.bigtableorm.codec.JsonValue;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;
import org.springframework.util.function.SingletonSupplier;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.json.JsonMapper;

/** The built-in codecs, by encoding and type, and the JSON mapper behind them. */
public final class CellCodecs {

    private static final CellCodec<JsonValue> JSON_TEXT = TextCodecs.STRING.via(JsonValue::text, JsonValue::of);

    private final Supplier<JsonMapper> mapper;
    private final boolean customized;

    public CellCodecs(List<JsonMapperCustomizer> customizers) {
        this.customized = !customizers.isEmpty();
        // Built on first use: entities of plain scalars start without loading Jackson.
        this.mapper = SingletonSupplier.of(() -> {
            JsonMapper.Builder builder = CellJson.builder();
            customizers.forEach(customizer -> customizer.customize(builder));
            return builder.build();
        });
    }

    /** The mapper of JSON cells. */
    public JsonMapper jsonMapper() {
        return mapper.get();
    }

    /** Throws IllegalArgumentException, with the remedy, if the encoding cannot both write and read the type. */
    @SuppressWarnings("unchecked")
    public CellCodec<Object> of(Encoding encoding, ResolvableType type) {
        Class<?> raw = ClassUtils.resolvePrimitiveIfNecessary(type.toClass());
        if (raw == JsonValue.class) {
            return (CellCodec<Object>) (CellCodec<?>) JSON_TEXT;
        } else if (encoding == Encoding.BINARY || encoding == Encoding.TEXT) {
            CellCodec<?> codec = encoding == Encoding.BINARY ? BinaryCodecs.of(raw) : TextCodecs.of(raw);
            Assert.notNull(
                    codec,
                    () -> encoding + " cannot hold a " + raw.getSimpleName() + ". Use Encoding.JSON, or name a codec.");
            return (CellCodec<Object>) codec;
        }
        Assert.isTrue(
                !MessageLite.class.isAssignableFrom(raw) && !ByteString.class.isAssignableFrom(raw),
                () -> "JSON cannot hold a " + raw.getSimpleName() + ". Use Encoding.BINARY.");
        if (raw == Byte.class) {
            // Jackson would take 200 for -56.
            CellCodec<Object> wider = of(encoding, ResolvableType.forClass(Integer.class));
            return new SimpleCodec<>(
                    value -> wider.encode(((Byte) value).intValue()),
                    bytes -> wider.decode(bytes) instanceof Integer value
                            ? (Object) SignedBytes.checkedCast(value)
                            : null,
                    false);
        }
        JsonShortcut shortcut = shortcutFor(raw);
        if (!shortcut.equals(JsonShortcut.NONE)) {
            return new JsonCodec(mapper, raw, shortcut, null);
        }
        JavaType javaType = javaType(type, new HashSet<>());
        return new JsonCodec(mapper, javaType, shortcut, SubclassGuard.of(mapper.get(), javaType));
    }

    /** A customizer may have changed how any type is written, so then everything goes through Jackson. */
    private JsonShortcut shortcutFor(Class<?> type) {
        return customized ? JsonShortcut.NONE : JsonShortcut.of(type);
    }

    /** Reads the easy JSON values of a type, exactly as the mapper would, and gives null for all others. */
    public Function<String, @Nullable Object> easyJsonReader(Class<?> type) {
        JsonShortcut shortcut = shortcutFor(ClassUtils.resolvePrimitiveIfNecessary(type));
        return shortcut.equals(JsonShortcut.NONE)
                ? json -> null
                : json -> shortcut.reader().apply(ByteString.copyFromUtf8(json));
    }

    /** Writes the easy JSON values of a type, exactly as the mapper would, and gives null for all others. */
    public Function<Object, byte @Nullable []> easyJsonWriter(Class<?> type) {
        return shortcutFor(ClassUtils.resolvePrimitiveIfNecessary(type)).writer();
    }

    /** Whether JSON of this type has one spelling for each value, apart from white space and escapes. */
    public boolean hasOneJsonSpelling(Class<?> type) {
        return !shortcutFor(type).equals(JsonShortcut.NONE)
                && (type.isEnum()
                        || type == String.class
                        || type == Boolean.class
                        || type == Integer.class
                        || type == Long.class);
    }

    /** The type for Jackson, with the type variables of generic superclasses filled in. */
    public JavaType javaType(ResolvableType type) {
        return javaType(type, new HashSet<>());
    }

    private JavaType javaType(ResolvableType type, Set<Type> enclosing) {
        var types = mapper.get().getTypeFactory();
        Class<?> raw = type.toClass();
        if (type.isArray() && !raw.getComponentType().isPrimitive()) {
            return types.constructArrayType(javaType(type.getComponentType(), enclosing));
        } else if (!type.hasGenerics() || !enclosing.add(type.getType())) {
            return types.constructType(
                    enclosing.isEmpty() && raw.isPrimitive() ? ClassUtils.resolvePrimitiveIfNecessary(raw) : raw);
        }
        JavaType[] arguments = Arrays.stream(type.getGenerics())
                .map(argument -> javaType(argument, enclosing))
                .toArray(JavaType[]::new);
        enclosing.remove(type.getType());
        return types.constructParametricType(raw, arguments);
    }

    /** The built-in encodings in which the bytes are a value of the type. */
    public List<Encoding> encodingsThatFit(ByteString bytes, ResolvableType type) {
        return Stream.of(Encoding.JSON, Encoding.BINARY, Encoding.TEXT)
                .filter(encoding -> {
                    try {
                        return of(encoding, type).decode(bytes) != null;
                    } catch (RuntimeException doesNotFit) {
                        return false;
                    }
                })
                .toList();
    }
}
