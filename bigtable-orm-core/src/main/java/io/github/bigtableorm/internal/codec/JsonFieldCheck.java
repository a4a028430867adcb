package io.github.bigtableorm.internal.codec;

import com.fasterxml.jackson.annotation.JacksonAnnotation;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.Streams;
import io.github.bigtableorm.codec.CellCodec;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.data.annotation.CreatedBy;
import org.springframework.data.annotation.CreatedDate;
import org.springframework.data.annotation.LastModifiedBy;
import org.springframework.data.annotation.LastModifiedDate;
import org.springframework.data.annotation.Persistent;
import org.springframework.data.annotation.Transient;
import org.springframework.util.Assert;
import org.springframework.util.ReflectionUtils;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.deser.ValueInstantiator;
import tools.jackson.databind.deser.bean.BeanDeserializerBase;
import tools.jackson.databind.introspect.BeanPropertyDefinition;
import tools.jackson.databind.ser.PropertyWriter;
import tools.jackson.databind.ser.bean.BeanSerializerBase;
import tools.jackson.databind.ser.std.ToEmptyObjectSerializer;

/** Checks that each field of one class within a JSON cell is both written and read back, or is meant not to be. */
final class JsonFieldCheck {

    private static final Set<Class<?>> AUDITING =
            Set.of(CreatedDate.class, CreatedBy.class, LastModifiedDate.class, LastModifiedBy.class);

    private JsonFieldCheck() {}

    /** Throws IllegalArgumentException, with the remedy. */
    static void verify(
            JavaType type, SerializationContext writing, DeserializationContext reading, BeanDeserializerBase bean) {
        ValueInstantiator creator = bean.getValueInstantiator();
        Set<String> written = writtenProperties(writing, type);
        boolean delegates = creator.canCreateUsingDelegate() || creator.canCreateUsingArrayDelegate();
        boolean byProperties = !delegates && (creator.canCreateUsingDefault() || creator.canCreateFromObjectWith());
        Assert.isTrue(
                creator.canInstantiate() && (written == null || delegates || byProperties),
                () -> type.getRawClass().getSimpleName()
                        + " could be written but not read back. Make it a record or a static class with a"
                        + " constructor of no arguments, or add @JsonCreator.");
        BeanDescription description = reading.introspectBeanDescription(type);
        if (byProperties && written != null && description.findAnySetterAccessor() == null) {
            checkFields(type.getRawClass(), description, written, ignored(reading, description), bean);
        }
    }

    /** Null unless the type is written as an object of its properties. */
    static @Nullable Set<String> writtenProperties(SerializationContext writing, JavaType type) {
        ValueSerializer<?> serializer = writing.findPrimaryPropertySerializer(type, null);
        if (serializer instanceof BeanSerializerBase bean) {
            return Streams.stream(bean.properties())
                    .map(PropertyWriter::getName)
                    .collect(Collectors.toSet());
        }
        return serializer instanceof ToEmptyObjectSerializer ? Set.of() : null;
    }

    private static Set<String> ignored(DeserializationContext reading, BeanDescription description) {
        Set<String> names = new HashSet<>(description.getIgnoredPropertyNames());
        JsonIgnoreProperties.Value listed =
                reading.getConfig().getDefaultPropertyIgnorals(description.getBeanClass(), description.getClassInfo());
        if (listed != null) {
            names.addAll(listed.findIgnoredForDeserialization());
        }
        return names;
    }

    /** Each field needs a property that makes the round trip: one of its own name, or one that no other field accounts for. */
    private static void checkFields(
            Class<?> type,
            BeanDescription description,
            Set<String> written,
            Set<String> ignored,
            BeanDeserializerBase bean) {
        Map<String, Field> lost = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        ReflectionUtils.doWithFields(
                type,
                field -> lost.put(field.getName(), field),
                field -> !field.getDeclaringClass().getName().startsWith("java.") && holdsData(field));
        ignored.stream().filter(name -> !written.contains(name)).forEach(lost::remove);
        List<Field> stored = new ArrayList<>();
        int spare = 0;
        for (BeanPropertyDefinition property : description.findProperties()) {
            String name = property.getName();
            if (written.contains(name)
                    && !ignored.contains(name)
                    && (property.couldDeserialize() || bean.hasProperty(name))) {
                Field field = lost.remove(property.getInternalName());
                if (field == null) {
                    spare++;
                } else {
                    stored.add(field);
                }
            }
        }
        stored.forEach(field -> refuseMappingAnnotations(type, field));
        lost.values().removeIf(JsonFieldCheck::isOtherwiseAccountedFor);
        Assert.isTrue(
                lost.size() <= spare,
                () ->
                        "%s.%s would be lost, as Jackson would not both write it and read it back. Give it a getter and a setter or a plain @JsonProperty, or mark it @JsonIgnore."
                                .formatted(type.getSimpleName(), String.join(" or ", lost.keySet())));
    }

    /** Jackson has other ways with a field, such as unwrapping it. Naming it, with or without one-way access, is none. */
    private static boolean isOtherwiseAccountedFor(Field field) {
        JsonProperty named = field.getAnnotation(JsonProperty.class);
        return field.isAnnotationPresent(Transient.class)
                || (AnnotatedElementUtils.hasAnnotation(field, JacksonAnnotation.class)
                        && (named == null
                                || named.access() == JsonProperty.Access.AUTO
                                || named.access() == JsonProperty.Access.READ_WRITE));
    }

    /** An entity may also be a value within another, but even then nothing is stored that it would hide or encode. */
    private static void refuseMappingAnnotations(Class<?> type, Field field) {
        for (Annotation annotation : field.getAnnotations()) {
            Class<?> kind = annotation.annotationType();
            boolean ours = kind.getName().startsWith("io.github.bigtableorm.mapping.");
            boolean hides = kind == Transient.class
                    || (ours
                            && AnnotationUtils.getValue(annotation, "codec") instanceof Class<?> codec
                            && codec != CellCodec.class);
            Assert.isTrue(
                    !hides
                            && (!(ours || AUDITING.contains(kind))
                                    || AnnotatedElementUtils.hasAnnotation(type, Persistent.class)),
                    () ->
                            "@%s on %s.%s has no effect within a JSON value. Make that a property of the entity, or use Jackson's annotations, such as @JsonIgnore."
                                    .formatted(kind.getSimpleName(), type.getSimpleName(), field.getName()));
        }
    }

    static boolean holdsData(Field field) {
        return !field.isSynthetic()
                && !Modifier.isStatic(field.getModifiers())
                && !Modifier.isTransient(field.getModifiers())
                && !field.isAnnotationPresent(JsonIgnore.class);
    }
}
