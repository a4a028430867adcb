package io.github.bigtableorm.codec;

import io.github.bigtableorm.internal.codec.CellJson;
import java.io.StringWriter;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.annotation.JsonSerialize;

/** JSON text that is stored exactly as it is. Two values are equal if their text is. */
@JsonSerialize(using = JsonValue.Serializer.class)
@JsonDeserialize(using = JsonValue.Deserializer.class)
public final class JsonValue {

    private final String text;

    private JsonValue(String text) {
        this.text = text;
    }

    /**
     * Wraps one JSON document.
     *
     * @throws IllegalArgumentException if the text is anything else
     */
    public static JsonValue of(String text) {
        try (JsonParser parser = CellJson.FACTORY.createParser(ObjectReadContext.empty(), text)) {
            Assert.isTrue(parser.nextToken() != null, "A JsonValue needs one JSON document, but the text is blank");
            parser.skipChildren();
            Assert.isTrue(parser.nextToken() == null, "A JsonValue takes one JSON document, but the text holds more");
            return new JsonValue(text);
        } catch (JacksonException e) {
            throw new IllegalArgumentException("A JsonValue needs valid JSON: " + e.getOriginalMessage(), e);
        }
    }

    public String text() {
        return text;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof JsonValue that && text.equals(that.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }

    static final class Serializer extends ValueSerializer<JsonValue> {
        @Override
        public void serialize(JsonValue value, JsonGenerator generator, SerializationContext context) {
            generator.writeRawValue(value.text);
        }
    }

    /** Inside another document the value keeps its tokens, numbers to the digit, but not its white space. */
    static final class Deserializer extends ValueDeserializer<JsonValue> {
        @Override
        public JsonValue deserialize(JsonParser parser, DeserializationContext context) {
            StringWriter text = new StringWriter();
            try (JsonGenerator generator = CellJson.FACTORY.createGenerator(ObjectWriteContext.empty(), text)) {
                do {
                    if (parser.currentToken().isNumeric()) {
                        generator.writeNumber(parser.getString());
                    } else {
                        generator.copyCurrentEvent(parser);
                    }
                } while (!generator.streamWriteContext().inRoot() && parser.nextToken() != null);
            }
            return new JsonValue(text.toString());
        }
    }
}
