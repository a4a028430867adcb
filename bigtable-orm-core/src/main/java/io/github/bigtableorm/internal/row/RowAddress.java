package io.github.bigtableorm.internal.row;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.bytes.KeyText;

/** A row of a table. Its text names it in a message. */
public record RowAddress(String table, ByteString key) {

    @Override
    public String toString() {
        return "row " + KeyText.quote(key) + " of table '" + table + "'";
    }
}
