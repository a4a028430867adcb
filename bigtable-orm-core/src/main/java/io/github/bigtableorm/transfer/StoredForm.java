package io.github.bigtableorm.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.protobuf.ByteString;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.JsonNode;

/**
 * A value as plain JSON where that gives it back exactly, and otherwise as the bytes that Bigtable holds: {@code
 * {"@text": "..."}} or {@code {"@bytes": "<base64>"}}.
 *
 * @param plainIsExact if not, each value is read back before it is trusted to the plain form
 */
record StoredForm(
        JsonForm plain,
        boolean plainIsExact,
        Function<Object, ByteString> encoder,
        Function<ByteString, @Nullable Object> decoder) {

    private static final JsonForm TEXT = new JsonForm(
            bytes -> JsonForm.NODES.stringNode(((ByteString) bytes).toStringUtf8()),
            json -> ByteString.copyFromUtf8(json.string()));
    private static final Map<String, JsonForm> FIELDS = Map.of("@text", TEXT, "@bytes", ValueForms.BYTES);
    private static final Pattern STORED = Pattern.compile("\\{\\s*\"@(text|bytes)\"");
    private static final CharMatcher BINARY = CharMatcher.javaIsoControl().and(CharMatcher.noneOf("\t\r\n"));

    JsonForm form() {
        return JsonForm.ofText(this::write, this::read);
    }

    static boolean isStored(String json) {
        return json.startsWith("{") && STORED.matcher(json).lookingAt();
    }

    private JsonNode write(Object value) {
        String json = plainIfExact(value);
        if (json != null) {
            return JsonForm.raw(json);
        }
        ByteString bytes = encoder.apply(value);
        return bytes.isValidUtf8() && BINARY.matchesNoneOf(bytes.toStringUtf8())
                ? JsonForm.NODES.objectNode().set("@text", TEXT.write(bytes))
                : JsonForm.NODES.objectNode().set("@bytes", ValueForms.BYTES.write(bytes));
    }

    private @Nullable String plainIfExact(Object value) {
        try {
            String json = JsonForm.text(plain.write(value));
            return !json.equals("null")
                            && !isStored(json)
                            && fitsInRecord(json)
                            && (plainIsExact || same(value, plain.read(json)))
                    ? json
                    : null;
        } catch (RuntimeException hasNoPlainForm) {
            return null;
        }
    }

    /** Whether it stays on one line and is read back unchanged. Throws if, deep in a record, it would pass a limit. */
    private static boolean fitsInRecord(String json) {
        if (json.length() >= RecordParser.LIMITS.getMaxNestingDepth() || (json.contains("{") && json.contains("\\u"))) {
            try (JsonParser parser = RecordParser.MAPPER.createParser(("[[[" + json + "]]]").getBytes(UTF_8))) {
                parser.nextToken();
                parser.skipChildren();
            }
        }
        return json.indexOf('\n') < 0 && json.indexOf('\r') < 0 && json.trim().length() == json.length();
    }

    /** Stored bytes decide, as equals may overlook a field, unless they differ each time, as with encryption. */
    private boolean same(Object value, @Nullable Object readBack) {
        ByteString bytes = encoder.apply(value);
        return readBack != null
                && (bytes.equals(encoder.apply(readBack))
                        || (!bytes.equals(encoder.apply(value)) && Objects.deepEquals(value, readBack)));
    }

    private @Nullable Object read(String json) {
        if (!isStored(json)) {
            return plain.read(json);
        }
        Map<String, @Nullable Object> fields = RecordParser.parse(json, object -> object.fields(FIELDS));
        if (fields.size() != 1 || !(fields.values().iterator().next() instanceof ByteString bytes)) {
            throw JsonErrors.expected("\"@text\" or \"@bytes\" alone, with a string", json);
        }
        try {
            return JsonForm.required(decoder.apply(bytes), "the stored value");
        } catch (JacksonException e) {
            throw JsonErrors.expected("the stored form of a value", json);
        }
    }
}
