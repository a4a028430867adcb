package io.github.bigtableorm.transfer;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Defaults;
import io.github.bigtableorm.codec.Encoding;
import io.github.bigtableorm.key.KeyLayout;
import io.github.bigtableorm.key.KeyText;
import io.github.bigtableorm.mapping.Slot;
import io.github.bigtableorm.mapping.Versioned;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Properties in a record: the form of one cell's value, inside that of the Optional, Versioned, List or Map. */
final class SlotForms {

    static final Form TIME = new Form(time -> Json.string(time.toString()), SlotForms::readTime);

    private static final String KEY = "key";
    private static final String VALUE = "value";
    private static final String TIMESTAMP = "timestamp";

    private SlotForms() {}

    private static Instant readTime(Json json) {
        try {
            return Instant.parse(json.asString());
        } catch (DateTimeParseException | IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "expected a time such as \"2024-01-31T12:00:00Z\", but found " + KeyText.quote(json.text()), e);
        }
    }

    static Form of(Slot slot, PlainForms forms) {
        Form cell = StoredForm.around(
                forms.of(slot.valueType()),
                slot.encoding() == Encoding.JSON,
                slot.codec()::encode,
                slot.codec()::decode);
        return switch (slot.kind()) {
            case VERSIONED -> version(cell);
            case HISTORY -> history(version(cell));
            case DYNAMIC -> map(requireNonNull(slot.keys()), forms, cell);
            default ->
                slot.propertyType() == Optional.class
                        ? new Form(
                                value -> cell.write(((Optional<?>) value).orElse(null)),
                                json -> Optional.ofNullable(cell.read(json)))
                        : cell;
        };
    }

    /** What a record that leaves a property out gives it: the same as a row without its cells. */
    static @Nullable Object absent(Slot slot) {
        return switch (slot.kind()) {
            case VERSIONED -> Versioned.empty();
            case HISTORY -> new ArrayList<>();
            case DYNAMIC -> new LinkedHashMap<>();
            default ->
                slot.propertyType() == Optional.class ? Optional.empty() : Defaults.defaultValue(slot.propertyType());
        };
    }

    private static Form version(Form cell) {
        return new Form(
                value -> {
                    Versioned<?> version = (Versioned<?>) value;
                    return version.isEmpty() && version.timestamp() == null
                            ? Json.NULL
                            : pair(VALUE, cell.write(version.value()), TIMESTAMP, TIME.write(version.timestamp()));
                },
                json -> {
                    Map<String, Json> fields = json.isObject() && !StoredForm.isStored(json)
                            ? json.fields(List.of(VALUE, TIMESTAMP))
                            : Map.of(VALUE, json);
                    Object value = cell.read(fields.get(VALUE));
                    if (TIME.read(fields.get(TIMESTAMP)) instanceof Instant time) {
                        return Versioned.of(value, time);
                    }
                    return value == null ? Versioned.empty() : Versioned.of(value);
                });
    }

    private static Form history(Form version) {
        return new Form(versions -> Json.array(((List<?>) versions).stream().map(version::write)), json -> {
            List<Versioned<?>> versions = new ArrayList<>();
            Set<Instant> times = new HashSet<>();
            for (Json each : json.elements()) {
                Versioned<?> read = (Versioned<?>) version.require(each, "a version");
                if (read.timestamp() != null && !times.add(read.timestamp())) {
                    throw new IllegalArgumentException(
                            "two versions have the millisecond " + read.timestamp() + ". Keep one");
                }
                versions.add(read);
            }
            return versions;
        });
    }

    /** An object if its keys can be field names, and otherwise an array of keys and values. */
    static Form map(KeyLayout keys, PlainForms forms, Form value) {
        Form key = KeyForms.of(keys, forms);
        boolean unquoted = Number.class.isAssignableFrom(keys.type()) || keys.type() == Boolean.class;
        return new Form(
                map -> {
                    Map<Json, Json> entries = new LinkedHashMap<>();
                    ((Map<?, ?>) map).forEach((k, v) -> entries.put(key.write(k), value.write(v)));
                    if (entries.keySet().stream()
                            .anyMatch(k -> k.isObject() || k.isArray() || k.isString() == unquoted)) {
                        return Json.array(entries.entrySet().stream()
                                .map(each -> pair(KEY, each.getKey(), VALUE, each.getValue())));
                    }
                    Map<String, Json> fields = new LinkedHashMap<>();
                    entries.forEach((k, v) -> fields.put(unquoted ? k.text() : k.asString(), v));
                    return Json.object(fields);
                },
                json -> {
                    Map<Object, Object> map = new LinkedHashMap<>();
                    if (json.isArray()) {
                        for (Json each : json.elements()) {
                            Map<String, Json> fields = each.fields(List.of(KEY, VALUE));
                            put(
                                    map,
                                    keys.normalize(key.require(fields.get(KEY), "a key")),
                                    value.read(fields.get(VALUE)));
                        }
                    } else {
                        json.fields()
                                .forEach((name, v) -> put(
                                        map,
                                        keys.normalize(
                                                key.require(unquoted ? new Json(name) : Json.string(name), "a key")),
                                        value.read(v)));
                    }
                    return map;
                });
    }

    private static void put(Map<Object, Object> map, Object key, @Nullable Object value) {
        if (value != null && map.put(key, value) != null) {
            throw new IllegalArgumentException("key " + KeyText.quote(key.toString()) + " comes twice. Keep one");
        }
    }

    private static Json pair(String firstName, Json first, String secondName, Json second) {
        Map<String, Json> fields = new LinkedHashMap<>();
        fields.put(firstName, first);
        fields.put(secondName, second);
        return Json.object(fields);
    }
}
