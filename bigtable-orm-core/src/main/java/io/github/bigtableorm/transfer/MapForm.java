package io.github.bigtableorm.transfer;

import static io.github.bigtableorm.transfer.JsonForm.NODES;

import com.google.common.collect.ImmutableMap;
import io.github.bigtableorm.internal.bytes.KeyText;
import io.github.bigtableorm.internal.key.KeyLayout;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Dynamic columns in a record: an object if their keys can be field names, and otherwise an array of keys and values.
 *
 * @param unquoted whether a field's name is the JSON of its key, and not the content of a string
 */
record MapForm(KeyLayout keys, JsonForm key, JsonForm value, boolean unquoted) {

    static JsonForm of(KeyLayout keys, ValueForms forms, JsonForm value) {
        boolean unquoted = Number.class.isAssignableFrom(keys.type()) || keys.type() == Boolean.class;
        MapForm form = new MapForm(keys, KeyForms.of(keys, forms), value, unquoted);
        return new JsonForm(form::write, form::read);
    }

    private JsonNode write(Object map) {
        Map<String, JsonNode> entries = new LinkedHashMap<>();
        ((Map<?, ?>) map).forEach((k, v) -> entries.put(JsonForm.text(key.write(k)), value.write(v)));
        if (entries.keySet().stream()
                .anyMatch(k -> k.startsWith("{") || k.startsWith("[") || k.startsWith("\"") == unquoted)) {
            ArrayNode array = NODES.arrayNode();
            entries.forEach(
                    (k, v) -> array.addObject().set("key", JsonForm.raw(k)).set("value", v));
            return array;
        }
        ObjectNode object = NODES.objectNode();
        entries.forEach((k, v) -> object.set(unquoted ? k : RecordParser.parse(k, RecordParser::string), v));
        return object;
    }

    private Map<Object, Object> read(RecordParser json) {
        Map<Object, Object> map = new LinkedHashMap<>();
        if (json.isAt(JsonToken.START_ARRAY)) {
            Map<String, JsonForm> fields = ImmutableMap.of("key", key, "value", value);
            json.elements(entry -> entry.fields(fields))
                    .forEach(entry -> put(map, entry.get("key"), entry.get("value")));
        } else {
            json.fields(name -> value).forEach((name, v) -> put(map, keyNamed(name), v));
        }
        return map;
    }

    private @Nullable Object keyNamed(String name) {
        try {
            return key.read(unquoted ? name : JsonForm.text(NODES.stringNode(name)));
        } catch (JacksonException notJson) {
            throw JsonErrors.expected("a key of the type " + keys.type().getSimpleName(), name);
        }
    }

    private void put(Map<Object, Object> map, @Nullable Object k, @Nullable Object v) {
        Object normal = keys.normalize(JsonForm.required(k, "a key"));
        if (v != null && map.put(normal, v) != null) {
            throw new IllegalArgumentException("key " + KeyText.quote(normal.toString()) + " comes twice. Keep one");
        }
    }
}
