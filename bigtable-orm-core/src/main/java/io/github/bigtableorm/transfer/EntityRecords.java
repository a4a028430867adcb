package io.github.bigtableorm.transfer;

import static java.util.Objects.requireNonNull;

import io.github.bigtableorm.internal.column.Snapshot;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.Slot;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Turns entities into records and back, property by property, so that whatever can be mapped can be transferred.
 *
 * @param <T> the entity
 */
final class EntityRecords<T> {

    private static final String TIMESTAMPS = "@timestamps";

    private final EntityModel<T> model;
    private final Map<String, JsonForm> fields = new LinkedHashMap<>();
    private final Map<String, JsonForm> times = new LinkedHashMap<>();

    EntityRecords(EntityModel<T> model) {
        this.model = model;
        ValueForms forms = new ValueForms(model.codecs());
        fields.put(model.idName(), KeyForms.of(model.key(), forms));
        times.put(model.idName(), PropertyForms.TIME);
        for (Slot slot : model.columns().slots()) {
            fields.put(slot.name(), PropertyForms.of(slot, forms));
            if (slot.keys() != null) {
                times.put(slot.name(), MapForm.of(slot.keys(), forms, PropertyForms.TIME));
            } else if (slot.kind() != Slot.Kind.VERSIONED
                    && slot.kind() != Slot.Kind.VERSIONED_LIST
                    && slot.kind() != Slot.Kind.AGGREGATE_COUNTER) {
                times.put(slot.name(), PropertyForms.TIME);
            }
        }
        fields.put(
                TIMESTAMPS, new JsonForm(snapshot -> writeTimes((Snapshot<?>) snapshot), json -> json.fields(times)));
    }

    String write(Snapshot<T> snapshot) {
        ObjectNode record = JsonForm.NODES.objectNode();
        writeField(record, model.idName(), model.access().get(snapshot.entity(), model.idIndex()));
        for (Slot slot : model.columns().slots()) {
            writeField(record, slot.name(), model.access().get(snapshot.entity(), slot.index()));
        }
        writeField(record, TIMESTAMPS, snapshot);
        return JsonForm.text(record);
    }

    private void writeField(ObjectNode record, String name, @Nullable Object value) {
        JsonNode json = requireNonNull(fields.get(name)).write(value);
        if (!json.isNull()) {
            record.set(name, json);
        }
    }

    private JsonNode writeTimes(Snapshot<?> snapshot) {
        ObjectNode object = JsonForm.NODES.objectNode();
        // As a rule one write gave them all the same time.
        Map<Instant, JsonNode> written = new HashMap<>();
        snapshot.timestamps()
                .forEach((name, time) -> object.set(name, written.computeIfAbsent(time, PropertyForms.TIME::write)));
        snapshot.entryTimestamps()
                .forEach((name, byKey) ->
                        object.set(name, requireNonNull(times.get(name)).write(byKey)));
        return object.isEmpty() ? object.nullNode() : object;
    }

    /** Throws a runtime exception that says what is wrong with the record. */
    Snapshot<T> read(RecordParser record) {
        Map<String, @Nullable Object> given = record.fields(fields);
        @Nullable Object[] values = new Object[model.access().size()];
        values[model.idIndex()] = given.get(model.idName());
        Set<String> untouched = new HashSet<>();
        for (Slot slot : model.columns().slots()) {
            Object value = given.get(slot.name());
            values[slot.index()] = value != null ? value : PropertyForms.absent(slot);
            if (!slot.writable() && !given.containsKey(slot.name())) {
                // The column is another program's, so only a record that names it may change it.
                untouched.add(slot.name());
            } else if (value == null
                    && given.containsKey(slot.name())
                    && slot.propertyType().isPrimitive()) {
                throw new IllegalArgumentException(
                        JsonErrors.inField(slot.name(), JsonErrors.nullFor(slot.propertyType())));
            }
        }
        Map<String, Instant> timestamps = new HashMap<>();
        Map<String, Map<?, ?>> entryTimestamps = new HashMap<>();
        if (given.get(TIMESTAMPS) instanceof Map<?, ?> byProperty) {
            byProperty.forEach((name, time) -> {
                if (time instanceof Map<?, ?> byKey) {
                    entryTimestamps.put((String) name, byKey);
                } else {
                    timestamps.put((String) name, (Instant) JsonForm.required(time, "the timestamp of '" + name + "'"));
                }
            });
        }
        return new Snapshot<>(create(values), timestamps, entryTimestamps, untouched);
    }

    private T create(@Nullable Object[] values) {
        Class<?> idType = model.key().type();
        if (values[model.idIndex()] == null && idType != String.class) {
            throw new IllegalArgumentException("it has no '" + model.idName() + "'. Give each record its id");
        }
        try {
            return model.access().create(values);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(
                    model.name() + " refuses these values: " + NestedExceptionUtils.getMostSpecificCause(e), e);
        }
    }

    /** Refuses an entity that would get another id, and so another row, each time that its record is read. */
    void requireStableId(T entity) {
        if (model.access().get(entity, model.idIndex()) == null) {
            // This explains a missing strategy or a null property, which leaves idOf only one thing to refuse.
            model.generateId(entity);
            try {
                model.idOf(entity);
            } catch (InvalidDataAccessApiUsageException e) {
                throw new IllegalArgumentException(
                        "it has no '%s', and the @KeyStrategy of %s has a time or a UUID, so reading it twice would store it twice. Give each record its id"
                                .formatted(model.idName(), model.name()),
                        e);
            }
        }
    }
}
