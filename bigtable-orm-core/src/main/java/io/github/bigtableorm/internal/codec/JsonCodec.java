package io.github.bigtableorm.internal.codec;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import io.github.bigtableorm.codec.CellCodec;
import java.lang.reflect.Type;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.json.JsonMapper;

/** A JSON cell. The easy values of common scalar types take a short cut; Jackson handles all others. */
final class JsonCodec implements CellCodec<Object> {

    private final Supplier<ObjectReader> reader;
    private final Supplier<ObjectWriter> writer;
    private final JsonShortcut shortcut;
    private final @Nullable SubclassGuard guard;

    JsonCodec(Supplier<JsonMapper> mapper, Type type, JsonShortcut shortcut, @Nullable SubclassGuard guard) {
        this.guard = guard;
        this.reader =
                SingletonSupplier.of(() -> mapper.get().readerFor(mapper.get().constructType(type)));
        this.writer =
                SingletonSupplier.of(() -> mapper.get().writerFor(mapper.get().constructType(type)));
        this.shortcut = shortcut;
    }

    @Override
    public ByteString encode(Object value) {
        byte[] bytes = shortcut.writer().apply(value);
        return UnsafeByteOperations.unsafeWrap(bytes != null ? bytes : write(value));
    }

    private byte[] write(Object value) {
        return guard == null ? writer.get().writeValueAsBytes(value) : guard.write(value, writer.get(), reader.get());
    }

    @Override
    public @Nullable Object decode(ByteString bytes) {
        Object value = shortcut.reader().apply(bytes);
        return value != null ? value : reader.get().readValue(bytes.toByteArray());
    }

    @Override
    public boolean emptyIsValue() {
        return false;
    }
}
