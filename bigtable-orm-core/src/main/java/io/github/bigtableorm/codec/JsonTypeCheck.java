package io.github.bigtableorm.codec;

import com.fasterxml.jackson.annotation.JacksonAnnotation;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.google.common.collect.ImmutableList;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.util.Assert;
import org.springframework.util.ReflectionUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.deser.AbstractDeserializer;
import tools.jackson.databind.deser.SettableBeanProperty;
import tools.jackson.databind.deser.ValueInstantiator;
import tools.jackson.databind.deser.bean.BeanDeserializerBase;
import tools.jackson.databind.introspect.BeanPropertyDefinition;
import tools.jackson.databind.json.JsonMapper;

/** Finds, ahead of any data, the types within a JSON cell that Jackson would write but not read back. */
final class JsonTypeCheck {

    private final DeserializationContext context;
    private final Set<JavaType> seen = new HashSet<>();

    private final Set<Class<?>> beans;

    private JsonTypeCheck(DeserializationContext context, Set<Class<?>> beans) {
        this.beans = beans;
        this.context = context;
    }

    /** Gives the classes in it that are read as declared, whatever was written. Throws IllegalArgumentException, with the remedy. */
    static Set<Class<?>> verify(JsonMapper mapper, JavaType type) {
        try {
            return mapper.readerFor(Probe.class)
                    .withAttribute(Probe.class, type)
                    .<Probe>readValue("0")
                    .beans;
        } catch (JacksonException e) {
            throw new IllegalArgumentException(
                    "Jackson cannot read it back: " + e.getOriginalMessage() + ". Use another type, or name a codec.",
                    e);
        }
    }

    /** Jackson lends its deserializers only to another deserializer, so the check runs as one. */
    @JsonDeserialize(using = Probe.class)
    static final class Probe extends ValueDeserializer<Probe> {
        final Set<Class<?>> beans = new HashSet<>();

        @Override
        public Probe deserialize(JsonParser parser, DeserializationContext context) {
            Probe result = new Probe();
            new JsonTypeCheck(context, result.beans).check((JavaType) context.getAttribute(Probe.class));
            return result;
        }
    }

    private void check(JavaType type) {
        if (!seen.add(type)) {
            return;
        }
        ValueDeserializer<Object> deserializer = context.findRootValueDeserializer(type);
        String name = type.getRawClass().getSimpleName();
        Assert.isTrue(
                !(deserializer instanceof AbstractDeserializer),
                () -> name + " is abstract, so it could be written but not read back. Use a concrete type, or add"
                        + " @JsonTypeInfo.");
        if (deserializer instanceof BeanDeserializerBase bean) {
            Assert.isTrue(
                    bean.getValueInstantiator().canInstantiate(),
                    () -> name + " could be written but not read back. Make it a record or a static class with a"
                            + " constructor of no arguments, or add @JsonCreator.");
            beans.add(type.getRawClass());
            checkFields(type, bean);
            for (SettableBeanProperty property : ImmutableList.copyOf(bean.properties())) {
                if (property.getAnnotation(JsonDeserialize.class) == null && !property.hasValueTypeDeserializer()) {
                    check(property.getType());
                }
            }
        } else if (type.getContentType() != null) {
            check(type.getContentType());
        }
    }

    /** Each field needs a property that is read back: one of its own name, or else one that no other field accounts for. */
    private void checkFields(JavaType type, BeanDeserializerBase bean) {
        ValueInstantiator creator = bean.getValueInstantiator();
        BeanDescription description = context.introspectBeanDescription(type);
        boolean byProperties = !creator.canCreateUsingDelegate()
                && !creator.canCreateUsingArrayDelegate()
                && (creator.canCreateUsingDefault() || creator.canCreateFromObjectWith());
        if (!byProperties
                || description.findAnySetterAccessor() != null
                || AnnotatedElementUtils.hasAnnotation(type.getRawClass(), JsonIgnoreProperties.class)) {
            return;
        }
        Map<String, Field> unread = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        ReflectionUtils.doWithFields(
                type.getRawClass(),
                field -> unread.put(field.getName(), field),
                field -> !field.getDeclaringClass().getName().startsWith("java.") && holdsData(field));
        description.getIgnoredPropertyNames().forEach(unread::remove);
        int spare = 0;
        for (BeanPropertyDefinition property : description.findProperties()) {
            boolean read = property.couldDeserialize() || bean.hasProperty(property.getName());
            if (read && unread.remove(property.getInternalName()) == null) {
                spare++;
            }
        }
        unread.values().removeIf(field -> AnnotatedElementUtils.hasAnnotation(field, JacksonAnnotation.class));
        Assert.isTrue(
                unread.size() <= spare,
                () ->
                        "%s.%s would be lost, as Jackson would not read it back. Give it a getter and a setter or @JsonProperty, or make it transient."
                                .formatted(type.getRawClass().getSimpleName(), String.join(" or ", unread.keySet())));
    }

    static boolean holdsData(Field field) {
        return !field.isSynthetic()
                && !Modifier.isStatic(field.getModifiers())
                && !Modifier.isTransient(field.getModifiers())
                && !field.isAnnotationPresent(JsonIgnore.class);
    }
}
