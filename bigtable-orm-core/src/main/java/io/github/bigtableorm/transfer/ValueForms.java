package io.github.bigtableorm.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.codec.Encoding;
import io.github.bigtableorm.codec.JsonValue;
import io.github.bigtableorm.internal.codec.CellCodecs;
import java.util.Base64;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.DeserializationProblemHandler;
import tools.jackson.databind.introspect.BeanPropertyDefinition;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/** The JSON that people would write for a type: that of the cell mapper, which here also refuses unknown fields. */
final class ValueForms {

    static final JsonForm BYTES = new JsonForm(
            bytes -> JsonForm.NODES.stringNode(Base64.getEncoder().encodeToString(((ByteString) bytes).toByteArray())),
            json -> ByteString.copyFrom(Base64.getDecoder().decode(json.string())));

    /** A line end can only be white space here, and how a file ends its lines must not change a value. */
    private static final JsonForm JSON_VALUE = JsonForm.ofText(
            value -> JsonForm.raw(((JsonValue) value).text()), json -> JsonValue.of(json.replace("\r\n", "\n")));

    private static final CharMatcher LINE_ENDS = CharMatcher.anyOf("\r\n");

    private final CellCodecs codecs;
    private final JsonMapper mapper;

    ValueForms(CellCodecs codecs) {
        this.codecs = codecs;
        this.mapper = codecs.jsonMapper()
                .rebuild()
                .enable(
                        DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
                        DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                .addModule(new SimpleModule("absent-primitives").setDeserializerModifier(new AbsentPrimitives()))
                .addHandler(new ComputedProperties())
                .build();
    }

    JsonForm of(Class<?> type) {
        return of(ResolvableType.forClass(type));
    }

    JsonForm of(ResolvableType type) {
        if (type.toClass() == JsonValue.class) {
            return JSON_VALUE;
        } else if (type.toClass() == ByteString.class) {
            return BYTES;
        }
        try {
            codecs.of(Encoding.JSON, type);
        } catch (IllegalArgumentException beyondJackson) {
            return none(type);
        }
        JavaType javaType = codecs.javaType(type);
        ObjectWriter writer = mapper.writerFor(javaType);
        ObjectReader reader = mapper.readerFor(javaType).with(StreamReadFeature.STRICT_DUPLICATE_DETECTION);
        Function<String, @Nullable Object> easy = codecs.easyJsonReader(type.toClass());
        Function<Object, byte @Nullable []> easyWriter = codecs.easyJsonWriter(type.toClass());
        return JsonForm.ofText(
                value -> {
                    byte[] json = easyWriter.apply(value);
                    return JsonForm.raw(
                            json != null
                                    ? new String(json, UTF_8)
                                    : LINE_ENDS.removeFrom(new String(writer.writeValueAsBytes(value), UTF_8)));
                },
                json -> {
                    try {
                        Object value = easy.apply(json);
                        return value != null ? value : reader.readValue(json);
                    } catch (JacksonException e) {
                        throw new IllegalArgumentException(JsonErrors.unfit(e, json), e);
                    }
                });
    }

    private static JsonForm none(ResolvableType type) {
        return new JsonForm(value -> JsonForm.NODES.nullNode(), json -> {
            throw new IllegalArgumentException(
                    type.toClass().getSimpleName()
                            + " has no JSON form. Give its stored bytes, as {\"@text\": \"...\"} or {\"@bytes\": \"<base64>\"}");
        });
    }

    /** A getter with no field behind it is written like any property, so it is no mistake to find it in a record. */
    private static final class ComputedProperties extends DeserializationProblemHandler {

        private final Map<Class<?>, Set<String>> getters = new ConcurrentHashMap<>();

        @Override
        public boolean handleUnknownProperty(
                DeserializationContext context,
                JsonParser parser,
                ValueDeserializer<?> deserializer,
                Object bean,
                String name) {
            Set<String> written = getters.computeIfAbsent(
                    bean instanceof Class<?> type ? type : bean.getClass(),
                    type -> context.introspectBeanDescription(context.constructType(type)).findProperties().stream()
                            .map(BeanPropertyDefinition::getName)
                            .collect(Collectors.toSet()));
            if (written.contains(name)) {
                parser.skipChildren();
            }
            return written.contains(name);
        }
    }
}
