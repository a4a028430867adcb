package io.github.bigtableorm.internal.key;

import static io.github.bigtableorm.internal.key.Layouts.hex;
import static io.github.bigtableorm.internal.key.Layouts.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.key.Composite;
import io.github.bigtableorm.key.CompositeKey;
import io.github.bigtableorm.key.KeyFormat;
import io.github.bigtableorm.key.KeyPart;
import io.github.bigtableorm.key.RowKey;
import io.github.bigtableorm.key.Salted;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** Pins the bytes of docs/stored-format.md. Rows already stored depend on every one of them. */
class StoredKeysTest {

    private static final Instant TIME = Instant.ofEpochMilli(1_700_000_000_000L);
    private static final UUID ID = UUID.fromString("123e4567-e89b-12d3-a456-426614174000");

    enum Colour {
        RED
    }

    @Test
    void defaultParts() {
        assertThat(text(42)).isEqualTo("00000000042");
        assertThat(text(-5)).isEqualTo("-9999999995");
        assertThat(text(42L)).isEqualTo("00000000000000000042");
        assertThat(text(-5L)).isEqualTo("-9999999999999999995");
        assertThat(text(Long.MIN_VALUE)).isEqualTo("-0776627963145224192");
        assertThat(text(Long.MAX_VALUE)).isEqualTo("09223372036854775807");
        assertThat(text((short) 7)).isEqualTo("000007");
        assertThat(text((byte) -1)).isEqualTo("-999");
        assertThat(text(TIME.plusNanos(1))).isEqualTo("2023-11-14T22:13:20.000000001Z");
        assertThat(text(LocalDate.of(2019, 5, 1))).isEqualTo("2019-05-01");
        assertThat(text(LocalDateTime.of(2019, 5, 1, 8, 30))).isEqualTo("2019-05-01T08:30:00.000000000");
        assertThat(text(YearMonth.of(2019, 5))).isEqualTo("2019-05");
        assertThat(text(ID)).isEqualTo("123e4567-e89b-12d3-a456-426614174000");
        assertThat(text(Colour.RED)).isEqualTo("RED");
        assertThat(text(true)).isEqualTo("true");
    }

    @Test
    void descendingParts() {
        record Key(
                @KeyPart(descending = true) int number,
                @KeyPart(descending = true) Instant time,
                @KeyPart(descending = true, width = 6) int padded,

                @KeyPart(descending = true, format = KeyFormat.EPOCH_MILLIS)
                Instant millis,

                @KeyPart(descending = true, format = KeyFormat.HEX)
                Instant hex,

                @KeyPart(descending = true) UUID id) {}
        assertThat(text(new Key(42, TIME, 42, TIME, TIME, ID)).split("#", -1))
                .containsExactly(
                        "-9999999957",
                        "7976-88-85T77:86:79.999999999Z",
                        "999957",
                        "9223370336854775807",
                        "7ffffe74301a97ff",
                        "edc1ba98-1764-ed2c-5ba9-bd99ebe8bfff");
    }

    @Test
    void partsOfExistingKeys() {
        @RowKey("{{x}}|{plain}|{padded}|{millis}|{hex}|{day}|{local}")
        record Key(
                @KeyPart(format = KeyFormat.PLAIN) int plain,
                @KeyPart(width = 6) long padded,
                @KeyPart(format = KeyFormat.EPOCH_MILLIS) Instant millis,
                @KeyPart(format = KeyFormat.HEX) int hex,
                @KeyPart(pattern = "yyyyMMdd") LocalDate day,

                @KeyPart(pattern = "yyyyMMddHH", zone = "Asia/Tokyo")
                Instant local) {}
        assertThat(text(new Key(-5, 42, TIME, 0x4c410523, LocalDate.of(2019, 5, 1), TIME)))
                .isEqualTo("{x}|-5|000042|1700000000000|4c410523|20190501|2023111507");

        @RowKey("{number}{time}")
        record Binary(
                @KeyPart(format = KeyFormat.BIG_ENDIAN) int number,

                @KeyPart(format = KeyFormat.BIG_ENDIAN, descending = true)
                Instant time) {}
        assertThat(hex(new Binary(-2, TIME))).isEqualTo("fffffffe" + "7ffffe74301a97ff");
    }

    @Test
    void theServicesExamplesOfOrderedCode() {
        Map<List<String>, String> examples = Map.of(
                List.of(), "0000",
                List.of(""), "0000",
                List.of("", ""), "0000",
                List.of("", "B"), "0000000142",
                List.of("A", ""), "41",
                List.of("", "B", ""), "0000000142",
                List.of("A", "", "C"), "4100010000000143");
        examples.forEach((fields, expected) -> {
            CompositeFraming framing = new CompositeFraming("", fields.size());
            byte[][] bytes = fields.stream().map(field -> field.getBytes(UTF_8)).toArray(byte[][]::new);
            assertThat(framing.join(bytes)).isEqualTo(ByteString.fromHex(expected));
            assertThat(framing.split(ByteString.fromHex(expected))).isDeepEqualTo(bytes);
        });
    }

    @Test
    void compositeParts() {
        @CompositeKey
        record Whole(long value) {}
        Map.of(
                        0L,
                        "80",
                        63L,
                        "bf",
                        64L,
                        "c040",
                        -1L,
                        "7f",
                        -64L,
                        "40",
                        -65L,
                        "3fbf",
                        Long.MAX_VALUE,
                        "ffc07fffffffffffffff",
                        Long.MIN_VALUE,
                        "00ff3f80" + "00ff".repeat(7))
                .forEach((value, expected) -> assertThat(hex(new Whole(value))).isEqualTo(expected));

        @CompositeKey(prefix = "p")
        record Key(
                String text,
                double real,
                boolean flag,
                Instant time,
                Instant precise,
                UUID id,
                @KeyPart(descending = true) String last) {}
        assertThat(hex(new Key("a\0", -1.5, true, TIME.plusNanos(1000), TIME.plusNanos(1257), ID, "b")))
                .isEqualTo(String.join(
                        "0001",
                        "70",
                        "6100ff",
                        "4007ffffffffffff",
                        "01",
                        "ff060a24181e4001",
                        "ff060a24181e40010101",
                        "12d3e89b123e4567a4564266141740" + "00ff",
                        "9dfffe"));
        assertThat(hex(Composite.of("smith", 42))).isEqualTo("02736d697468" + "0001" + "03aa");
        assertThat(hex(Composite.of(new byte[] {9}, 1.5, true)))
                .isEqualTo("0109" + "0001" + "04bff8" + "00ff".repeat(6) + "0001" + "0501");
    }

    @Test
    void saltIsTheCrcOfTheChosenParts() {
        @Salted(buckets = 16, parts = "device")
        @RowKey("r#{device}#{n}")
        record Key(String device, int n) {}
        // The CRC-32 of "123456789" is CBF43926.
        assertThat(text(new Key("123456789", 1))).isEqualTo("06#r#123456789#00000000001");
    }
}
