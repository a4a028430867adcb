package io.github.bigtableorm.codec;

import com.google.common.collect.ImmutableList;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.springframework.util.Assert;
import org.springframework.util.ReflectionUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.deser.AbstractDeserializer;
import tools.jackson.databind.deser.SettableBeanProperty;
import tools.jackson.databind.deser.bean.BeanDeserializerBase;
import tools.jackson.databind.introspect.BeanPropertyDefinition;
import tools.jackson.databind.json.JsonMapper;

/** Finds, ahead of any data, the types within a JSON cell that Jackson would write but not read back. */
final class JsonTypeCheck {

    private final DeserializationContext context;
    private final Set<JavaType> seen = new HashSet<>();

    private JsonTypeCheck(DeserializationContext context) {
        this.context = context;
    }

    /** Throws IllegalArgumentException, with the remedy. */
    static void verify(JsonMapper mapper, JavaType type) {
        try {
            mapper.readerFor(Probe.class).withAttribute(Probe.class, type).readValue("0");
        } catch (JacksonException e) {
            throw new IllegalArgumentException(
                    "Jackson cannot read it back: " + e.getOriginalMessage() + ". Use another type, or name a codec.",
                    e);
        }
    }

    /** Jackson lends its deserializers only to another deserializer, so the check runs as one. */
    @JsonDeserialize(using = Probe.class)
    static final class Probe extends ValueDeserializer<Probe> {
        @Override
        public Probe deserialize(JsonParser parser, DeserializationContext context) {
            new JsonTypeCheck(context).check((JavaType) context.getAttribute(Probe.class));
            return this;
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

    private void checkFields(JavaType type, BeanDeserializerBase bean) {
        List<BeanPropertyDefinition> properties =
                context.introspectBeanDescription(type).findProperties();
        boolean delegates = bean.getValueInstantiator().canCreateUsingDelegate()
                || bean.getValueInstantiator().canCreateUsingArrayDelegate()
                || (!bean.getValueInstantiator().canCreateUsingDefault()
                        && !bean.getValueInstantiator().canCreateFromObjectWith());
        if (delegates) {
            return;
        }
        ReflectionUtils.doWithFields(
                type.getRawClass(),
                field -> {
                    String where = type.getRawClass().getSimpleName() + "." + field.getName();
                    Assert.isTrue(
                            bean.getPropertyCount() > 0 || !properties.isEmpty() || field.getAnnotations().length > 0,
                            () -> where
                                    + " would be lost, as Jackson sees no property. Add a getter or @JsonProperty.");
                    for (BeanPropertyDefinition property : properties) {
                        Assert.isTrue(
                                !property.getName().equalsIgnoreCase(field.getName())
                                        || property.couldDeserialize()
                                        || bean.hasProperty(property.getName())
                                        || field.getAnnotations().length > 0,
                                () -> where + " would be written as \"" + property.getName() + "\" but not read back."
                                        + " Add a setter, or @JsonProperty on the field.");
                    }
                },
                field -> !Modifier.isStatic(field.getModifiers()) && !Modifier.isTransient(field.getModifiers()));
    }
}
