package io.github.bigtableorm.mapping;

import com.google.protobuf.ByteString;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The cells of a row, as a {@link RowPatch} sees and changes them. Cells that it leaves alone are kept as they are. */
public interface RawRow {

    ByteString key();

    /** The qualifiers present in a family, in order. */
    List<ByteString> qualifiers(String family);

    /** The newest value of a column, or null if it is absent. */
    @Nullable
    ByteString get(String family, ByteString qualifier);

    /** Replaces the newest value of a column, keeping its timestamp and the older versions, or adds the column. */
    void set(String family, ByteString qualifier, ByteString value);

    /** Removes a column with all its versions. */
    void remove(String family, ByteString qualifier);

    /**
     * Moves a column with all its versions. If it is absent and the target is a plain property, that is cleared too, as
     * an older release may have saved a null.
     */
    void rename(String family, ByteString qualifier, String newFamily, ByteString newQualifier);

    /** Converts every version of a column, as a change of type needs. Empty cells stay empty. */
    void transform(String family, String qualifier, UnaryOperator<ByteString> conversion);

    /** The newest value read as JSON, or null if the column is absent or empty. */
    <V> @Nullable V getJson(String family, String qualifier, Class<V> type);

    /** {@link #set Sets} a column to a value's JSON. Null gives an empty cell, which reads as null. */
    void setJson(String family, String qualifier, @Nullable Object value);

    /** {@link #transform Converts} every version of a JSON column. */
    <V> void transformJson(String family, String qualifier, Class<V> oldType, Function<V, ?> conversion);

    default @Nullable ByteString get(String family, String qualifier) {
        return get(family, ByteString.copyFromUtf8(qualifier));
    }

    default void set(String family, String qualifier, ByteString value) {
        set(family, ByteString.copyFromUtf8(qualifier), value);
    }

    default void remove(String family, String qualifier) {
        remove(family, ByteString.copyFromUtf8(qualifier));
    }

    default void rename(String family, String qualifier, String newFamily, String newQualifier) {
        rename(family, ByteString.copyFromUtf8(qualifier), newFamily, ByteString.copyFromUtf8(newQualifier));
    }
}
