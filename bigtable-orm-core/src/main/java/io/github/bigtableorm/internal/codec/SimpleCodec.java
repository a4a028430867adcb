package io.github.bigtableorm.internal.codec;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.codec.CellCodec;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A codec made of two functions. */
record SimpleCodec<T>(Function<T, ByteString> encoder, Function<ByteString, @Nullable T> decoder, boolean emptyIsValue)
        implements CellCodec<T> {

    @Override
    public ByteString encode(T value) {
        return encoder.apply(value);
    }

    @Override
    public @Nullable T decode(ByteString bytes) {
        return decoder.apply(bytes);
    }

    /** This codec for another type, none of whose values is stored as an empty cell. */
    <U> SimpleCodec<U> via(Function<U, T> toStored, Function<T, U> fromStored) {
        return new SimpleCodec<>(encoder.compose(toStored), decoder.andThen(fromStored), false);
    }
}
