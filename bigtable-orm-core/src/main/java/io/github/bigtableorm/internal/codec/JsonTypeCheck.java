package io.github.bigtableorm.internal.codec;

import com.google.common.collect.ImmutableList;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.function.Consumer;
import org.springframework.util.Assert;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.annotation.JsonSerialize;
import tools.jackson.databind.deser.AbstractDeserializer;
import tools.jackson.databind.deser.SettableBeanProperty;
import tools.jackson.databind.deser.bean.BeanDeserializerBase;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.ser.jdk.JDKKeySerializers;

/** Finds, ahead of any data, the types within a JSON cell that Jackson would not write whole or not read back. */
final class JsonTypeCheck {

    /** The classes that are read as declared, whatever was written. */
    final Set<Class<?>> beans = new HashSet<>();

    /** The types whose values name their own class. */
    final Set<Class<?>> polymorphic = new HashSet<>();

    private final SerializationContext writing;
    private final DeserializationContext reading;
    private final Set<JavaType> seen = new HashSet<>();

    private JsonTypeCheck(SerializationContext writing, DeserializationContext reading) {
        this.writing = writing;
        this.reading = reading;
    }

    /** Checks the type of a cell. Throws IllegalArgumentException, with the remedy. */
    static JsonTypeCheck ofCell(JsonMapper mapper, JavaType type) {
        // As an ObjectWriter takes it.
        return run(mapper, check -> check.declared(type.withStaticTyping()));
    }

    /** As {@link #ofCell}, for the class of a polymorphic value. */
    static JsonTypeCheck ofSubtype(JsonMapper mapper, Class<?> type) {
        return run(mapper, check -> check.exact(mapper.constructType(type)));
    }

    private static JsonTypeCheck run(JsonMapper mapper, Consumer<JsonTypeCheck> start) {
        try {
            Lent lent = new Lent();
            mapper.writeValueAsString(lent);
            JsonTypeCheck check = new JsonTypeCheck(lent.writing, mapper.readValue("0", Lent.class).reading);
            start.accept(check);
            return check;
        } catch (JacksonException e) {
            throw new IllegalArgumentException(
                    "Jackson cannot read it back: " + e.getOriginalMessage() + ". Use another type, or name a codec.",
                    e);
        }
    }

    /** Jackson lends its contexts only to serializers and deserializers. */
    @JsonSerialize(using = Lent.Writer.class)
    @JsonDeserialize(using = Lent.Reader.class)
    @SuppressWarnings("NullAway.Init")
    static final class Lent {
        SerializationContext writing;
        DeserializationContext reading;

        static final class Writer extends ValueSerializer<Lent> {
            @Override
            public void serialize(Lent lent, JsonGenerator generator, SerializationContext context) {
                lent.writing = context;
            }
        }

        static final class Reader extends ValueDeserializer<Lent> {
            @Override
            public Lent deserialize(JsonParser parser, DeserializationContext context) {
                Lent lent = new Lent();
                lent.reading = context;
                return lent;
            }
        }
    }

    private void declared(JavaType type) {
        if (reading.findTypeDeserializer(type) != null) {
            polymorphic.add(type.getRawClass());
        } else if (seen.add(type)) {
            exact(type);
        }
    }

    private void exact(JavaType type) {
        ValueDeserializer<Object> deserializer = reading.findContextualValueDeserializer(type, null);
        String name = type.getRawClass().getSimpleName();
        Assert.isTrue(
                !(deserializer instanceof AbstractDeserializer),
                () -> name + " is abstract, so it could be written but not read back. Use a concrete type, or add"
                        + " @JsonTypeInfo.");
        if (deserializer instanceof BeanDeserializerBase bean) {
            beans.add(type.getRawClass());
            JsonFieldCheck.verify(type, writing, reading, bean);
            ImmutableList.copyOf(bean.properties()).forEach(this::property);
        } else if (type.getContentType() != null) {
            checkKeys(type);
            declared(type.getContentType());
        } else if (type.useStaticType() && type.isInterface() && isJdk(type)) {
            Assert.isTrue(
                    JsonFieldCheck.writtenProperties(writing, type) == null,
                    () -> "Jackson would write a " + name + " as the interface, without its value. Use a concrete"
                            + " type, or Object.");
        }
    }

    private void property(SettableBeanProperty property) {
        if (property.hasValueTypeDeserializer()) {
            polymorphic.add(property.getType().getRawClass());
        } else if (property.getAnnotation(JsonDeserialize.class) == null) {
            JavaType content = property.getType().getContentType();
            if (content != null && content.getTypeHandler() != null) {
                polymorphic.add(content.getRawClass());
            } else {
                declared(property.getType());
            }
        }
    }

    private void checkKeys(JavaType container) {
        JavaType key = container.isTypeOrSubTypeOf(Map.class) ? container.getKeyType() : container.getContentType();
        String name = key.getRawClass().getSimpleName();
        Assert.isTrue(
                !(container.isTypeOrSubTypeOf(SortedMap.class) || container.isTypeOrSubTypeOf(SortedSet.class))
                        || key.isJavaLangObject()
                        || key.isTypeOrSubTypeOf(Comparable.class),
                () -> "a comparator is not stored, and " + name + " has no order of its own. Declare a Set or a Map,"
                        + " which keeps the order.");
        Assert.isTrue(
                !container.isTypeOrSubTypeOf(Map.class)
                        || isJdk(key)
                        || !(writing.findKeySerializer(key, null) instanceof JDKKeySerializers.Default),
                () -> "a " + name + " as a map key would be stored as its toString(), which may not read back. Put"
                        + " Jackson's @JsonValue on the method that gives its text, be that toString().");
    }

    private static boolean isJdk(JavaType type) {
        return type.getRawClass().getName().startsWith("java.");
    }
}
