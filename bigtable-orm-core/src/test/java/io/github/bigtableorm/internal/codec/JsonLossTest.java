package io.github.bigtableorm.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import io.github.bigtableorm.codec.CellCodec;
import io.github.bigtableorm.codec.Encoding;
import io.github.bigtableorm.mapping.Column;
import io.github.bigtableorm.mapping.Table;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.core.ResolvableType;
import org.springframework.data.annotation.CreatedDate;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.Transient;

/** A JSON value is read back whole, or else its type or the value is refused. */
@SuppressWarnings({"UnusedVariable", "FieldCanBeLocal"})
class JsonLossTest {

    static final class Fluent {
        private final long cents;
        private final String currency;

        @JsonCreator
        Fluent(@JsonProperty("cents") long cents, @JsonProperty("currency") String currency) {
            this.cents = cents;
            this.currency = currency;
        }

        public long cents() {
            return cents;
        }
    }

    static final class SetterOnly {
        private String pin;

        public void setPin(String pin) {
            this.pin = pin;
        }
    }

    @JsonIgnoreProperties(ignoreUnknown = true)
    static final class Lenient {
        public String shown;
        private String hidden;
    }

    record WriteOnly(
            @JsonProperty(access = JsonProperty.Access.WRITE_ONLY)
            String hash) {}

    record ReadOnly(
            @JsonProperty(access = JsonProperty.Access.READ_ONLY)
            String reference) {}

    record Sku(String code) {}

    record Login(String user, @Transient String password) {}

    record Encoded(@Column(qualifier = "n") String note) {}

    record Audit(@CreatedDate Instant created) {}

    static Stream<Arguments> lossyTypes() {
        return Stream.of(
                Arguments.of(type(Fluent.class), "Fluent.cents or currency would be lost"),
                Arguments.of(type(List.class, SetterOnly.class), "SetterOnly.pin would be lost"),
                Arguments.of(type(Lenient.class), "Lenient.hidden would be lost"),
                Arguments.of(type(WriteOnly.class), "WriteOnly.hash would be lost"),
                Arguments.of(type(ReadOnly.class), "ReadOnly.reference would be lost"),
                Arguments.of(type(Map.class, Sku.class, Integer.class), "@JsonValue on the method"),
                Arguments.of(type(Map.class, String.class, Serializable.class), "Use a concrete type, or Object"),
                Arguments.of(type(SortedSet.class, Sku.class), "Sku has no order"),
                Arguments.of(type(Login.class), "@Transient on Login.password has no effect"),
                Arguments.of(type(Encoded.class), "@Column on Encoded.note has no effect"),
                Arguments.of(type(Audit.class), "@CreatedDate on Audit.created has no effect"));
    }

    @ParameterizedTest
    @MethodSource("lossyTypes")
    void aTypeThatWouldLoseDataIsRefusedAheadOfAnyValue(ResolvableType type, String remedy) {
        assertThatThrownBy(() -> codec(type))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(remedy);
    }

    record Code(@JsonValue String text) {}

    @Table(value = "t", family = "f")
    record Snapshot(@Id String id, @Column(qualifier = "n") String note) {}

    @JsonIgnoreProperties("listed")
    record Sound(
            @JsonProperty("other") String renamed,
            @JsonIgnore @Transient String ignored,
            String listed,
            @JsonUnwrapped Sku unwrapped,
            Map<Code, Integer> counts,
            Snapshot entity) {}

    @Test
    void whatJacksonIsToldToRenameIgnoreOrUnwrapPasses() {
        Sound value = new Sound("r", null, null, new Sku("s"), Map.of(new Code("c"), 1), new Snapshot("1", "n"));

        assertThat(roundTrip(codec(type(Sound.class)), value)).isEqualTo(value);
    }

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
    @JsonSubTypes({@JsonSubTypes.Type(Cat.class), @JsonSubTypes.Type(Shy.class)})
    interface Pet {}

    record Cat(String name) implements Pet {}

    record Unlisted(String name) implements Pet {}

    static final class Shy implements Pet {
        private String name = "hidden";
    }

    record Home(Pet favourite, List<Pet> others) {}

    @Test
    void eachSubtypeIsCheckedWhenItIsWritten() {
        CellCodec<Object> codec = codec(type(Home.class));
        Home cats = new Home(new Cat("a"), List.of(new Cat("b")));

        for (int attempt = 0; attempt < 2; attempt++) {
            assertThat(roundTrip(codec, cats)).isEqualTo(cats);
            assertThatThrownBy(() -> codec.encode(new Home(new Shy(), List.of())))
                    .hasMessageContaining("Shy.name would be lost");
            assertThatThrownBy(() -> codec.encode(new Home(null, List.of(new Unlisted("c")))))
                    .hasMessageContaining("@JsonSubTypes");
        }
    }

    static class Plain {
        public int first;
    }

    static class Wider extends Plain {
        public int second;
    }

    record Envelope(
            @JsonTypeInfo(use = JsonTypeInfo.Id.NAME) @JsonSubTypes(@JsonSubTypes.Type(Sku.class))
            Object payload,

            Plain header) {}

    @Test
    void aPolymorphicObjectExcusesNoOtherSubclass() {
        CellCodec<Object> codec = codec(type(Envelope.class));

        assertThat(roundTrip(codec, new Envelope(new Sku("s"), null))).isEqualTo(new Envelope(new Sku("s"), null));
        assertThatThrownBy(() -> codec.encode(new Envelope(null, new Wider())))
                .hasMessageContaining("lose its field 'second'");
    }

    @Test
    void anUntypedFractionIsADoubleUnlessThatWouldRoundIt() {
        List<Object> numbers = List.of(
                1, 1L << 40, 0.1, -0.0, 2.5e10, new BigDecimal("12345678901234567.89"), new BigDecimal("1E+400"));

        assertThat(roundTrip(codec(type(List.class, Object.class)), numbers)).isEqualTo(numbers);
        assertThat(roundTrip(codec(type(List.class, Number.class)), numbers)).isEqualTo(numbers);
        assertThat(roundTrip(codec(type(Object.class)), new BigDecimal("1.50"))).isEqualTo(1.5);
        assertThat(roundTrip(codec(type(Number.class)), Double.NaN)).isEqualTo(Double.NaN);
    }

    private static ResolvableType type(Class<?> raw, Class<?>... arguments) {
        return arguments.length == 0
                ? ResolvableType.forClass(raw)
                : ResolvableType.forClassWithGenerics(raw, arguments);
    }

    private static CellCodec<Object> codec(ResolvableType type) {
        return new CellCodecs(List.of()).of(Encoding.JSON, type);
    }

    private static Object roundTrip(CellCodec<Object> codec, Object value) {
        return codec.decode(codec.encode(value));
    }
}
