package io.github.bigtableorm.internal.key;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.bytes.ByteRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the encoded parts of a key, its fields, are put together and taken apart. */
interface Framing {

    /** One end of a range of a field's bytes. */
    @SuppressWarnings("ArrayRecordComponent")
    record Edge(byte[] bytes, boolean inclusive) {}

    /** Throws if the result would not split into the same fields. */
    ByteString join(byte[][] fields);

    /** Null if the key is not of this form. */
    byte @Nullable [][] split(ByteString key);

    /** A range that holds every key with these leading fields. */
    ByteRange under(byte[][] leading);

    /** A range that holds every key with these leading fields whose next field starts with the given bytes. */
    ByteRange startingWith(byte[][] leading, byte[] start);

    /** Ranges that hold every key with these leading fields whose next field sorts between the edges. */
    List<ByteRange> between(byte[][] leading, @Nullable Edge lower, @Nullable Edge upper);

    /** Adds the bytes that a key can consist of. */
    void describe(KeyPattern pattern);
}
