package io.github.bigtableorm.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.key.KeyFormat;
import io.github.bigtableorm.key.KeyPart;
import io.github.bigtableorm.key.KeyRange;
import io.github.bigtableorm.key.RowKey;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.repository.AllowScan;
import io.github.bigtableorm.repository.BigtableRepository;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.testbed.Awkward;
import io.github.bigtableorm.testbed.Store;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.springframework.dao.IncorrectResultSizeDataAccessException;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.data.annotation.Id;
import org.springframework.data.domain.KeysetScrollPosition;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.Range;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Sort;
import org.springframework.data.domain.Window;

@SuppressWarnings("ArrayRecordComponent")
class FinderCasesTest {

    record ItemKey(String kind, int n, String serial) {}

    record Address(String city, List<String> lines) {}

    enum State {
        NEW,
        DONE
    }

    @Table(value = "items", family = "f")
    record Item(@Id ItemKey key, String name, State state, boolean active, Address address, BigDecimal price) {

        static Item of(String kind, int n) {
            return new Item(new ItemKey(kind, n, "s"), null, null, false, null, null);
        }
    }

    interface Items extends BigtableRepository<Item, ItemKey> {
        List<Item> findByKeyKind(String kind);

        List<Item> findByKeyKind(String kind, Sort sort);

        Window<Item> findByKeyKind(String kind, ScrollPosition position, Limit limit);

        long deleteByKeyKind(String kind);

        long deleteTop2ByKeyKindOrderByKeyNDesc(String kind);

        List<Item> removeFirstByKeyKind(String kind);

        long countTop3ByKeyKind(String kind);

        List<Item> findByKeyKindAndKeyNBetween(String kind, int from, int to);

        List<Item> findByKeyKindAndKeyNBefore(String kind, long before);

        Optional<Item> findFirstByKeyKindAndKeyNAfterOrderByKeyNDesc(String kind, int after);

        Set<Item> findByKeyKindInOrKeyKindStartingWith(Collection<String> kinds, String start);

        List<Item> findByKeyIn(ItemKey... keys);

        @Nullable
        Item findByKeyKindAndName(String kind, @Nullable String name);

        List<Item> findByKeyKindAndState(String kind, State state);

        List<Item> findByKeyKindAndActiveFalseAndNameIsNotNull(String kind);

        List<Item> findByKeyKindAndAddressCityIgnoreCaseAndAddressLinesContaining(
                String kind, String city, String line);

        int countByKeyKindAndPrice(String kind, BigDecimal price);

        Explanation findPlanByKeyKindAndState(String kind, State state);
    }

    @Table(value = "numbers", family = "f")
    record Numbered(@Id long id) {}

    interface Numbers extends BigtableRepository<Numbered, Long> {
        List<Numbered> findByIdBetween(long from, long to);

        List<Numbered> findByIdLessThan(long bound);
    }

    private final Store store = Store.of(Item.class, Numbered.class);
    private final Items items = store.repository(Items.class);

    private List<Item> save(String kind, int... numbers) {
        return items.saveAll(
                Arrays.stream(numbers).mapToObj(n -> Item.of(kind, n)).toList());
    }

    @Test
    void aLeadingPartMatchesWhole() {
        Stream.of("phone", "phone001", "phong").forEach(kind -> save(kind, 1));

        assertThat(items.findByKeyKind("phone")).containsExactly(Item.of("phone", 1));
        assertThat(items.deleteByKeyKind("phone")).isEqualTo(1);
        assertThat(items.findAll()).containsExactly(Item.of("phone001", 1), Item.of("phong", 1));
    }

    @Test
    void aRangeOfMorePartsThanTheKeyHasIsExplained() {
        assertThatThrownBy(() -> items.findAll(KeyRange.prefix("a", 1, "s").from(7)))
                .hasMessageContaining("has only 3");
    }

    @Test
    void firstAndTopLimitDeletesAndCountsToo() {
        List<Item> saved = save("a", 1, 2, 3, 4, 5);

        assertThat(items.countTop3ByKeyKind("a")).isEqualTo(3);
        assertThat(items.deleteTop2ByKeyKindOrderByKeyNDesc("a")).isEqualTo(2);
        assertThat(items.removeFirstByKeyKind("a")).containsExactly(saved.get(0));
        assertThat(items.findAll()).isEqualTo(saved.subList(1, 3));
    }

    @Test
    void containingComparesDecimalsByValue() {
        @Table(value = "offers", family = "f")
        record Offer(@Id String id, List<BigDecimal> prices) {}
        try (Store offers = Store.of(Offer.class)) {
            Offer offer = offers.template.save(new Offer("a", List.of(new BigDecimal("19.90"))));

            assertThat(offers.template.find(RowQuery.of(Offer.class)
                            .where(Criteria.<Offer>where("prices").containing(new BigDecimal("19.9")))
                            .allowScan()))
                    .containsExactly(offer);
        }
    }

    @Test
    void numbersCompareAsNumbers() {
        Numbers numbers = store.repository(Numbers.class);
        numbers.saveAll(
                LongStream.of(100, 10, 2, 1, -1, -5).mapToObj(Numbered::new).toList());

        assertThat(numbers.findAll()).extracting(Numbered::id).containsExactly(-5L, -1L, 1L, 2L, 10L, 100L);
        assertThat(numbers.findByIdBetween(2, 10)).extracting(Numbered::id).containsExactly(2L, 10L);
        assertThat(numbers.findByIdLessThan(1)).extracting(Numbered::id).containsExactly(-5L, -1L);
        assertThat(numbers.findAll(KeyRange.keys(Range.leftOpen(-1L, 10L)).reversed()))
                .extracting(Numbered::id)
                .containsExactly(10L, 2L, 1L);
    }

    @Test
    void betweenIncludesBothEndsThoughAPartFollows() {
        assertThat(save("a", 1, 2, 3, 4).subList(1, 3)).isEqualTo(items.findByKeyKindAndKeyNBetween("a", 2, 3));

        record Key(
                @KeyPart(descending = true, format = KeyFormat.EPOCH_MILLIS)
                Instant at,

                String rest) {}
        @Table(value = "down", family = "f")
        record Down(@Id Key key) {}
        BigtableTemplate template = Store.of(Down.class).template;
        List<Down> saved = template.saveAll(
                LongStream.of(4, 3, 2, 1)
                        .mapToObj(n -> new Down(new Key(Instant.ofEpochMilli(n), "x")))
                        .toList(),
                Down.class);
        Function<KeyRange, List<Down>> within =
                range -> template.find(RowQuery.of(Down.class).within(range));

        assertThat(within.apply(KeyRange.all().between(Instant.ofEpochMilli(2), Instant.ofEpochMilli(3))))
                .isEqualTo(saved.subList(1, 3));
        assertThat(within.apply(KeyRange.all()
                        .from(Instant.ofEpochMilli(2).plusNanos(1))
                        .before(Instant.ofEpochMilli(3).plusNanos(1))))
                .isEqualTo(saved.subList(1, 2));
        assertThat(within.apply(KeyRange.all().between(Instant.MIN, Instant.MAX)))
                .isEqualTo(saved);
    }

    @RowKey("{text}#{n}")
    record HashKey(String text, int n) {}

    @RowKey("{text}|{n}")
    record BarKey(String text, int n) {}

    @Table(value = "hash", family = "f")
    record Hash(@Id HashKey key) {}

    @Table(value = "bar", family = "f")
    record Bar(@Id BarKey key) {}

    record Text(String text) {}

    @Test
    void textRangesAgreeWithMemoryUnderAnyDelimiter() {
        List<String> texts = List.of("a", "a b", "a!", "ab");
        BigtableTemplate template = Store.of(Hash.class, Bar.class).template;
        for (String text : texts) {
            template.save(new Hash(new HashKey(text, 1)));
            template.save(new Bar(new BarKey(text, 1)));
        }
        for (Class<?> type : List.of(Hash.class, Bar.class)) {
            for (int i = 0; i < texts.size(); i++) {
                Function<KeyRange, List<String>> within =
                        range -> template.find(RowQuery.of(type).within(range).as(Text.class)).stream()
                                .map(Text::text)
                                .sorted()
                                .toList();
                assertThat(within.apply(KeyRange.all().before(texts.get(i)))).isEqualTo(texts.subList(0, i));
                assertThat(within.apply(KeyRange.all().to(texts.get(i)))).isEqualTo(texts.subList(0, i + 1));
                assertThat(within.apply(KeyRange.all().from(texts.get(i)))).isEqualTo(texts.subList(i, 4));
                assertThat(within.apply(KeyRange.all().after(texts.get(i)))).isEqualTo(texts.subList(i + 1, 4));
            }
        }
    }

    @Table(value = "binary", family = "f")
    record Binary(@Id ByteString id) {}

    interface Binaries extends BigtableRepository<Binary, ByteString> {
        long deleteByIdGreaterThan(ByteString id);
    }

    @Test
    void binaryKeysAreFoundPagedPastAndDeletedExactly() {
        Binaries binaries = Store.of(Binary.class).repository(Binaries.class);
        List<Binary> saved = binaries.saveAll(Stream.of("7f", "80", "ff", "ffff")
                .map(hex -> new Binary(ByteString.fromHex(hex)))
                .toList());

        ScrollPosition position = ScrollPosition.keyset();
        for (Binary each : saved) {
            assertThat(binaries.findById(each.id())).contains(each);
            Window<Binary> window = binaries.scroll(KeyRange.all(), position, Limit.of(1));
            assertThat(window).containsExactly(each);
            position = window.positionAt(0);
        }
        assertThat(binaries.scroll(KeyRange.all(), position, Limit.of(1))).isEmpty();
        assertThat(binaries.deleteByIdGreaterThan(ByteString.fromHex("ff"))).isEqualTo(1);
        assertThat(binaries.findAll()).isEqualTo(saved.subList(0, 3));
    }

    @Test
    void aPrefixFindsWhatGoesOnWithAnEmoji() {
        Stream.of("ab", "ab😀", "ac", "x").forEach(kind -> save(kind, 1));
        assertThat(items.findByKeyKindInOrKeyKindStartingWith(List.of("x"), "ab"))
                .extracting(item -> item.key().kind())
                .containsExactly("ab", "ab😀", "x");
    }

    @Test
    void anArgumentIsTextAndTheWholeEntityComesBack() {
        Item dotted = new Item(
                new ItemKey("k", 1, "s"),
                "a.c",
                State.NEW,
                true,
                new Address("Oslo", List.of("Pier 1")),
                new BigDecimal("19.90"));
        Item plain = new Item(new ItemKey("k", 2, "s"), "abc", null, false, null, null);
        items.saveAll(List.of(dotted, plain));

        assertThat(items.findByKeyKindAndName("k", "a.c")).isEqualTo(dotted);
        assertThat(items.findByKeyKindAndName("k", ".*")).isNull();
        assertThat(items.findByKeyKindAndActiveFalseAndNameIsNotNull("k")).containsExactly(plain);
        assertThat(items.findByKeyKindAndAddressCityIgnoreCaseAndAddressLinesContaining("k", "OSLO", "Pier 1"))
                .containsExactly(dotted);
        assertThat(items.countByKeyKindAndPrice("k", new BigDecimal("19.9"))).isEqualTo(1);
        assertThat(items.findByKeyIn(plain.key(), new ItemKey("k", 3, "s"))).containsExactly(plain);
    }

    @Test
    void jsonThatAnotherWriterSpelledDifferentlyStillMatches() {
        store.put("items", "k#00000000001#s", "f", "name", "\"\\u0061\"");
        store.put("items", "k#00000000002#s", "f", "state", " \"NEW\"\n");

        assertThat(items.findByKeyKindAndName("k", "a").key().n()).isEqualTo(1);
        assertThat(items.findByKeyKindAndState("k", State.NEW)).hasSize(1);
    }

    @Test
    void anOlderVersionOfAColumnDoesNotMatch() {
        store.put("items", "k#00000000001#s", "f", "state", 1000, ByteString.copyFromUtf8("\"NEW\""));
        items.save(new Item(new ItemKey("k", 1, "s"), null, State.DONE, false, null, null));

        assertThat(items.findByKeyKindAndState("k", State.NEW)).isEmpty();
        assertThat(items.findByKeyKindAndState("k", State.DONE)).hasSize(1);
    }

    @Test
    void windowsGoOnFromTheKeyThoughRowsAreDeleted() {
        List<Item> saved = save("k", 1, 2, 3, 4);
        Window<Item> first = items.findByKeyKind("k", ScrollPosition.keyset(), Limit.of(2));
        items.delete(saved.get(0));
        Window<Item> second = items.findByKeyKind("k", first.positionAt(1), Limit.of(2));

        assertThat(first.getContent()).isEqualTo(saved.subList(0, 2));
        assertThat(first.hasNext()).isTrue();
        assertThat(second.getContent()).isEqualTo(saved.subList(2, 4));
        assertThat(second.hasNext()).isFalse();
    }

    @Test
    void aPositionFromAnotherPrefixNeverWidensTheQuery() {
        Stream.of("a", "m", "z").forEach(kind -> save(kind, 1, 2));
        Function<String, ScrollPosition> within = kind ->
                items.findByKeyKind(kind, ScrollPosition.keyset(), Limit.of(1)).positionAt(0);

        assertThat(items.findByKeyKind("m", within.apply("a"), Limit.of(9)))
                .containsExactly(Item.of("m", 1), Item.of("m", 2));
        assertThat(items.findByKeyKind("m", within.apply("z"), Limit.of(9))).isEmpty();
        assertThatThrownBy(() -> items.findByKeyKind("m", ScrollPosition.offset(1), Limit.of(1)))
                .hasMessageContaining("ScrollPosition.keyset()");
        assertThatThrownBy(() -> items.findByKeyKind("m", ScrollPosition.forward(Map.of("id", 1)), Limit.of(1)))
                .hasMessageContaining("garbled");
    }

    @Test
    void aGarbledPositionIsAClearError() {
        Awkward any = new Awkward(4);
        for (int i = 0; i < 3000; i++) {
            KeysetScrollPosition position = ScrollPositions.at(any.noise(20));
            String text = ScrollPositions.encode(position);
            assertThat(text).matches("[-_A-Za-z0-9]+");
            assertThat(ScrollPositions.decode(text)).isEqualTo(position);

            int at = 1 + any.below(text.length() - 1);
            String garbled = text.substring(0, at)
                    + any.noise(2).toString(StandardCharsets.ISO_8859_1)
                    + text.substring(any.flag() ? at + 1 : text.length());
            if (!garbled.equals(text)) {
                assertThatThrownBy(() -> ScrollPositions.decode(garbled))
                        .isInstanceOf(InvalidDataAccessApiUsageException.class)
                        .hasMessageContaining("garbled");
            }
        }
    }

    @Test
    void sortsAreKeyOrderOrItsReverse() {
        List<Item> saved = save("k", 1, 2, 3);

        assertThat(items.findFirstByKeyKindAndKeyNAfterOrderByKeyNDesc("k", 1)).contains(saved.get(2));
        assertThat(items.findByKeyKindAndKeyNBefore("k", 3L)).isEqualTo(saved.subList(0, 2));
        assertThat(items.findByKeyKind("k", Sort.by("key.n", "key.serial").descending()))
                .isEqualTo(Lists.reverse(saved));
        assertThatThrownBy(() -> items.findByKeyKind("k", Sort.by("name")))
                .hasMessageContaining("sort the result in memory");
        assertThatThrownBy(() -> items.findByKeyKindAndName("k", null))
                .isInstanceOf(IncorrectResultSizeDataAccessException.class);
    }

    @Table(value = "meetings", family = "f")
    record Meeting(@Id int id, OffsetDateTime at) {}

    interface Meetings extends BigtableRepository<Meeting, Integer> {
        List<Meeting> findAll(Sort sort);

        @AllowScan
        long countByAt(OffsetDateTime at);

        @AllowScan
        long countByAtAfter(OffsetDateTime at);
    }

    @Test
    void zonedTimesCompareByInstant() {
        Meetings meetings = Store.of(Meeting.class).repository(Meetings.class);
        OffsetDateTime utc = OffsetDateTime.parse("2024-05-01T10:00Z");
        meetings.saveAll(List.of(
                new Meeting(1, OffsetDateTime.parse("2024-05-01T12:00+02:00")), new Meeting(2, utc.plusNanos(1))));

        assertThat(meetings.countByAt(utc)).isEqualTo(1);
        assertThat(meetings.countByAtAfter(utc)).isEqualTo(1);
        assertThat(meetings.findAll(Sort.by("id").descending()))
                .extracting(Meeting::id)
                .containsExactly(2, 1);
    }

    @Test
    void aFinderCanExplainItself() {
        Explanation plan = items.findPlanByKeyKindAndState("k", State.NEW);

        assertThat(plan.ranges()).hasToString("[['k#', 'k$')]");
        assertThat(plan.filter()).contains("condition", "NEW");
        assertThat(plan.condition()).isEqualTo("key.kind EQUAL and state EQUAL");
    }
}
