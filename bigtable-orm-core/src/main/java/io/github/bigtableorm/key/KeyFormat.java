package io.github.bigtableorm.key;

/** The built-in forms of a {@link KeyPart}. */
public enum KeyFormat {

    /** Readable, loses nothing and sorts as the values do. */
    DEFAULT,

    /** The value's {@code toString()}. Numbers in this form do not sort by value. */
    PLAIN,

    /** Milliseconds since 1970 in 13 digits or, descending, {@code Long.MAX_VALUE} minus them in 19. */
    EPOCH_MILLIS,

    /** Lower-case hexadecimal: of a number, of an Instant's epoch milliseconds, of a UUID or of bytes. */
    HEX,

    /** The raw big-endian bytes of a number, of an Instant's epoch milliseconds or of a UUID. */
    BIG_ENDIAN
}
