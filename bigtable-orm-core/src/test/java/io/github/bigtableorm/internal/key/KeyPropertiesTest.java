package io.github.bigtableorm.internal.key;

import static io.github.bigtableorm.internal.key.Layouts.text;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.bytes.ByteRange;
import io.github.bigtableorm.key.Composite;
import io.github.bigtableorm.key.CompositeKey;
import io.github.bigtableorm.key.KeyFormat;
import io.github.bigtableorm.key.KeyPart;
import io.github.bigtableorm.key.RowKey;
import io.github.bigtableorm.key.Salted;
import io.github.bigtableorm.testbed.Awkward;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.dao.InvalidDataAccessApiUsageException;

class KeyPropertiesTest {

    record Texts(String first, String second) {}

    @RowKey("k::{first}::{second}::{n}")
    record Doubled(
            String first,
            String second,
            @KeyPart(format = KeyFormat.PLAIN) long n) {}

    @RowKey("{text}-{n}-{time}")
    record TextFirst(
            String text, @KeyPart(format = KeyFormat.PLAIN) int n, Instant time) {}

    record Sortable(
            long n,
            @KeyPart(descending = true) int down,
            boolean flag,
            @KeyPart(descending = true) Instant time,
            UUID id) {}

    @CompositeKey
    record Mixed(String text, ByteString bytes, long n, double real, Instant time, String last) {}

    @CompositeKey(prefix = "d")
    record Down(
            @KeyPart(descending = true) String text,
            @KeyPart(descending = true) ByteString bytes,
            @KeyPart(descending = true) long n,
            @KeyPart(descending = true) double real,
            @KeyPart(descending = true) Instant time,
            @KeyPart(descending = true) boolean flag) {}

    @Salted
    record Spread(String text, long n) {}

    private static final Comparator<String> CODE_POINTS =
            Comparator.comparing(text -> text.codePoints().toArray(), Arrays::compare);
    private static final Comparator<ByteString> UNSIGNED =
            Comparator.comparing(ByteString::toByteArray, Arrays::compareUnsigned);

    private final Awkward any = new Awkward(1);

    private List<Supplier<Object>> generators() {
        return List.of(
                () -> new Texts(any.text(), any.text()),
                () -> new Doubled(any.text(), any.text(), any.anyLong()),
                () -> new TextFirst(any.text(), any.anyInt(), any.instant()),
                this::sortable,
                this::mixed,
                this::down,
                () -> new Spread(any.text(), any.anyLong()),
                () -> Composite.of(
                        any.text(),
                        any.bytes(),
                        any.anyLong(),
                        any.anyDouble(),
                        any.instant(),
                        any.uuid(),
                        any.flag()));
    }

    private Sortable sortable() {
        return new Sortable(any.anyLong(), any.anyInt(), any.flag(), any.instant(), any.uuid());
    }

    private Mixed mixed() {
        return new Mixed(any.text(), any.bytes(), any.anyLong(), any.anyDouble(), any.instant(), any.text());
    }

    private Down down() {
        return new Down(any.text(), any.bytes(), any.anyLong(), any.anyDouble(), any.instant(), any.flag());
    }

    @Test
    void anAcceptedKeyReadsBackAsItself() {
        for (Supplier<Object> keys : generators()) {
            KeyLayout layout = Layouts.of(keys.get().getClass());
            int accepted = 0;
            for (int i = 0; i < 2000; i++) {
                Object key = keys.get();
                try {
                    assertThat(layout.decode(layout.encode(key))).isEqualTo(key);
                    accepted++;
                } catch (InvalidDataAccessApiUsageException refused) {
                    assertThat(key).isInstanceOfAny(Texts.class, Doubled.class, TextFirst.class);
                    assertThat(refused).hasMessageContaining("@CompositeKey");
                }
            }
            assertThat(accepted).as("accepted keys of %s", layout).isGreaterThan(800);
        }
    }

    @Test
    void byteOrderIsValueOrder() {
        assertSorts(
                this::sortable,
                Comparator.comparingLong(Sortable::n)
                        .thenComparing(Sortable::down, Comparator.reverseOrder())
                        .thenComparing(Sortable::flag)
                        .thenComparing(Sortable::time, Comparator.reverseOrder())
                        .thenComparing(key -> key.id().toString()));
        assertSorts(
                this::mixed,
                Comparator.comparing(Mixed::text, CODE_POINTS)
                        .thenComparing(Mixed::bytes, UNSIGNED)
                        .thenComparingLong(Mixed::n)
                        .thenComparingDouble(Mixed::real)
                        .thenComparing(Mixed::time)
                        .thenComparing(Mixed::last, CODE_POINTS));
        assertSorts(
                this::down,
                Comparator.comparing(Down::text, CODE_POINTS)
                        .thenComparing(Down::bytes, UNSIGNED)
                        .thenComparingLong(Down::n)
                        .thenComparingDouble(Down::real)
                        .thenComparing(Down::time)
                        .thenComparing(Down::flag)
                        .reversed());
        assertSorts(
                () -> Composite.of(any.instant(), any.text()),
                Comparator.comparing((Composite key) -> key.get(0, Instant.class))
                        .thenComparing(key -> key.get(1, String.class), CODE_POINTS));
        assertSorts(
                () -> new Down("", ByteString.EMPTY, 0, any.anyDouble(), any.instant(), false),
                Comparator.comparingDouble(Down::real).thenComparing(Down::time).reversed());
    }

    @Test
    void timeBasedUuidsSortByTimeInAComposite() {
        assertSorts(
                () -> Composite.of(Stream.generate(any::uuid)
                        .filter(id -> id.version() == 1)
                        .map(id -> new UUID(id.getMostSignificantBits(), 0))
                        .findFirst()
                        .orElseThrow()),
                Comparator.comparingLong(key -> key.get(0, UUID.class).timestamp()));
    }

    private static <K> void assertSorts(Supplier<K> keys, Comparator<K> byValue) {
        List<K> sample = Stream.generate(keys).limit(3000).sorted(byValue).toList();
        KeyLayout layout = Layouts.of(sample.get(0).getClass());
        assertThat(sample.stream().map(layout::encode).toList()).isSortedAccordingTo(UNSIGNED);
    }

    @Test
    void damagedBytesAreNoKeyOrExactlyAnotherOne() {
        int stillKeys = 0;
        for (Supplier<Object> keys : generators()) {
            KeyLayout layout = Layouts.of(keys.get().getClass());
            for (int i = 0; i < 1500; i++) {
                ByteString whole;
                try {
                    whole = layout.encode(keys.get());
                } catch (InvalidDataAccessApiUsageException refused) {
                    whole = any.noise(60);
                }
                int at = any.below(whole.size() + 1);
                ByteString damaged = whole.substring(0, at)
                        .concat(any.flag() ? any.bytes() : any.noise(3))
                        .concat(whole.substring(Math.min(whole.size(), at + any.below(3))));
                Object key = layout.decode(damaged);
                if (key != null) {
                    stillKeys++;
                    assertThat(layout.encode(key)).isEqualTo(damaged);
                }
            }
        }
        assertThat(stillKeys).isBetween(500, 8000);
    }

    @Test
    void anyTextIsATemplateOrAClearError() {
        for (int i = 0; i < 5000; i++) {
            String text = Stream.generate(() -> any.oneOf(List.of("{", "}", "{", "}", "a", "#", "\0", "😀")))
                    .limit(any.below(9))
                    .collect(Collectors.joining());
            try {
                Template template = Template.parse(text);
                StringBuilder rebuilt = new StringBuilder();
                for (int part = 0; part < template.constants().size(); part++) {
                    rebuilt.append(
                            template.constants().get(part).replace("{", "{{").replace("}", "}}"));
                    rebuilt.append(
                            part < template.names().size()
                                    ? "{" + template.names().get(part) + "}"
                                    : "");
                }
                assertThat(rebuilt).hasToString(text);
            } catch (IllegalArgumentException refused) {
                assertThat(refused).hasMessageContaining("Write a literal brace twice");
            }
        }
    }

    @Test
    void shorteningARangeKeepsItsShortMembers() {
        for (int i = 0; i < 20_000; i++) {
            ByteRange range = new ByteRange(any.bytes(), any.bytes());
            ByteRange shortened = range.shortenedTo(2);
            ByteString member = any.bytes();
            if (member.size() <= 2) {
                assertThat(shortened.contains(member))
                        .as("%s in %s", member, range)
                        .isEqualTo(range.contains(member));
            }
        }
    }
}
