package io.github.bigtableorm.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableSet;
import com.google.protobuf.ByteString;
import com.google.protobuf.StringValue;
import io.github.bigtableorm.codec.CellCodec;
import io.github.bigtableorm.codec.Encoding;
import io.github.bigtableorm.codec.JsonValue;
import io.github.bigtableorm.testbed.Awkward;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.core.ResolvableType;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;

class CellCodecsTest {

    enum Level {
        LOW,
        HIGH {
            @Override
            public String toString() {
                return "up";
            }
        }
    }

    private final CellCodecs codecs = new CellCodecs(List.of());
    private final Awkward any = new Awkward(2);

    private CellCodec<Object> codec(Encoding encoding, Class<?> type) {
        return codecs.of(encoding, ResolvableType.forClass(type));
    }

    private static Class<?> typeOf(Object value) {
        return value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
    }

    private List<Object> scalars() {
        return List.of(
                any.text(),
                any.anyLong(),
                any.anyInt(),
                any.anyDouble(),
                any.flag(),
                any.uuid(),
                any.instant(),
                any.oneOf(List.of(Level.values())));
    }

    @ParameterizedTest
    @EnumSource(names = {"JSON", "BINARY", "TEXT"})
    void valuesRoundTripExactly(Encoding encoding) {
        List<Object> values = new ArrayList<>(List.of(
                true,
                1.23,
                Double.NaN,
                new BigDecimal("12345678901234567890.123456789012345"),
                new BigDecimal("19.90"),
                "8letters",
                "😀",
                'é',
                0.1f,
                (short) -7,
                (byte) -128,
                BigInteger.TEN.pow(2000)));
        for (int i = 0; i < 300; i++) {
            values.addAll(scalars());
        }
        for (Object value : values) {
            Object storable = encoding == Encoding.BINARY && value instanceof Instant time
                    ? time.truncatedTo(ChronoUnit.MILLIS)
                    : value;
            CellCodec<Object> codec = codec(encoding, typeOf(storable));
            assertThat(codec.decode(codec.encode(storable))).isEqualTo(storable);
        }
    }

    @Test
    void shortCutsAgreeWithJackson() {
        JsonMapper jackson = codecs.jsonMapper();
        for (int i = 0; i < 1500; i++) {
            for (Object value : scalars()) {
                Class<?> type = typeOf(value);
                JsonShortcut shortcut = JsonShortcut.of(type);
                byte[] json = jackson.writeValueAsBytes(value);
                assertThat(shortcut).isNotSameAs(JsonShortcut.NONE);
                assertThat(Objects.requireNonNullElse(shortcut.writer().apply(value), json))
                        .isEqualTo(json);

                byte[] damaged = json.clone();
                damaged[any.below(json.length)] =
                        (byte) (any.flag() ? any.below(256) : "0129-.\" eZ".charAt(any.below(10)));
                for (byte[] input : List.of(json, damaged, Arrays.copyOf(json, any.below(json.length)))) {
                    Object quick = shortcut.reader().apply(ByteString.copyFrom(input));
                    if (quick != null) {
                        assertThat(quick).isEqualTo(jackson.readValue(input, type));
                    }
                }
            }
        }
    }

    @Test
    void storedBytesArePinned() {
        Map.<Object, String>of(
                        true,
                        "ff",
                        42,
                        "0000002a",
                        -2L,
                        "fffffffffffffffe",
                        1.5,
                        "3ff8000000000000",
                        "é",
                        "c3a9",
                        new BigDecimal("19.90"),
                        "0000000207c6",
                        Instant.ofEpochMilli(1_700_000_000_000L),
                        "0000018bcfe56800",
                        Level.HIGH,
                        "48494748")
                .forEach((value, hex) -> assertThat(
                                codec(Encoding.BINARY, typeOf(value)).encode(value))
                        .isEqualTo(ByteString.fromHex(hex)));
        Map.<Object, String>of(
                        "a😀",
                        "\"a\\uD83D\\uDE00\"",
                        Double.NaN,
                        "\"NaN\"",
                        Date.from(Instant.ofEpochMilli(5)),
                        "5",
                        Instant.ofEpochMilli(1_700_000_000_000L),
                        "\"2023-11-14T22:13:20Z\"",
                        Level.HIGH,
                        "\"HIGH\"",
                        new byte[] {1, 2},
                        "\"AQI=\"",
                        Duration.ofMinutes(90),
                        "\"PT1H30M\"")
                .forEach((value, json) -> assertThat(codec(Encoding.JSON, typeOf(value))
                                .encode(value)
                                .toStringUtf8())
                        .isEqualTo(json));
        Map.<Object, String>of(true, "true", 1.5, "1.5", Level.HIGH, "HIGH", LocalDate.of(2019, 5, 1), "2019-05-01")
                .forEach((value, text) -> assertThat(codec(Encoding.TEXT, typeOf(value))
                                .encode(value)
                                .toStringUtf8())
                        .isEqualTo(text));
    }

    @Test
    void decodingIsStrict() {
        Map<Class<?>, List<String>> json = Map.of(
                Integer.class, List.of("1.9", "12x", "1 2", "\"1\"", "01", "2147483648", "true", "\0\0\0001"),
                Byte.class, List.of("200", "300"),
                Long.class, List.of("1e3", "9223372036854775808"),
                Boolean.class, List.of("1", "\"true\""),
                String.class, List.of("123", "true", "plain", "\"a\"b"),
                Level.class, List.of("0", "\"up\""));
        json.forEach((type, cells) -> cells.forEach(cell -> assertThatThrownBy(
                        () -> codec(Encoding.JSON, type).decode(ByteString.copyFromUtf8(cell)), "%s as %s", cell, type)
                .isNotNull()));
        assertThatThrownBy(() -> codec(Encoding.BINARY, Long.class).decode(ByteString.fromHex("000001")))
                .hasMessageContaining("3 bytes");
        assertThatThrownBy(() -> codec(Encoding.BINARY, String.class).decode(ByteString.fromHex("ff")))
                .hasMessageContaining("UTF-8");
        assertThatThrownBy(() -> codec(Encoding.TEXT, Boolean.class).decode(ByteString.copyFromUtf8("yes")))
                .hasMessageContaining("neither");
        assertThatThrownBy(() -> codec(Encoding.TEXT, Double.class).decode(ByteString.copyFromUtf8("1d")))
                .hasMessageContaining("not a number");
    }

    @Test
    void whatAnEncodingWouldChangeIsRefused() {
        assertThatThrownBy(() -> codec(Encoding.TEXT, String.class).encode("\uD83D"))
                .hasMessageContaining("surrogate");
        assertThatThrownBy(() -> codec(Encoding.BINARY, Instant.class).encode(Instant.ofEpochSecond(0, 1)))
                .hasMessageContaining("milliseconds");
    }

    static class Animal {
        public String name = "a";
    }

    static class Dog extends Animal {
        public String breed = "b";
    }

    record Farm(List<Animal> animals, Set<String> names) {}

    @Test
    void aSubclassThatWouldLoseAFieldIsRefusedAtAnyDepth() {
        class Renamed extends Animal {}
        assertThatThrownBy(() -> codec(Encoding.JSON, Animal.class).encode(new Dog()))
                .hasMessageContainingAll("'breed'", "@JsonTypeInfo");
        assertThatThrownBy(() -> codec(Encoding.JSON, Farm.class).encode(new Farm(List.of(new Dog()), Set.of())))
                .hasMessageContaining("'breed'");
        assertThat(codec(Encoding.JSON, Dog.class).encode(new Dog()).toStringUtf8())
                .isEqualTo("{\"name\":\"a\",\"breed\":\"b\"}");
        assertThat(codec(Encoding.JSON, Animal.class).encode(new Renamed()).toStringUtf8())
                .isEqualTo("{\"name\":\"a\"}");
    }

    @Test
    void aSetKeepsItsOrderAndATimestampItsDigits() {
        CellCodec<Object> farms = codec(Encoding.JSON, Farm.class);
        assertThat(((Farm) farms.decode(farms.encode(new Farm(List.of(), ImmutableSet.of("z", "b", "a"))))).names())
                .containsExactly("z", "b", "a");

        CellCodec<Object> times = codec(Encoding.JSON, java.sql.Timestamp.class);
        java.sql.Timestamp whole = java.sql.Timestamp.from(Instant.ofEpochMilli(-1234));
        assertThat(times.decode(times.encode(whole))).isEqualTo(whole);
        assertThatThrownBy(() -> times.encode(java.sql.Timestamp.from(Instant.ofEpochSecond(0, 1000))))
                .hasMessageContaining("Use an Instant");
    }

    @Test
    void timesKeepTheirZones() {
        for (Object time : List.of(
                ZonedDateTime.parse("2024-01-01T10:00+01:00[Europe/Oslo]"),
                ZonedDateTime.parse("2024-01-01T10:00Z[UTC]"),
                OffsetDateTime.parse("2024-01-01T10:00-05:00"),
                LocalTime.NOON,
                Month.MAY,
                Instant.MAX)) {
            CellCodec<Object> codec = codec(Encoding.JSON, time.getClass());
            assertThat(codec.decode(codec.encode(time))).isEqualTo(time);
        }
    }

    @Test
    void protobufMessagesAreStoredAsTheirBytes() {
        StringValue message = StringValue.of("hi");
        CellCodec<Object> codec = codec(Encoding.BINARY, StringValue.class);
        assertThat(codec.encode(message)).isEqualTo(message.toByteString());
        assertThat(codec.decode(ByteString.EMPTY)).isEqualTo(StringValue.getDefaultInstance());
    }

    @Test
    void aJsonValueIsStoredAsItIsAfterValidation() {
        JsonValue value = JsonValue.of(" {\"a\" : 1.0E+2,\n\"a\":null} ");
        CellCodec<Object> codec = codec(Encoding.JSON, JsonValue.class);
        assertThat(codec.encode(value).toStringUtf8()).isEqualTo(value.text());
        assertThat(codec.decode(codec.encode(value))).isEqualTo(value);
        for (String invalid :
                List.of("", " ", "{", "{} {}", "[1,]", "\"a", "\"\\x\"", "[\"\\u12\"]", "nul", "'a'", "01")) {
            assertThatThrownBy(() -> JsonValue.of(invalid), "%s", invalid).isInstanceOf(IllegalArgumentException.class);
        }
    }

    @Test
    void aJsonValueInsideAnotherDocumentKeepsItsTokens() {
        record Holder(JsonValue list, JsonValue scalar) {}
        Holder holder = new Holder(JsonValue.of("[1.10,{\"a\":[]}]"), JsonValue.of("\"x\""));
        assertThat(JsonMapper.shared().readValue(JsonMapper.shared().writeValueAsString(holder), Holder.class))
                .isEqualTo(holder);
    }

    @Test
    void aCustomizerAppliesToScalarsToo() {
        CellCodecs lowerCase = new CellCodecs(List.of(builder -> builder.enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)));
        assertThat(lowerCase
                        .of(Encoding.JSON, ResolvableType.forClass(Level.class))
                        .encode(Level.LOW)
                        .toStringUtf8())
                .isEqualTo("\"low\"");
    }
}
