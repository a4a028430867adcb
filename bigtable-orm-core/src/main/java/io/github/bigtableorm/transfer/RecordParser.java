package io.github.bigtableorm.transfer;

import io.github.bigtableorm.internal.bytes.KeyText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.json.JsonMapper;

/**
 * Jackson's parser, standing at a value, with the text that it parses. Tokens alone would lose the white space and the
 * escapes that a {@code JsonValue} must keep. Each method that reads the value passes it, so call only one.
 */
record RecordParser(JsonParser parser, Excerpts source) {

    static final StreamReadConstraints LIMITS = StreamReadConstraints.builder()
            .maxNestingDepth(500)
            .maxNumberLength(1000)
            .maxNameLength(50_000)
            .maxStringLength(Integer.MAX_VALUE)
            .build();

    /** For the structure of records, and for records of no type. Entities' values go through their own mapper. */
    static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(LIMITS)
                    .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
                    .build())
            .build();

    interface Excerpts {
        String between(int start, int end);
    }

    static <R extends @Nullable Object> R parse(String json, Function<RecordParser, R> reader) {
        try (JsonParser parser = MAPPER.createParser(json.toCharArray())) {
            parser.nextToken();
            return reader.apply(new RecordParser(parser, json::substring));
        }
    }

    boolean isAt(JsonToken token) {
        return parser.hasToken(token);
    }

    /** The value as it was written. */
    String text() {
        int start = offset(parser.currentTokenLocation());
        parser.skipChildren().finishToken();
        return source.between(start, offset(parser.currentLocation()));
    }

    /** A parser counts either bytes or chars, and gives -1 for the other. */
    private static int offset(TokenStreamLocation location) {
        return (int) Math.max(location.getByteOffset(), location.getCharOffset());
    }

    String string() {
        expect(JsonToken.VALUE_STRING, "a string");
        return parser.getString();
    }

    <E> List<E> elements(Function<RecordParser, E> reader) {
        expect(JsonToken.START_ARRAY, "an array");
        List<E> elements = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            elements.add(reader.apply(this));
        }
        return elements;
    }

    /** The values of an object whose fields are all among the given ones. */
    Map<String, @Nullable Object> fields(Map<String, JsonForm> known) {
        return fields(name -> {
            JsonForm form = known.get(name);
            if (form == null) {
                throw new IllegalArgumentException(JsonErrors.unknownField(name, known.keySet()));
            }
            return form;
        });
    }

    /** In their order. A name that comes twice is refused, as one of its values would be lost. */
    Map<String, @Nullable Object> fields(Function<String, JsonForm> forms) {
        expect(JsonToken.START_OBJECT, "an object");
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            if (values.containsKey(name)) {
                throw new IllegalArgumentException("field " + KeyText.quote(name) + " comes twice. Keep one");
            }
            JsonForm form = forms.apply(name);
            parser.nextToken();
            try {
                values.put(name, form.read(this));
            } catch (RuntimeException e) {
                throw new IllegalArgumentException(JsonErrors.inField(name, JsonErrors.describe(e)), e);
            }
        }
        return values;
    }

    void expect(JsonToken token, String description) {
        if (!isAt(token)) {
            throw JsonErrors.expected(description, text());
        }
    }
}
