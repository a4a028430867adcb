package io.github.bigtableorm.transfer;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a value looks in a record.
 *
 * @param writer never sees null
 * @param reader never sees JSON's null, and throws any runtime exception for what is no such value
 */
record Form(Function<Object, Json> writer, Function<Json, @Nullable Object> reader) {

    Json write(@Nullable Object value) {
        return value == null ? Json.NULL : writer.apply(value);
    }

    @Nullable
    Object read(@Nullable Json json) {
        return json == null || json.isNull() ? null : reader.apply(json);
    }

    /** Reads what must be there. */
    Object require(@Nullable Json json, String what) {
        Object value = read(json);
        if (value == null) {
            throw new IllegalArgumentException(what + " is missing or null. Give it a value");
        }
        return value;
    }
}
