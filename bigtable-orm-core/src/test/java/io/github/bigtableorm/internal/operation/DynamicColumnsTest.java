package io.github.bigtableorm.internal.operation;

import static io.github.bigtableorm.query.Criteria.where;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.bigtableorm.internal.key.ValueOrder;
import io.github.bigtableorm.key.Composite;
import io.github.bigtableorm.key.CompositeKey;
import io.github.bigtableorm.key.KeyPart;
import io.github.bigtableorm.key.KeyRange;
import io.github.bigtableorm.key.RowKey;
import io.github.bigtableorm.mapping.Counter;
import io.github.bigtableorm.mapping.DynamicColumns;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.query.Criteria;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.query.Update;
import io.github.bigtableorm.repository.BigtableRepository;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.testbed.Awkward;
import io.github.bigtableorm.testbed.Store;
import io.github.bigtableorm.testbed.StrictProxy;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.data.annotation.Id;

class DynamicColumnsTest {

    @Table(value = "t", family = "f")
    record Tagged(
            @Id String id, String name, @DynamicColumns Map<String, Integer> tags) {}

    @Table(value = "p", family = "f")
    record Prefixed(
            @Id String id,
            @Counter long visits,

            @DynamicColumns(prefix = "day:") @KeyPart(descending = true)
            Map<LocalDate, Integer> days,

            @DynamicColumns(prefix = "tag:") Map<String, String> tags) {}

    @CompositeKey
    record Name(String last, String first, long id) {}

    @Table(value = "indexes", family = "i")
    record NameIndex(@Id String id, @DynamicColumns Map<Name, String> people) {}

    interface NameIndexes extends BigtableRepository<NameIndex, String> {}

    private final StrictProxy proxy = StrictProxy.start(6);
    private final Store store = Store.builder().through(proxy).open(Tagged.class, Prefixed.class, NameIndex.class);
    private final BigtableTemplate template = store.template;

    @AfterEach
    void closeProxy() {
        assertThat(proxy.violations()).isEmpty();
        proxy.close();
    }

    @Test
    void removedEntriesGoAndFixedColumnsStayOutOfTheMap() {
        for (Map<String, Integer> tags :
                List.of(Map.of("a", 1, "b", 2, "", 3), Map.of("a", 1), Map.<String, Integer>of())) {
            Tagged saved = template.save(new Tagged("t", "fixed", tags));
            assertThat(template.findById("t", Tagged.class)).contains(saved);
        }
        assertThat(store.cells("t", "t")).containsOnlyKeys("f:name");
        assertThatThrownBy(() -> template.save(new Tagged("t", null, Map.of("name", 1))))
                .hasMessageContainingAll("'f:name'", "prefix");
        assertThatThrownBy(() -> template.save(new Tagged("t", null, Collections.singletonMap("a", null))))
                .hasMessageContaining("null");
    }

    @Test
    void aPrefixedMapLeavesTheRestOfItsFamilyAlone() {
        LocalDate day = LocalDate.of(2024, 5, 1);
        store.put("p", "p", "f", "foreign", "x");
        template.increment("p", Prefixed.class, "visits", 3);
        template.save(new Prefixed("p", 0, Map.of(day, 1, day.plusDays(1), 2), Map.of("a", "1", "b", "2")));
        template.save(new Prefixed("p", 0, Map.of(day, 1, day.plusDays(2), 3), Map.of()));

        Prefixed read = template.findById("p", Prefixed.class).orElseThrow();
        assertThat(read.visits()).isEqualTo(3);
        assertThat(read.days().keySet()).containsExactly(day.plusDays(2), day);
        assertThat(store.cells("p", "p"))
                .containsOnlyKeys("f:foreign", "f:visits", "f:day:7975-94-98", "f:day:7975-94-96");
    }

    @Test
    void aQualifierThatIsNoKeyIsAnErrorRatherThanDropped() {
        store.put("p", "p", "f", "day:someday", "1");
        assertThatThrownBy(() -> template.findById("p", Prefixed.class))
                .hasMessageContainingAll("'f:day:someday'", "Prefixed.days");
    }

    @Test
    void anIndexRowIsReadInSlicesAndChangedEntryByEntry() {
        NameIndexes indexes = store.repository(NameIndexes.class);
        Map<Name, String> others = LongStream.range(0, 2000)
                .boxed()
                .collect(Collectors.toMap(n -> new Name("jones" + n, "b", n), n -> "other"));
        indexes.save(new NameIndex("people", others));
        proxy.reset();
        for (Name name : List.of(
                new Name("smith", "bob", 7),
                new Name("smith", "beth", -1),
                new Name("smith", "al", 2),
                new Name("smithy", "bo", 3))) {
            indexes.update(
                    "people",
                    Update.of(NameIndex.class)
                            .put(NameIndex::people, name, name.first())
                            .createIfAbsent());
        }

        Map<Name, String> found = indexes.findSlice(
                "people",
                NameIndex::people,
                KeyRange.prefix("smith").startingWith("b").limit(10));

        assertThat(found.values()).containsExactly("beth", "bob");
        assertThat(indexes.update(
                        "people",
                        Update.of(NameIndex.class).removeEntry(NameIndex::people, new Name("smith", "al", 2))))
                .isTrue();
        assertThat(indexes.findSlice(
                                "people",
                                NameIndex::people,
                                KeyRange.prefix("smith").reversed().limit(1))
                        .values())
                .containsExactly("bob");
        assertThat(indexes.findSlice(
                        "people",
                        NameIndex::people,
                        KeyRange.all().after("jones").limit(3)))
                .hasSize(3);
        assertThat(indexes.findSlice("nobody", NameIndex::people, KeyRange.all()))
                .isEmpty();
        assertThat(proxy.bytesSent()).isLessThan(3000);
        assertThat(indexes.findById("people").orElseThrow().people()).hasSize(2003);
    }

    @Test
    void compositesNeedNoRecord() {
        @Table(value = "c", family = "f")
        record Loose(@Id Composite id, @DynamicColumns Map<Composite, Integer> entries) {}
        BigtableTemplate loose = Store.builder().through(proxy).open(Loose.class).template;
        Map<Composite, Integer> entries = Map.of(
                Composite.of("smith"),
                0,
                Composite.of("smith", "bob", 42),
                1,
                Composite.of("smith", 9L),
                2,
                Composite.of("smith", "al"),
                3);
        Loose saved = loose.save(new Loose(Composite.of("index", 1), entries));
        loose.save(new Loose(Composite.of("index", 1, "more"), Map.of()));

        assertThat(loose.findSlice(
                        saved.id(),
                        Loose.class,
                        "entries",
                        KeyRange.prefix("smith").startingWith("b")))
                .isEqualTo(Map.of(Composite.of("smith", "bob", 42L), 1));
        assertThat(loose.find(RowQuery.of(Loose.class).where(where(Loose::id).is(Composite.of("index", 1)))))
                .containsExactly(saved);
        assertThat(loose.count(
                        RowQuery.of(Loose.class).within(KeyRange.prefix("index").from(1))))
                .isEqualTo(2);
    }

    @Test
    void randomSlicesEqualAFilterInMemory() {
        @RowKey("{text}|{n}")
        record Qualifier(String text, int n) {}
        @Table(value = "w", family = "f")
        record Wide(
                @Id String id, @DynamicColumns(prefix = "x") Map<Qualifier, Integer> entries) {}
        BigtableTemplate wide = Store.builder().through(proxy).open(Wide.class).template;
        Awkward any = new Awkward(6);
        wide.save(new Wide(
                "w",
                IntStream.range(0, 80).boxed().collect(Collectors.toMap(n -> new Qualifier(any.text(), n), n -> n))));
        Set<Qualifier> all =
                wide.findById("w", Wide.class).orElseThrow().entries().keySet();

        for (int i = 0; i < 100; i++) {
            String text = any.text();
            int limit = any.below(12);
            boolean prefix = any.flag();
            Predicate<Qualifier> test =
                    key -> prefix ? key.text().equals(text) : ValueOrder.compare(key.text(), text) <= 0;
            KeyRange range = (prefix ? KeyRange.prefix(text) : KeyRange.all().to(text)).limit(limit);
            assertThat(wide.findSlice("w", Wide.class, "entries", range).keySet())
                    .containsExactlyElementsOf(
                            all.stream().filter(test).limit(limit).toList());
        }
    }

    @Table(value = "hours", family = "f")
    record Hourly(
            @Id String id,
            @DynamicColumns @KeyPart(pattern = "yyyyMMddHH") Map<Instant, Integer> whole,

            @DynamicColumns(family = "g", prefix = "h:") @KeyPart(pattern = "yyyyMMddHH")
            Map<Instant, Integer> prefixed) {}

    @Test
    void twoKeysThatWouldShareAColumnAreRefused() {
        Instant noon = Instant.parse("2025-03-03T12:00:00Z");
        Map<Instant, Integer> sameHour = Map.of(noon, 1, noon.plusSeconds(60), 2);
        Update<Hourly> update = Update.of(Hourly.class).createIfAbsent();
        try (Store hours = Store.builder().open(Hourly.class)) {
            for (ThrowingCallable write : List.<ThrowingCallable>of(
                    () -> hours.template.save(new Hourly("h", sameHour, Map.of())),
                    () -> hours.template.save(new Hourly("h", Map.of(), sameHour)),
                    () -> hours.template.update("h", update.putAll("whole", sameHour)))) {
                assertThatThrownBy(write)
                        .isInstanceOf(InvalidDataAccessApiUsageException.class)
                        .hasMessageContainingAll("12:00:00Z", "12:01:00Z", "2025030312", "Keep one");
            }
            assertThat(hours.template.existsById("h", Hourly.class)).isFalse();

            hours.template.update("h", update.put(Hourly::whole, noon, 1).put(Hourly::whole, noon, 2));
            assertThat(hours.template.findById("h", Hourly.class)).contains(new Hourly("h", Map.of(noon, 2), Map.of()));
        }
    }

    @Test
    void entriesCanBeQueried() {
        Tagged red = template.save(new Tagged("1", null, Map.of("a.b", 5)));
        template.save(new Tagged("2", null, Map.of("c", 5)));

        assertThat(template.find(RowQuery.of(Tagged.class)
                        .where(Criteria.<Tagged>where("tags.a.b").greaterThan(4))
                        .allowScan()))
                .containsExactly(red);
        assertThat(template.find(RowQuery.of(Tagged.class)
                        .where(where(Tagged::tags).containing("a.b"))
                        .allowScan()))
                .containsExactly(red);
    }
}
