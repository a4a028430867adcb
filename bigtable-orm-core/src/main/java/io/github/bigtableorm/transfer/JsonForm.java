package io.github.bigtableorm.transfer;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.POJONode;
import tools.jackson.databind.util.RawValue;

/**
 * How a value looks in a record. Its functions never see null, and throw any runtime exception for what is no such
 * value. It can be read from a parser or from its text, and each form is written for the one that suits it.
 */
record JsonForm(
        Function<Object, JsonNode> writer,
        Function<RecordParser, @Nullable Object> reader,
        Function<String, @Nullable Object> textReader) {

    static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    JsonForm(Function<Object, JsonNode> writer, Function<RecordParser, @Nullable Object> reader) {
        this(writer, reader, text -> RecordParser.parse(text, reader));
    }

    static JsonForm ofText(Function<Object, JsonNode> writer, Function<String, @Nullable Object> reader) {
        return new JsonForm(writer, json -> reader.apply(json.text()), reader);
    }

    JsonNode write(@Nullable Object value) {
        return value == null ? NODES.nullNode() : writer.apply(value);
    }

    @Nullable
    Object read(RecordParser json) {
        return json.isAt(JsonToken.VALUE_NULL) ? null : reader.apply(json);
    }

    @Nullable
    Object read(String json) {
        return json.equals("null") ? null : textReader.apply(json);
    }

    static Object required(@Nullable Object value, String what) {
        if (value == null) {
            throw new IllegalArgumentException(what + " is missing or null. Give it a value");
        }
        return value;
    }

    /** A node that is written as exactly this text. */
    static JsonNode raw(String json) {
        return NODES.rawValueNode(new RawValue(json));
    }

    static String text(JsonNode node) {
        return node instanceof POJONode pojo && pojo.getPojo() instanceof RawValue raw
                ? raw.rawValue().toString()
                : RecordParser.MAPPER.writeValueAsString(node);
    }
}
