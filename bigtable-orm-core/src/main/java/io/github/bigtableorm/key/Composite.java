package io.github.bigtableorm.key;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.bytes.ByteRange;
import io.github.bigtableorm.internal.bytes.KeyText;
import io.github.bigtableorm.internal.key.CompositeFormats;
import io.github.bigtableorm.internal.key.CompositeFraming;
import io.github.bigtableorm.internal.key.KeyLayout;
import io.github.bigtableorm.internal.key.Part;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@link CompositeKey} without a record: any number of parts, each stored with a tag for its type. Parts are text,
 * bytes, whole numbers, doubles, booleans, Instants and UUIDs. Whole numbers are held as {@code Long} and bytes as
 * {@link ByteString}.
 */
public final class Composite implements Comparable<Composite> {

    private final List<Object> parts;
    private final ByteString bytes;

    private Composite(Object[] values) {
        byte[][] fields = new byte[values.length][];
        for (int i = 0; i < values.length; i++) {
            fields[i] = Part.TAGGED.encode(values[i]);
        }
        this.parts = Arrays.stream(fields).map(CompositeFormats::untag).toList();
        this.bytes = CompositeFraming.OPEN.join(fields);
    }

    public static Composite of(Object... parts) {
        return new Composite(parts);
    }

    /** Reads what {@link #toByteString()} gave. */
    public static Composite parse(ByteString bytes) {
        if (KeyLayout.COMPOSITE.decode(bytes) instanceof Composite composite) {
            return composite;
        }
        throw new IllegalArgumentException(KeyText.quote(bytes) + " is not the stored form of a Composite");
    }

    public List<Object> parts() {
        return parts;
    }

    public <T> T get(int index, Class<T> type) {
        return type.cast(parts.get(index));
    }

    /** The stored form. */
    public ByteString toByteString() {
        return bytes;
    }

    @Override
    public int compareTo(Composite other) {
        return ByteRange.compare(bytes, other.bytes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Composite that && bytes.equals(that.bytes);
    }

    @Override
    public int hashCode() {
        return bytes.hashCode();
    }

    @Override
    public String toString() {
        return "Composite" + parts;
    }
}
