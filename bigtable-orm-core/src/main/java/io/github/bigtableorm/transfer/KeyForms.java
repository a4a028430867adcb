package io.github.bigtableorm.transfer;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.key.Composite;
import io.github.bigtableorm.key.KeyLayout;
import io.github.bigtableorm.key.Part;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.springframework.beans.BeanUtils;

/** Ids and map keys in a record: a scalar as itself, a record as an object, a {@link Composite} as an array. */
final class KeyForms {

    /** The parts of a Composite whose type JSON does not show, which are written as {@code {"uuid": "..."}}. */
    private static final Map<String, Class<?>> TAGS =
            Map.of("bytes", ByteString.class, "instant", Instant.class, "uuid", UUID.class, "double", Double.class);

    private static final Pattern WHOLE_NUMBER = Pattern.compile("-?[0-9]+");

    private KeyForms() {}

    static Form of(KeyLayout key, PlainForms forms) {
        Form plain = key.type() == Composite.class
                ? composite(forms)
                : key.isScalar() ? forms.of(key.type()) : record(key, forms);
        return StoredForm.around(plain, false, key::encode, key::decode);
    }

    private static Form record(KeyLayout key, PlainForms forms) {
        List<String> keyOrder = key.parts().stream().map(Part::name).toList();
        List<String> names = Arrays.stream(key.type().getRecordComponents())
                .map(RecordComponent::getName)
                .toList();
        Map<String, Form> parts =
                key.parts().stream().collect(Collectors.toMap(Part::name, part -> forms.of(part.type())));
        Constructor<?> constructor = BeanUtils.getResolvableConstructor(key.type());
        return new Form(
                id -> {
                    List<Object> values = key.valuesOf(id);
                    Map<String, Json> fields = new LinkedHashMap<>();
                    names.forEach(name -> fields.put(
                            name, requireNonNull(parts.get(name)).write(values.get(keyOrder.indexOf(name)))));
                    return Json.object(fields);
                },
                json -> {
                    Map<String, Json> fields = json.fields(names);
                    return BeanUtils.instantiateClass(
                            constructor,
                            names.stream()
                                    .map(name -> requireNonNull(parts.get(name))
                                            .require(fields.get(name), "key part '" + name + "'"))
                                    .toArray());
                });
    }

    private static Form composite(PlainForms forms) {
        Map<String, Form> tagged = new TreeMap<>();
        TAGS.forEach((tag, type) -> tagged.put(tag, forms.of(type)));
        return new Form(
                id -> Json.array(((Composite) id).parts().stream().map(part -> writePart(part, tagged))),
                json -> Composite.of(json.elements().stream()
                        .map(part -> readPart(part, tagged))
                        .toArray()));
    }

    private static Json writePart(Object part, Map<String, Form> tagged) {
        for (Map.Entry<String, Class<?>> tag : TAGS.entrySet()) {
            if (tag.getValue().isInstance(part)) {
                return Json.object(Map.of(
                        tag.getKey(), requireNonNull(tagged.get(tag.getKey())).write(part)));
            }
        }
        return part instanceof String text ? Json.string(text) : new Json(part.toString());
    }

    private static Object readPart(Json part, Map<String, Form> tagged) {
        if (part.isString()) {
            return part.asString();
        } else if (WHOLE_NUMBER.matcher(part.text()).matches()) {
            return Long.valueOf(part.text());
        } else if (part.text().equals("true") || part.text().equals("false")) {
            return Boolean.valueOf(part.text());
        }
        Map<String, Json> fields = part.isObject() ? part.fields(List.copyOf(tagged.keySet())) : Map.of();
        part.require(
                fields.size() == 1, "text, a whole number, a boolean, or an object with one of " + tagged.keySet());
        String tag = fields.keySet().iterator().next();
        return requireNonNull(tagged.get(tag)).require(fields.get(tag), tag);
    }
}
