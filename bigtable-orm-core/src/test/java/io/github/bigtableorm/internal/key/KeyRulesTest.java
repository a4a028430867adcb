package io.github.bigtableorm.internal.key;

import static io.github.bigtableorm.internal.key.Layouts.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.key.CompositeKey;
import io.github.bigtableorm.key.KeyFormat;
import io.github.bigtableorm.key.KeyPart;
import io.github.bigtableorm.key.KeyPartCodec;
import io.github.bigtableorm.key.RowKey;
import io.github.bigtableorm.key.SaltFunction;
import io.github.bigtableorm.key.Salted;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.dao.InvalidDataAccessApiUsageException;

class KeyRulesTest {

    @RowKey("{first}::{second}")
    record Pair(String first, String second) {}

    @Test
    void keysThatWouldShareARowAreNotBothAccepted() {
        assertThat(text(new Pair("a", "b::c"))).isEqualTo("a::b::c");
        assertThat(text(new Pair("a", ":b"))).isEqualTo("a:::b");
        for (Pair ambiguous : List.of(new Pair("a::b", "c"), new Pair("a:", "b"))) {
            assertThatThrownBy(() -> text(ambiguous))
                    .hasMessageContaining("'first'")
                    .hasMessageContaining("@CompositeKey");
        }
    }

    @Test
    void theLastTextPartHoldsAnythingWhereverItStands() {
        record Key(String device, Instant at, int n) {}
        Key key = new Key("a#b##", Instant.EPOCH, 1);
        assertThat(Layouts.of(Key.class).decode(Layouts.bytes(key))).isEqualTo(key);
    }

    @Test
    void valuesThatDoNotFitAreRefusedByName() {
        record Key(
                @KeyPart(width = 3) int n,
                String text,

                @KeyPart(pattern = "yyyyMMddHHmm", zone = "Europe/Oslo")
                Instant at) {}
        assertThatThrownBy(() -> text(new Key(1000, "", Instant.EPOCH)))
                .hasMessageContainingAll("'n'", "more than 3 digits");
        assertThatThrownBy(() -> text(new Key(-1, "", Instant.EPOCH))).hasMessageContainingAll("'n'", "negative");
        assertThatThrownBy(() -> text(new Key(1, null, Instant.EPOCH))).hasMessageContaining("'text' is null");
        assertThatThrownBy(() -> text(new Key(1, "\uD83D", Instant.EPOCH)))
                .hasMessageContainingAll("'text'", "surrogate");
        assertThatThrownBy(() -> text(new Key(1, "", Instant.parse("2023-10-29T01:30:00Z"))))
                .hasMessageContainingAll("'at'", "occurs twice");
        assertThatThrownBy(() -> text(Instant.MAX)).isInstanceOf(InvalidDataAccessApiUsageException.class);
    }

    @Test
    void otherSpellingsOfAValueAreNotItsKey() {
        record Key(@KeyPart(format = KeyFormat.PLAIN) int n, UUID id) {}
        KeyLayout layout = Layouts.of(Key.class);
        String id = "123e4567-e89b-12d3-a456-426614174000";
        assertThat(layout.decode(ByteString.copyFromUtf8("7#" + id))).isEqualTo(new Key(7, UUID.fromString(id)));
        assertThat(Stream.of("007#" + id, "+7#" + id, "0x7#" + id, "7#" + id.toUpperCase(Locale.ROOT))
                        .map(key -> layout.decode(ByteString.copyFromUtf8(key))))
                .containsOnlyNulls();
    }

    static final class Reversed implements KeyPartCodec<String> {
        @Override
        public byte[] encode(String value) {
            return new StringBuilder(value.strip()).reverse().toString().getBytes(UTF_8);
        }

        @Override
        public String decode(byte[] bytes) {
            return new StringBuilder(new String(bytes, UTF_8)).reverse().toString();
        }
    }

    @Test
    void aCustomCodecMustReadItsValueBack() {
        record Key(@KeyPart(codec = Reversed.class) String host) {}
        assertThat(text(new Key("abc"))).isEqualTo("cba");
        assertThatThrownBy(() -> text(new Key("abc "))).hasMessageContaining("reads back as another value");
    }

    static final class ByLength implements SaltFunction {
        @Override
        public int bucket(List<Object> parts, byte[] encoded, int buckets) {
            return encoded.length % buckets;
        }
    }

    @Test
    void saltCanMatchAnExistingTable() {
        @Salted(
                prefixes = {"x-", "y-"},
                function = ByLength.class)
        record Key(String name) {}
        assertThat(text(new Key("abc"))).isEqualTo("y-abc");
        assertThat(Layouts.of(Key.class).decode(ByteString.copyFromUtf8("x-abc")))
                .isNull();
    }

    @Test
    void layoutsOverlapOnlyIfTheirKeysCanBeEqual() {
        @RowKey("user#{id}")
        record User(String id) {}
        @RowKey("user#{id}#order#{n}")
        record Order(String id, int n) {}
        @RowKey("{id}#{rest}")
        record ByUuid(UUID id, String rest) {}
        @CompositeKey(prefix = "a")
        record First(String id) {}
        @CompositeKey(prefix = "ab")
        record Second(String id) {}
        assertThat(Layouts.of(User.class).overlaps(Layouts.of(Order.class))).isTrue();
        assertThat(Layouts.of(User.class).overlaps(Layouts.of(String.class))).isTrue();
        assertThat(Layouts.of(User.class).overlaps(Layouts.of(ByUuid.class))).isFalse();
        assertThat(Layouts.of(First.class).overlaps(Layouts.of(Second.class))).isFalse();
    }
}
