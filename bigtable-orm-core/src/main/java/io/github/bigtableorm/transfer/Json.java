package io.github.bigtableorm.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.bigtableorm.key.KeyText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * The text of one JSON value. Its members are cut from that text, so white space and digits stay as they were.
 *
 * @param members the fields of an object, if whoever found it has cut them out already
 */
record Json(String text, @Nullable Map<String, Json> members) {

    static final int MAX_DEPTH = 500;
    static final int MAX_NUMBER_LENGTH = 1000;
    static final Json NULL = new Json("null");

    /** For the structure of records, and for records of no type. Entities' values go through their own mapper. */
    static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .maxNumberLength(MAX_NUMBER_LENGTH)
                            .maxStringLength(Integer.MAX_VALUE)
                            .build())
                    .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
                    .build())
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    Json(String text) {
        this(text, null);
    }

    static Json string(String value) {
        return new Json(MAPPER.writeValueAsString(value));
    }

    static Json object(Map<String, Json> fields) {
        return new Json(fields.entrySet().stream()
                .map(field -> string(field.getKey()).text + ":" + field.getValue().text)
                .collect(Collectors.joining(",", "{", "}")));
    }

    static Json array(Stream<Json> elements) {
        return new Json(elements.map(Json::text).collect(Collectors.joining(",", "[", "]")));
    }

    boolean isNull() {
        return text.equals(NULL.text);
    }

    boolean isObject() {
        return text.startsWith("{");
    }

    boolean isArray() {
        return text.startsWith("[");
    }

    boolean isString() {
        return text.startsWith("\"");
    }

    String asString() {
        require(isString(), "a string");
        return MAPPER.readValue(text, String.class);
    }

    /** In their order. A name that comes twice is refused, as one of its values would be lost. */
    Map<String, Json> fields() {
        if (members != null) {
            return members;
        }
        require(isObject(), "an object");
        Map<String, Json> fields = new LinkedHashMap<>();
        try (JsonParser parser = open()) {
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                parser.nextToken();
                if (fields.put(name, cut(parser)) != null) {
                    throw new IllegalArgumentException("field " + KeyText.quote(name) + " comes twice. Keep one");
                }
            }
        }
        return fields;
    }

    /** As {@link #fields()}, and refuses any field but the given ones. */
    Map<String, Json> fields(List<String> known) {
        Map<String, Json> fields = fields();
        for (String name : fields.keySet()) {
            if (!known.contains(name)) {
                throw new IllegalArgumentException(
                        "field %s is not one of %s. Remove or rename it".formatted(KeyText.quote(name), known));
            }
        }
        return fields;
    }

    List<Json> elements() {
        require(isArray(), "an array");
        List<Json> elements = new ArrayList<>();
        try (JsonParser parser = open()) {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                elements.add(cut(parser));
            }
        }
        return elements;
    }

    private JsonParser open() {
        JsonParser parser = MAPPER.createParser(text.toCharArray());
        parser.nextToken();
        return parser;
    }

    private Json cut(JsonParser parser) {
        int start = (int) parser.currentTokenLocation().getCharOffset();
        parser.skipChildren().finishToken();
        return new Json(text.substring(start, (int) parser.currentLocation().getCharOffset()));
    }

    void require(boolean holds, String expected) {
        if (!holds) {
            throw new IllegalArgumentException("expected " + expected + ", but found " + KeyText.quote(text));
        }
    }

    /** Whether, as a value deep in a record, this stays on one line and within the limits, and is cut out unchanged. */
    boolean fitsInRecord() {
        if (text.indexOf('\n') >= 0 || text.indexOf('\r') >= 0 || text.trim().length() < text.length()) {
            return false;
        } else if (text.length() < MAX_DEPTH && !(text.contains("{") && text.contains("\\u"))) {
            return true;
        }
        try (JsonParser parser = MAPPER.createParser(("[[[" + text + "]]]").getBytes(UTF_8))) {
            parser.nextToken();
            parser.skipChildren();
            return true;
        } catch (JacksonException pastALimit) {
            return false;
        }
    }
}
