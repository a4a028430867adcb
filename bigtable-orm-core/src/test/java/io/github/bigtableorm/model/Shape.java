package io.github.bigtableorm.model;

import io.github.bigtableorm.mapping.Versioned;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Translates between one of the {@link Entities} and the model's values. In a wide shape each map key of the model
 * stands for many long ones, and each state for a long text, so that no predicate can compare them all.
 */
final class Shape {

    private static final int WIDE_KEYS = 120;
    private static final String KEY_PADDING = "k".repeat(100);
    private static final String STATE_PADDING = "s".repeat(24_000);

    private final Class<?> type;
    private final boolean wide;
    private final Map<String, RecordComponent> properties = new LinkedHashMap<>();

    Shape(Class<?> type, boolean wide) {
        this.type = type;
        this.wide = wide;
        Arrays.stream(type.getRecordComponents()).forEach(property -> properties.put(property.getName(), property));
    }

    @SuppressWarnings("unchecked") // The test knows entities only as objects.
    Class<Object> type() {
        return (Class<Object>) type;
    }

    boolean has(String property) {
        return properties.containsKey(property);
    }

    Class<?> typeOf(String property) {
        return properties.get(property).getType();
    }

    @Nullable
    Object get(@Nullable Object entity, String property) {
        return entity == null || !has(property)
                ? null
                : ReflectionUtils.invokeMethod(properties.get(property).getAccessor(), entity);
    }

    Object create(Map<String, Object> values) {
        Object[] arguments = properties.keySet().stream().map(values::get).toArray();
        return BeanUtils.instantiateClass(type.getDeclaredConstructors()[0], arguments);
    }

    String storedState(String state) {
        return wide ? STATE_PADDING + state : state;
    }

    List<String> storedKeys(String key) {
        return wide
                ? IntStream.range(0, WIDE_KEYS)
                        .mapToObj(i -> key + KEY_PADDING + i)
                        .toList()
                : List.of(key);
    }

    /** The properties that a change sets, with the state and the map as they are stored. */
    Map<String, Object> stored(Map<String, Object> change) {
        Map<String, Object> values = new HashMap<>();
        Map<String, Object> tags = new HashMap<>();
        change.forEach((name, value) -> {
            if (name.equals("tags")) {
                values.put(name, tags);
            } else if (name.startsWith("tags.")) {
                storedKeys(name.substring("tags.".length())).forEach(key -> tags.put(key, value));
            } else if (value != null) {
                values.put(name, name.equals("state") ? storedState((String) value) : value);
            }
        });
        return values;
    }

    /** An entity in the form of {@link RowState#values()}. */
    @Nullable
    Map<String, Object> observe(@Nullable Object entity) {
        if (entity == null) {
            return null;
        }
        Map<String, Object> values = new TreeMap<>();
        for (String name : properties.keySet()) {
            Object value = get(entity, name);
            if (value instanceof Map<?, ?> tags) {
                observeEntries(tags, values);
            } else if (value instanceof List<?> log) {
                values.put(
                        name,
                        log.isEmpty()
                                ? null
                                : log.stream()
                                        .map(each -> ((Versioned<?>) each).value())
                                        .toList());
            } else if (value instanceof Versioned<?> level) {
                values.put(name, level.value());
            } else if (value instanceof String text) {
                values.put(name, text.startsWith(STATE_PADDING) ? text.substring(STATE_PADDING.length()) : text);
            } else {
                values.put(name, value);
            }
        }
        values.remove("id");
        values.values().removeIf(value -> value == null || value.equals(0L));
        return values;
    }

    private void observeEntries(Map<?, ?> tags, Map<String, Object> values) {
        Map<String, Map<Object, Long>> counts = tags.entrySet().stream()
                .collect(Collectors.groupingBy(
                        entry -> wide
                                ? entry.getKey().toString().substring(0, 1)
                                : entry.getKey().toString(),
                        Collectors.groupingBy(entry -> (Object) entry.getValue(), Collectors.counting())));
        counts.forEach((key, count) -> {
            Object any = count.keySet().iterator().next();
            boolean whole = count.equals(Map.of(any, wide ? WIDE_KEYS : 1L));
            values.put("tags." + key, whole ? any : "torn " + count);
        });
    }
}
