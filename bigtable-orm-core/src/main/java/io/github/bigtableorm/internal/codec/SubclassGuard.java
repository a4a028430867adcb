package io.github.bigtableorm.internal.codec;

import java.io.ByteArrayOutputStream;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.util.JsonGeneratorDelegate;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.json.JsonMapper;

/** Checks the classes within a JSON cell that only its values show, each when it is first written. */
final class SubclassGuard {

    private final JsonMapper mapper;
    private final Set<Class<?>> beans = ConcurrentHashMap.newKeySet();
    private final Set<Class<?>> polymorphic = ConcurrentHashMap.newKeySet();
    private final Set<Class<?>> admitted = ConcurrentHashMap.newKeySet();

    private SubclassGuard(JsonMapper mapper) {
        this.mapper = mapper;
    }

    /** Null if the type leaves no room for subclasses. Throws IllegalArgumentException for one that is unfit as it is. */
    static @Nullable SubclassGuard of(JsonMapper mapper, JavaType type) {
        JsonTypeCheck check = JsonTypeCheck.ofCell(mapper, type);
        if (check.polymorphic.isEmpty()
                && check.beans.stream().allMatch(bean -> Modifier.isFinal(bean.getModifiers()))) {
            return null;
        }
        SubclassGuard guard = new SubclassGuard(mapper);
        guard.learn(check);
        return guard;
    }

    private void learn(JsonTypeCheck check) {
        beans.addAll(check.beans);
        polymorphic.addAll(check.polymorphic);
    }

    byte[] write(Object value, ObjectWriter writer, ObjectReader reader) {
        ByteArrayOutputStream out = new ByteArrayOutputStream(256);
        Watcher watcher = new Watcher(writer.createGenerator(out));
        try (watcher) {
            writer.writeValue(watcher, value);
        }
        byte[] json = out.toByteArray();
        if (!watcher.newcomers.isEmpty()) {
            try {
                reader.readValue(json);
            } catch (JacksonException e) {
                throw new IllegalArgumentException(
                        "it could not be read back (%s). List each subtype in @JsonSubTypes"
                                .formatted(e.getOriginalMessage()),
                        e);
            }
            admitted.addAll(watcher.newcomers);
        }
        return json;
    }

    private void check(Class<?> type) {
        boolean named = polymorphic.stream().anyMatch(base -> base != Object.class && base.isAssignableFrom(type));
        Class<?> readAs = type;
        while (readAs != null && !beans.contains(readAs)) {
            readAs = readAs.getSuperclass();
        }
        if (readAs != null && !named) {
            refuseAddedFields(type, readAs);
        } else if (named || polymorphic.contains(Object.class)) {
            JsonTypeCheck subtype = JsonTypeCheck.ofSubtype(mapper, type);
            subtype.beans.remove(type);
            learn(subtype);
        }
    }

    private static void refuseAddedFields(Class<?> subclass, Class<?> readAs) {
        ReflectionUtils.doWithFields(
                subclass,
                field -> {
                    throw new IllegalArgumentException(
                            "a %s would be read back as a %s and lose its field '%s'. Add @JsonTypeInfo to %s"
                                    .formatted(
                                            subclass.getName(),
                                            readAs.getSimpleName(),
                                            field.getName(),
                                            readAs.getSimpleName()));
                },
                field -> !field.getDeclaringClass().isAssignableFrom(readAs) && JsonFieldCheck.holdsData(field));
    }

    private final class Watcher extends JsonGeneratorDelegate {
        final Set<Class<?>> newcomers = new HashSet<>();

        Watcher(JsonGenerator generator) {
            super(generator, false);
        }

        @Override
        public JsonGenerator writeStartObject(@Nullable Object value) {
            notice(value);
            return super.writeStartObject(value);
        }

        @Override
        public JsonGenerator writeStartObject(@Nullable Object value, int size) {
            notice(value);
            return super.writeStartObject(value, size);
        }

        private void notice(@Nullable Object value) {
            if (value != null && !admitted.contains(value.getClass()) && newcomers.add(value.getClass())) {
                check(value.getClass());
            }
        }
    }
}
