package io.github.bigtableorm.transfer;

import static java.util.Objects.requireNonNull;

import io.github.bigtableorm.convert.Snapshot;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.mapping.Slot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.InvalidDataAccessApiUsageException;

/**
 * Turns entities into records and back, property by property, so that whatever can be mapped can be transferred.
 *
 * @param <T> the entity
 */
final class EntityRecords<T> {

    private static final String TIMESTAMPS = "@timestamps";

    private final EntityLayout<T> layout;
    private final List<Property> properties = new ArrayList<>();
    private final List<String> names = new ArrayList<>();
    private final List<String> timed = new ArrayList<>();
    private final Map<String, Form> entryTimes = new HashMap<>();

    private record Property(String name, int index, Form form, Supplier<@Nullable Object> absent) {}

    EntityRecords(EntityLayout<T> layout) {
        this.layout = layout;
        PlainForms forms = new PlainForms(layout.codecs());
        properties.add(new Property(layout.idName(), layout.idIndex(), KeyForms.of(layout.key(), forms), () -> null));
        for (Slot slot : layout.columns().slots()) {
            properties.add(
                    new Property(slot.name(), slot.index(), SlotForms.of(slot, forms), () -> SlotForms.absent(slot)));
        }
        properties.forEach(property -> names.add(property.name));
        names.add(TIMESTAMPS);
        timed.add(layout.idName());
        for (Slot slot : layout.columns().slots()) {
            if (slot.kind() != Slot.Kind.VERSIONED
                    && slot.kind() != Slot.Kind.HISTORY
                    && slot.kind() != Slot.Kind.SUM) {
                timed.add(slot.name());
            }
            if (slot.keys() != null) {
                entryTimes.put(slot.name(), SlotForms.map(slot.keys(), forms, SlotForms.TIME));
            }
        }
    }

    Json write(Snapshot<T> snapshot) {
        Map<String, Json> fields = new LinkedHashMap<>();
        for (Property property : properties) {
            Json json = property.form.write(layout.access().get(snapshot.entity(), property.index));
            if (!json.isNull()) {
                fields.put(property.name, json);
            }
        }
        Map<String, Json> times = new LinkedHashMap<>();
        snapshot.timestamps().forEach((name, time) -> times.put(name, SlotForms.TIME.write(time)));
        snapshot.entryTimestamps()
                .forEach((name, byKey) ->
                        times.put(name, requireNonNull(entryTimes.get(name)).write(byKey)));
        if (!times.isEmpty()) {
            fields.put(TIMESTAMPS, Json.object(times));
        }
        return Json.object(fields);
    }

    /** Throws a runtime exception that says what is wrong with the record. */
    Snapshot<T> read(Json record) {
        Map<String, Json> fields = record.fields(names);
        @Nullable Object[] values = new Object[layout.access().size()];
        for (Property property : properties) {
            Object value = inField(property.name, () -> property.form.read(fields.get(property.name)));
            values[property.index] = value != null ? value : property.absent.get();
        }
        Set<String> untouched = new HashSet<>();
        for (Slot slot : layout.columns().slots()) {
            Json json = fields.get(slot.name());
            if (json == null && !slot.writable()) {
                // The column is another program's, so only a record that names it may change it.
                untouched.add(slot.name());
            } else if (json != null && json.isNull() && slot.propertyType().isPrimitive()) {
                throw new IllegalArgumentException(
                        "in field '%s', %s".formatted(slot.name(), JsonErrors.nullFor(slot.propertyType())));
            }
        }
        Map<String, Instant> timestamps = new HashMap<>();
        Map<String, Map<?, ?>> entryTimestamps = new HashMap<>();
        Json times = fields.getOrDefault(TIMESTAMPS, Json.NULL);
        if (!times.isNull()) {
            inField(TIMESTAMPS, () -> {
                times.fields(timed).forEach((name, time) -> {
                    Form entries = entryTimes.get(name);
                    if (entries != null) {
                        entryTimestamps.put(name, (Map<?, ?>) entries.require(time, name));
                    } else {
                        timestamps.put(name, (Instant) SlotForms.TIME.require(time, name));
                    }
                });
                return timestamps;
            });
        }
        return new Snapshot<>(create(values), timestamps, entryTimestamps, untouched);
    }

    private static @Nullable Object inField(String name, Supplier<@Nullable Object> reading) {
        try {
            return reading.get();
        } catch (RuntimeException e) {
            throw new IllegalArgumentException("in field '" + name + "', " + JsonErrors.describe(e), e);
        }
    }

    private T create(@Nullable Object[] values) {
        Class<?> idType = layout.key().type();
        if (values[layout.idIndex()] == null && idType != String.class) {
            throw new IllegalArgumentException("it has no '" + layout.idName() + "'. Give each record its id");
        }
        try {
            return layout.access().create(values);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(
                    layout.name() + " refuses these values: " + NestedExceptionUtils.getMostSpecificCause(e), e);
        }
    }

    /** Refuses an entity that would get another id, and so another row, each time that its record is read. */
    void requireStableId(T entity) {
        if (layout.access().get(entity, layout.idIndex()) == null) {
            // This explains a missing strategy or a null property, which leaves idOf only one thing to refuse.
            layout.generateId(entity);
            try {
                layout.idOf(entity);
            } catch (InvalidDataAccessApiUsageException e) {
                throw new IllegalArgumentException(
                        "it has no '%s', and the @KeyStrategy of %s has a time or a UUID, so reading it twice would store it twice. Give each record its id"
                                .formatted(layout.idName(), layout.name()),
                        e);
            }
        }
    }
}
