package io.github.bigtableorm.internal.codec;

import com.fasterxml.jackson.annotation.JsonFormat;
import java.math.BigDecimal;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.springframework.util.Assert;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.io.NumberOutput;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.cfg.CoercionAction;
import tools.jackson.databind.cfg.CoercionInputShape;
import tools.jackson.databind.cfg.ConstructorDetector;
import tools.jackson.databind.cfg.DateTimeFeature;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.deser.jdk.NumberDeserializers;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.type.LogicalType;

/** The mapper for JSON cells: it writes what Jackson 2 wrote by default, adds java.time, and reads strictly. */
public final class CellJson {

    /** Whatever can be written must be readable, so only Bigtable's own cell limit bounds the size of a token. */
    public static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .build())
            // Otherwise the four bytes of a binary 49 would pass for "1" in UTF-32.
            .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
            .disable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .build();

    private CellJson() {}

    /** Jackson would drop a Timestamp's nanoseconds. */
    private static final class WholeMillis extends ValueSerializer<java.sql.Timestamp> {
        @Override
        public void serialize(java.sql.Timestamp time, JsonGenerator generator, SerializationContext context) {
            Assert.isTrue(
                    time.getNanos() % 1_000_000 == 0,
                    "a java.sql.Timestamp is stored in whole milliseconds. Use an Instant");
            generator.writeNumber(time.toInstant().toEpochMilli());
        }
    }

    /** Where the declared type does not say, a fraction is a Double, unless that would round it. */
    private static final class ExactNumbers extends ValueDeserializer<Number> {
        @Override
        public Number deserialize(JsonParser parser, DeserializationContext context) {
            if (parser.hasToken(JsonToken.VALUE_STRING)) {
                // Only NaN and the infinities are written as text.
                return context.readValue(parser, Double.class);
            } else if (!parser.hasToken(JsonToken.VALUE_NUMBER_FLOAT)
                    || context.isEnabled(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)) {
                return (Number) NumberDeserializers.NumberDeserializer.instance.deserialize(parser, context);
            }
            String text = parser.getString();
            double near = parser.getDoubleValue();
            String shortest = NumberOutput.toString(near, true);
            if (text.equals(shortest) || text.equals(Double.toString(near))) {
                return near;
            }
            BigDecimal exact = new BigDecimal(text);
            return Double.isFinite(near) && exact.compareTo(new BigDecimal(shortest)) == 0 ? (Number) near : exact;
        }
    }

    static JsonMapper.Builder builder() {
        JsonMapper.Builder builder = JsonMapper.builder(FACTORY)
                .accessorNaming(new Jackson2Names.Provider())
                .addModule(new SimpleModule("lossless")
                        .setDeserializerModifier(new DerivedGetters())
                        .addAbstractTypeMapping(Set.class, LinkedHashSet.class)
                        .addDeserializer(Number.class, new ExactNumbers())
                        .addSerializer(java.sql.Timestamp.class, new WholeMillis()))
                .constructorDetector(ConstructorDetector.DEFAULT.withAllowImplicitWithDefaultConstructor(false))
                .enable(MapperFeature.ALLOW_FINAL_FIELDS_AS_MUTATORS, MapperFeature.USE_GETTERS_AS_SETTERS)
                .disable(
                        MapperFeature.SORT_PROPERTIES_ALPHABETICALLY,
                        MapperFeature.FIX_FIELD_NAME_UPPER_CASE_PREFIX,
                        MapperFeature.ALLOW_COERCION_OF_SCALARS)
                .disable(EnumFeature.READ_ENUMS_USING_TO_STRING, EnumFeature.WRITE_ENUMS_USING_TO_STRING)
                .enable(EnumFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
                .enable(DateTimeFeature.WRITE_DATES_WITH_ZONE_ID, DateTimeFeature.WRITE_UTC_AS_OFFSET)
                .disable(
                        DateTimeFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE,
                        DateTimeFeature.WRITE_DATES_WITH_CONTEXT_TIME_ZONE,
                        DateTimeFeature.NORMALIZE_DESERIALIZED_ZONE_ID)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT, DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                .enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .withCoercionConfig(
                        LogicalType.Textual,
                        config -> List.of(
                                        CoercionInputShape.Integer,
                                        CoercionInputShape.Float,
                                        CoercionInputShape.Boolean)
                                .forEach(shape -> config.setCoercion(shape, CoercionAction.Fail)));
        for (Class<?> type : List.of(Date.class, java.sql.Date.class, Calendar.class, GregorianCalendar.class)) {
            builder.withConfigOverride(
                    type, override -> override.setFormat(JsonFormat.Value.forShape(JsonFormat.Shape.NUMBER)));
        }
        return builder;
    }
}
