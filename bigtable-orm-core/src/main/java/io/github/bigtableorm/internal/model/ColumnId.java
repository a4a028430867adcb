package io.github.bigtableorm.internal.model;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.bytes.KeyText;

/** A family and a qualifier. */
public record ColumnId(String family, ByteString qualifier) {

    public static ColumnId of(String family, String qualifier) {
        return new ColumnId(family, ByteString.copyFromUtf8(qualifier));
    }

    @Override
    public String toString() {
        return KeyText.quote(ByteString.copyFromUtf8(family + ":").concat(qualifier));
    }
}
