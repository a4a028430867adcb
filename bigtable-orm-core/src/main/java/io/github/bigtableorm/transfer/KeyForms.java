package io.github.bigtableorm.transfer;

import static io.github.bigtableorm.transfer.JsonForm.NODES;
import static io.github.bigtableorm.transfer.JsonForm.required;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.key.KeyLayout;
import io.github.bigtableorm.internal.key.Part;
import io.github.bigtableorm.key.Composite;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;
import org.springframework.util.Assert;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Ids and map keys in a record: a scalar as itself, a record as an object, a {@link Composite} as an array. */
final class KeyForms {

    /** The parts of a Composite whose type JSON does not show, which are written as {@code {"uuid": "..."}}. */
    private static final Map<String, Class<?>> TAGS =
            Map.of("bytes", ByteString.class, "instant", Instant.class, "uuid", UUID.class, "double", Double.class);

    private KeyForms() {}

    static JsonForm of(KeyLayout key, ValueForms forms) {
        JsonForm plain = key.type() == Composite.class
                ? composite(forms)
                : key.isScalar() ? forms.of(key.type()) : record(key, forms);
        return new StoredForm(plain, false, key::encode, key::decode).form();
    }

    private static JsonForm record(KeyLayout key, ValueForms forms) {
        List<String> keyOrder = key.parts().stream().map(Part::name).toList();
        Map<String, JsonForm> parts = new LinkedHashMap<>();
        for (RecordComponent component : key.type().getRecordComponents()) {
            parts.put(
                    component.getName(),
                    forms.of(key.parts()
                            .get(keyOrder.indexOf(component.getName()))
                            .type()));
        }
        Constructor<?> constructor = BeanUtils.getResolvableConstructor(key.type());
        return new JsonForm(
                id -> {
                    List<Object> values = key.valuesOf(id);
                    ObjectNode object = NODES.objectNode();
                    parts.forEach((name, part) -> object.set(name, part.write(values.get(keyOrder.indexOf(name)))));
                    return object;
                },
                json -> {
                    Map<String, @Nullable Object> values = json.fields(parts);
                    return BeanUtils.instantiateClass(
                            constructor,
                            parts.keySet().stream()
                                    .map(name -> required(values.get(name), "key part '" + name + "'"))
                                    .toArray());
                });
    }

    private static JsonForm composite(ValueForms forms) {
        Map<String, JsonForm> tagged = new TreeMap<>(Maps.transformValues(TAGS, forms::of));
        return new JsonForm(
                id -> NODES.arrayNode()
                        .addAll(((Composite) id)
                                .parts().stream()
                                        .map(part -> writePart(part, tagged))
                                        .toList()),
                json -> Composite.of(
                        json.elements(part -> readPart(part, tagged)).toArray()));
    }

    private static JsonNode writePart(Object part, Map<String, JsonForm> tagged) {
        for (Map.Entry<String, Class<?>> tag : TAGS.entrySet()) {
            if (tag.getValue().isInstance(part)) {
                return NODES.objectNode()
                        .set(
                                tag.getKey(),
                                requireNonNull(tagged.get(tag.getKey())).write(part));
            }
        }
        return part instanceof String text ? NODES.stringNode(text) : JsonForm.raw(part.toString());
    }

    private static Object readPart(RecordParser part, Map<String, JsonForm> tagged) {
        return switch (part.parser().currentToken()) {
            case VALUE_STRING -> part.string();
            case VALUE_NUMBER_INT -> part.parser().getLongValue();
            case VALUE_TRUE, VALUE_FALSE -> part.parser().getBooleanValue();
            case START_OBJECT -> {
                Map<String, @Nullable Object> fields = part.fields(tagged);
                Assert.isTrue(fields.size() == 1, () -> "a key part takes exactly one of " + tagged.keySet());
                yield required(fields.values().iterator().next(), "a key part");
            }
            default ->
                throw JsonErrors.expected(
                        "text, a whole number, a boolean, or an object with one of " + tagged.keySet(), part.text());
        };
    }
}
