package io.github.bigtableorm.transfer;

import static io.github.bigtableorm.transfer.JsonForm.NODES;
import static io.github.bigtableorm.transfer.JsonForm.required;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Defaults;
import com.google.common.collect.ImmutableMap;
import io.github.bigtableorm.codec.Encoding;
import io.github.bigtableorm.internal.model.Slot;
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
import tools.jackson.core.JsonToken;

/** Properties in a record: the form of one cell's value, inside that of the Optional, Versioned, List or Map. */
final class PropertyForms {

    static final JsonForm TIME = new JsonForm(time -> NODES.stringNode(time.toString()), PropertyForms::readTime);

    private static final String VALUE = "value";
    private static final String TIMESTAMP = "timestamp";

    private PropertyForms() {}

    private static Instant readTime(RecordParser json) {
        String text = json.isAt(JsonToken.VALUE_STRING) ? json.string() : json.text();
        try {
            return Instant.parse(text);
        } catch (DateTimeParseException e) {
            throw JsonErrors.expected("a time such as \"2024-01-31T12:00:00Z\"", text);
        }
    }

    static JsonForm of(Slot slot, ValueForms forms) {
        JsonForm cell = new StoredForm(
                        forms.of(slot.valueType()),
                        slot.encoding() == Encoding.JSON,
                        slot.codec()::encode,
                        slot.codec()::decode)
                .form();
        return switch (slot.kind()) {
            case VERSIONED -> version(cell);
            case VERSIONED_LIST -> history(version(cell));
            case DYNAMIC -> MapForm.of(requireNonNull(slot.keys()), forms, cell);
            default ->
                slot.propertyType() == Optional.class
                        ? new JsonForm(
                                value -> cell.write(((Optional<?>) value).orElse(null)),
                                json -> Optional.ofNullable(cell.read(json)))
                        : cell;
        };
    }

    /** What a record that leaves a property out gives it: the same as a row without its cells. */
    static @Nullable Object absent(Slot slot) {
        return switch (slot.kind()) {
            case VERSIONED -> Versioned.empty();
            case VERSIONED_LIST -> new ArrayList<>();
            case DYNAMIC -> new LinkedHashMap<>();
            default ->
                slot.propertyType() == Optional.class ? Optional.empty() : Defaults.defaultValue(slot.propertyType());
        };
    }

    private static JsonForm version(JsonForm cell) {
        Map<String, JsonForm> fields = ImmutableMap.of(VALUE, cell, TIMESTAMP, TIME);
        return JsonForm.ofText(
                value -> {
                    Versioned<?> version = (Versioned<?>) value;
                    return version.isEmpty() && version.timestamp() == null
                            ? NODES.nullNode()
                            : NODES.objectNode()
                                    .set(VALUE, cell.write(version.value()))
                                    .set(TIMESTAMP, TIME.write(version.timestamp()));
                },
                json -> {
                    if (!json.startsWith("{") || StoredForm.isStored(json)) {
                        return versioned(cell.read(json), null);
                    }
                    Map<String, @Nullable Object> values = RecordParser.parse(json, object -> object.fields(fields));
                    return versioned(values.get(VALUE), (Instant) values.get(TIMESTAMP));
                });
    }

    private static Versioned<?> versioned(@Nullable Object value, @Nullable Instant time) {
        if (time != null) {
            return Versioned.of(value, time);
        }
        return value == null ? Versioned.empty() : Versioned.of(value);
    }

    private static JsonForm history(JsonForm version) {
        return new JsonForm(
                versions -> NODES.arrayNode()
                        .addAll(((List<?>) versions)
                                .stream().map(version::write).toList()),
                json -> {
                    Set<Instant> times = new HashSet<>();
                    return json.elements(each -> {
                        Versioned<?> read = (Versioned<?>) required(version.read(each), "a version");
                        if (read.timestamp() != null && !times.add(read.timestamp())) {
                            throw new IllegalArgumentException(
                                    "two versions have the millisecond " + read.timestamp() + ". Keep one");
                        }
                        return read;
                    });
                });
    }
}
