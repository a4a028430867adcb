package io.github.bigtableorm.codec;

import com.google.protobuf.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * A stored form of your own for a cell, named by the {@code codec} attribute of a column. Implementations must be
 * thread-safe. They never see a null value or an absent cell.
 *
 * @param <T> the value's type
 */
public interface CellCodec<T> {

    ByteString encode(T value);

    /** Throws any runtime exception for bytes that are not such a value; the reader adds the row and the column. */
    @Nullable
    T decode(ByteString bytes);

    /** Whether a cell of no bytes is a value to decode, as with raw text. If not, it reads as null. */
    default boolean emptyIsValue() {
        return true;
    }
}
