package io.github.bigtableorm.key;

/**
 * A stored form of your own for a key part, named by {@link KeyPart#codec()}. A value is accepted only if it decodes
 * back to an equal one. Implementations must be thread-safe.
 *
 * @param <T> the part's type
 */
public interface KeyPartCodec<T> {

    byte[] encode(T value);

    /** Throws any runtime exception for bytes that are not such a part; the row then belongs to something else. */
    T decode(byte[] bytes);

    /** The length of every encoded value, or 0 if it varies. */
    default int width() {
        return 0;
    }

    /** Whether encoded values sort, as unsigned bytes, as the values do. This lets queries read ranges of the part. */
    default boolean preservesOrder() {
        return false;
    }
}
