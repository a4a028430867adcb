package io.github.bigtableorm.codec;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.json.JsonMapper;

/** A JSON cell. The easy values of common scalar types take a short cut; Jackson handles all others. */
final class JsonCodec implements CellCodec<Object> {

    private final Supplier<ObjectReader> reader;
    private final Supplier<ObjectWriter> writer;
    private final JsonShortcut shortcut;

    private final Set<Class<?>> beans;
    private final boolean allowsSubclasses;

    JsonCodec(Supplier<JsonMapper> mapper, Type type, JsonShortcut shortcut, Set<Class<?>> beans) {
        this.beans = beans;
        this.allowsSubclasses = beans.stream().anyMatch(bean -> !Modifier.isFinal(bean.getModifiers()));
        this.reader =
                SingletonSupplier.of(() -> mapper.get().readerFor(mapper.get().constructType(type)));
        this.writer =
                SingletonSupplier.of(() -> mapper.get().writerFor(mapper.get().constructType(type)));
        this.shortcut = shortcut;
    }

    @Override
    public ByteString encode(Object value) {
        byte[] bytes = shortcut.write(value);
        return UnsafeByteOperations.unsafeWrap(bytes != null ? bytes : write(value));
    }

    private byte[] write(Object value) {
        if (!allowsSubclasses) {
            return writer.get().writeValueAsBytes(value);
        }
        ByteArrayOutputStream json = new ByteArrayOutputStream(256);
        try (JsonGenerator generator = new SubclassGuard(writer.get().createGenerator(json), beans)) {
            writer.get().writeValue(generator, value);
        }
        return json.toByteArray();
    }

    @Override
    public @Nullable Object decode(ByteString bytes) {
        Object value = shortcut.read(bytes);
        return value != null ? value : reader.get().readValue(bytes.toByteArray());
    }

    @Override
    public boolean emptyIsValue() {
        return false;
    }
}
