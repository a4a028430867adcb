package io.github.bigtableorm.transfer;

import com.google.common.base.CharMatcher;
import com.google.protobuf.ByteString;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A value as plain JSON where that gives it back exactly, and otherwise as the bytes that Bigtable holds: {@code
 * {"@text": "..."}} or {@code {"@bytes": "<base64>"}}.
 */
final class StoredForm {

    private static final String TEXT = "@text";
    private static final String BYTES = "@bytes";
    private static final Pattern STORED = Pattern.compile("\\{\\s*\"@(text|bytes)\"");
    private static final CharMatcher BINARY = CharMatcher.javaIsoControl().and(CharMatcher.noneOf("\t\r\n"));

    private final Form plain;
    private final boolean plainIsExact;
    private final Function<Object, ByteString> encoder;
    private final Function<ByteString, @Nullable Object> decoder;

    private StoredForm(
            Form plain,
            boolean plainIsExact,
            Function<Object, ByteString> encoder,
            Function<ByteString, @Nullable Object> decoder) {
        this.plain = plain;
        this.plainIsExact = plainIsExact;
        this.encoder = encoder;
        this.decoder = decoder;
    }

    /** Unless the plain form is known to be exact, each value is read back before it is trusted to it. */
    static Form around(
            Form plain,
            boolean plainIsExact,
            Function<Object, ByteString> encoder,
            Function<ByteString, @Nullable Object> decoder) {
        StoredForm form = new StoredForm(plain, plainIsExact, encoder, decoder);
        return new Form(form::write, form::read);
    }

    static boolean isStored(Json json) {
        return json.isObject() && STORED.matcher(json.text()).lookingAt();
    }

    private Json write(Object value) {
        Json json = plainIfExact(value);
        if (json != null) {
            return json;
        }
        ByteString bytes = encoder.apply(value);
        return Json.object(
                bytes.isValidUtf8() && BINARY.matchesNoneOf(bytes.toStringUtf8())
                        ? Map.of(TEXT, Json.string(bytes.toStringUtf8()))
                        : Map.of(BYTES, PlainForms.BYTES.write(bytes)));
    }

    private @Nullable Json plainIfExact(Object value) {
        try {
            Json json = plain.write(value);
            return !json.isNull()
                            && !isStored(json)
                            && json.fitsInRecord()
                            && (plainIsExact || same(value, plain.require(json, "the value")))
                    ? json
                    : null;
        } catch (RuntimeException hasNoPlainForm) {
            return null;
        }
    }

    /** Stored bytes decide, as equals may overlook a field, unless they differ each time, as with encryption. */
    private boolean same(Object value, Object readBack) {
        ByteString bytes = encoder.apply(value);
        return bytes.equals(encoder.apply(readBack))
                || (!bytes.equals(encoder.apply(value)) && Objects.deepEquals(value, readBack));
    }

    private @Nullable Object read(Json json) {
        if (!isStored(json)) {
            return plain.read(json);
        }
        Map<String, Json> fields = json.fields();
        json.require(fields.size() == 1, "\"@text\" or \"@bytes\" alone");
        Json text = fields.get(TEXT);
        Object value = decoder.apply(
                text != null
                        ? ByteString.copyFromUtf8(text.asString())
                        : (ByteString) PlainForms.BYTES.require(fields.get(BYTES), BYTES));
        json.require(value != null, "the stored form of a value");
        return value;
    }
}
