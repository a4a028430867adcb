package io.github.bigtableorm.codec;

/** The built-in ways to store a value in a cell. */
public enum Encoding {

    /** On a column, the table's encoding; on a table, {@link #JSON}. */
    DEFAULT,

    /** One JSON document, of any type that Jackson can write and read. */
    JSON,

    /** HBase's {@code Bytes} conventions: UTF-8 text, big-endian numbers, raw bytes. Protobuf messages too. */
    BINARY,

    /** A scalar's {@code toString()} in UTF-8, with no quotes. Enums go by name. */
    TEXT
}
