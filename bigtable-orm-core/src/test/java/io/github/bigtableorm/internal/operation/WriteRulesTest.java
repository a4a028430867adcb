package io.github.bigtableorm.internal.operation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.bigtable.v2.CheckAndMutateRowRequest;
import com.google.cloud.bigtable.data.v2.models.RowMutation;
import com.google.common.collect.Lists;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.codec.Encoding;
import io.github.bigtableorm.engine.BigtableEngine;
import io.github.bigtableorm.engine.EngineSettings;
import io.github.bigtableorm.mapping.BigtableMappingContext;
import io.github.bigtableorm.mapping.Column;
import io.github.bigtableorm.mapping.Counter;
import io.github.bigtableorm.mapping.DynamicColumns;
import io.github.bigtableorm.mapping.Family;
import io.github.bigtableorm.mapping.RawRow;
import io.github.bigtableorm.mapping.RowPatch;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.migration.Backfill;
import io.github.bigtableorm.query.Criteria;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.query.Update;
import io.github.bigtableorm.repository.BigtableRepository;
import io.github.bigtableorm.template.AsyncBigtableTemplate;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.template.ReactiveBigtableTemplate;
import io.github.bigtableorm.testbed.Emulator;
import io.github.bigtableorm.testbed.Hold;
import io.github.bigtableorm.testbed.Store;
import io.github.bigtableorm.testbed.StrictProxy;
import io.github.bigtableorm.testbed.Waiting;
import io.github.bigtableorm.transfer.JsonLines;
import java.io.ByteArrayInputStream;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.Version;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.Range;
import org.springframework.transaction.annotation.Transactional;
import tools.jackson.databind.json.JsonMapper;

/** What each write keeps, replaces and refuses. */
class WriteRulesTest {

    @Table(value = "people", family = "m")
    record Person(
            @Id String id,
            Versioned<Integer> height,
            @Column(family = "h") List<Versioned<Integer>> weights) {}

    @Table(value = "raw", family = "m", encoding = Encoding.BINARY)
    record Raw(@Id String id, String name, Versioned<String> text) {}

    @Table(value = "tagged", family = "t")
    record Tagged(
            @Id String id, @DynamicColumns(prefix = "tag:") Map<String, String> tags) {}

    @Table(value = "labelled", family = "l")
    record Labelled(
            @Id String id, String name, @DynamicColumns Map<String, String> labels) {}

    @Table(value = "leases", family = "l")
    record Lease(@Id String id, String state) {}

    @Table(value = "counted", family = "c")
    record Counted(@Id String id, @Version Long version) {}

    @Table(value = "tokens", family = "t")
    record Token(@Id String id, @Version UUID version, String owner) {}

    @Table(value = "ticks", family = "t", appendOnly = true)
    record Tick(
            @Id String id,
            double value,
            String note,
            @DynamicColumns(prefix = "x") Map<String, String> extras) {}

    private static final Instant MAY = Instant.parse("2024-05-01T12:00:00Z");

    @AutoClose
    private final StrictProxy proxy = StrictProxy.start(5);

    @AutoClose
    private final Store store = Store.builder()
            .through(proxy)
            .open(
                    Person.class,
                    Raw.class,
                    Tagged.class,
                    Labelled.class,
                    Lease.class,
                    Counted.class,
                    Token.class,
                    Tick.class);

    private final BigtableTemplate template = store.template;
    private final AsyncBigtableTemplate async = new AsyncBigtableTemplate(store.engine);

    @AfterEach
    void everyRequestWasOneThatTheServiceAccepts() {
        assertThat(proxy.violations()).isEmpty();
    }

    private List<Versioned<Integer>> heights() {
        return template.findHistory("p", Person.class, "height", Range.unbounded(), Limit.unlimited());
    }

    @Test
    void aVersionThatWasEditedAsJsonIsANewCurrentOneThoughItsFormIsStale() {
        String json = JsonMapper.shared()
                .writeValueAsString(template.save(new Person("p", Versioned.of(72, MAY), List.of())));
        template.save(new Person("p", Versioned.of(73), List.of()));

        template.save(JsonMapper.shared().readValue(json.replace(":72", ":75"), Person.class));

        assertThat(heights()).extracting(Versioned::value).containsExactly(75, 73, 72);
    }

    @Test
    void aVersionFromTheHistoryOrFromThePastBecomesCurrentWhenItIsSaved() {
        template.save(new Person("p", Versioned.of(72, MAY), List.of()));
        template.save(new Person("p", Versioned.of(73), List.of()));

        template.save(new Person("p", heights().get(1), List.of()));
        template.save(new Person("p", Versioned.of(74), List.of()));
        template.save(template.findByIdAsOf("p", Person.class, MAY).orElseThrow());

        assertThat(heights()).extracting(Versioned::value).containsExactly(72, 74, 72, 73, 72);
    }

    @Test
    void aLoadedListIsStoredWholeAfterItsRowWasDeleted() {
        template.save(new Person(
                "p",
                Versioned.empty(),
                Stream.of(5, 4, 3, 2, 1).map(Versioned::of).toList()));
        Person loaded = template.findById("p", Person.class).orElseThrow();
        template.delete(loaded);

        template.insert(loaded);

        assertThat(template.findById("p", Person.class).orElseThrow().weights())
                .hasSize(5)
                .extracting(Versioned::timestamp)
                .isEqualTo(Lists.transform(loaded.weights(), Versioned::timestamp));
    }

    @Test
    void theAdviceForRemovingABinaryVersionWorks() {
        template.save(new Raw("r", "name", Versioned.of("text")));

        assertThatThrownBy(() -> template.update("r", Update.of(Raw.class).remove(Raw::text)))
                .hasMessageContaining("To remove the value, call deleteVersions");
        template.deleteVersions("r", Raw.class, "text", Range.unbounded());

        assertThat(template.findById("r", Raw.class)).contains(new Raw("r", "name", Versioned.empty()));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 700})
    void ofTwoSavesAtOnceOfAMapWithAPrefixOneStays(int size) {
        Function<String, Map<String, String>> tags =
                name -> IntStream.range(0, size).boxed().collect(Collectors.toMap(i -> name + "-" + i, i -> name));
        for (int round = 0; round < (size == 1 ? 50 : 2); round++) {
            Tagged one = new Tagged("t", tags.apply("a" + round));
            Tagged other = new Tagged("t", tags.apply("b" + round));

            CompletableFuture.allOf(async.save(one), async.save(other)).join();

            assertThat(template.findById("t", Tagged.class).orElseThrow()).isIn(one, other);
        }
        assertThat(store.cells("tagged", "t")).hasSize(size);
    }

    @Table(value = "mixed", family = "m", sharedRow = true)
    record Mixed(
            @Id String id,
            String name,
            @DynamicColumns(prefix = "tag:") Map<String, String> tags) {}

    private static Map<String, String> entries(int count) {
        return IntStream.range(0, count).boxed().collect(Collectors.toMap(i -> new UUID(i, i).toString(), i -> "v"));
    }

    @Test
    void aWriteToAnotherPropertyDoesNotMakeTheSaveOfALargeMapStartAgain() {
        try (Store mixed = Store.builder().through(proxy).open(Mixed.class)) {
            BigtableTemplate other = mixed.sibling().open(Mixed.class).template;
            other.save(new Mixed("m", "first", entries(1000)));
            Hold commit = proxy.hold(CheckAndMutateRowRequest.class::isInstance);
            CompletableFuture<?> save =
                    new AsyncBigtableTemplate(mixed.engine).save(new Mixed("m", "saved", entries(900)));
            Waiting.eventually(() -> commit.waiting() == 1);

            other.update("m", Update.of(Mixed.class).set(Mixed::name, "busy"));
            commit.release();
            save.join();

            assertThat(proxy.requests(CheckAndMutateRowRequest.class)).hasSize(1);
            assertThat(other.findById("m", Mixed.class)).contains(new Mixed("m", "saved", entries(900)));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 80, 300})
    void anEntityOutlastsTheRemovalOfAllItsEntriesHoweverManyTheyAre(int count) {
        try (Store mixed = Store.builder().through(proxy).open(Mixed.class)) {
            mixed.template.save(new Mixed("m", null, entries(count)));
            Update<Mixed> update =
                    Update.of(Mixed.class).when(Criteria.where(Mixed::tags).containing(new UUID(0, 0).toString()));
            for (String key : entries(count).keySet()) {
                update = update.removeEntry(Mixed::tags, key);
            }

            assertThat(mixed.template.update("m", update)).isTrue();

            assertThat(mixed.cells("mixed", "m")).isEqualTo(Map.of("m:name", ""));
        }
    }

    /** Long qualifiers fill a predicate as hundreds of columns would. */
    private static final String LONG =
            "0123456789abcdefghijklmnopqrstuvwxyz0123456789abcdefghijklmnopqrstuvwxyz0123456789abcdefghijklmnopqrstuvwxyz";

    private static final String LONGER =
            LONG + LONG + LONG + LONG + LONG + LONG + LONG + LONG + LONG + LONG + LONG + LONG;

    @Table(value = "wide", family = "w", sharedRow = true)
    record Wide(
            @Id String id,
            @Version Long version,

            @Column(qualifier = "a" + LONGER, versioned = true)
            String a,

            @Column(qualifier = "b" + LONGER, versioned = true)
            String b,

            @Column(qualifier = "c" + LONGER, versioned = true)
            String c,

            @Column(qualifier = "d" + LONGER, versioned = true)
            String d,

            @Column(qualifier = "e" + LONGER, versioned = true)
            String e,

            @Column(qualifier = "f" + LONGER, versioned = true)
            String f,

            @Column(qualifier = "g" + LONGER, versioned = true)
            String g,

            @Column(qualifier = "h" + LONGER, versioned = true)
            String h,

            @Column(qualifier = "i" + LONGER, versioned = true)
            String i) {}

    @Test
    void anEntityWithTooManyColumnsToNameIsWrittenAndIsNotMistakenForItsNeighbour() {
        try (Store wide = Store.builder().through(proxy).open(Wide.class)) {
            wide.put("wide", "w", "w", "cousin", "1");
            Update<Wide> update = Update.of(Wide.class).set(Wide::a, "updated").expectVersion(2);
            assertThat(wide.template.update("w", Update.of(Wide.class).set(Wide::a, "absent")))
                    .isFalse();

            Wide inserted = wide.template.insert(new Wide("w", null, "a", "b", "c", "d", "e", "f", "g", "h", "i"));
            assertThatThrownBy(() -> wide.template.insert(inserted)).isInstanceOf(DuplicateKeyException.class);
            wide.template.save(inserted);

            assertThat(wide.template.update("w", update)).isTrue();
            assertThat(wide.template.findById("w", Wide.class))
                    .contains(new Wide("w", 3L, "updated", "b", "c", "d", "e", "f", "g", "h", "i"));
            assertThat(wide.cells("wide", "w")).containsKey("w:cousin").doesNotContainKey("w:_v");
        }
    }

    @Table(value = "brief", family = "b")
    @Family(name = "b", maxAge = "1h")
    record Brief(@Id String id, String name) {}

    @Test
    void anExpiredRowOfANewerReleaseDoesNotStopAnInsert() {
        try (Store brief = Store.of(Brief.class)) {
            brief.put(
                    "brief",
                    "b",
                    "b",
                    "_v",
                    (System.currentTimeMillis() - 7_200_000) * 1000,
                    ByteString.copyFromUtf8("2"));

            assertThat(brief.template.insert(new Brief("b", "new")))
                    .isEqualTo(brief.template.findById("b", Brief.class).orElseThrow());
        }
    }

    @Test
    void aSaveThatDropsNoEntryIsOneRequest() {
        template.save(new Tagged("t", Map.of("a", "1")));
        template.save(new Tagged("t", Map.of("a", "2", "b", "2")));

        assertThat(proxy.requests()).hasSize(2);
    }

    @Test
    void replacingAMapKeepsTheOlderVersionsOfAColumnInItsFamily() {
        store.put("labelled", "l", "l", "name", 1000, ByteString.copyFromUtf8("\"before\""));
        store.put("labelled", "l", "l", "stale", "\"1\"");

        template.save(new Labelled("l", "after", Map.of("fresh", "2")));

        assertThat(Emulator.client().readRow(store.table("labelled"), "l").getCells())
                .extracting(cell -> cell.getValue().toStringUtf8())
                .containsExactly("\"2\"", "\"after\"", "\"before\"");
    }

    @Test
    void aWriteThatIsConditionalOfItselfNamesTheRemedyWhereTheProfileRefusesIt() {
        template.save(new Lease("l", "EXPIRED"));
        proxy.refuseConditions(true);

        template.save(new Lease("plain", "NEW"));
        template.deleteById("plain", Lease.class);
        assertThatThrownBy(() -> template.save(new Tagged("t", Map.of())))
                .hasMessageContainingAll("single-cluster routing", "replaces a map");
        assertThatThrownBy(() -> template.deleteAll(expired()))
                .hasMessageContainingAll("single-cluster routing", "tests columns");
    }

    private static RowQuery<Lease, Lease> expired() {
        return RowQuery.of(Lease.class)
                .where(Criteria.where(Lease::state).is("EXPIRED"))
                .allowScan();
    }

    @Test
    void aDeleteByQueryLeavesARowThatWasRenewedAndTakesOneThatStillMatches() {
        Stream.of("gone", "renewed", "saved again").forEach(id -> template.save(new Lease(id, "EXPIRED")));
        Hold deletes = proxy.hold(CheckAndMutateRowRequest.class::isInstance);
        CompletableFuture<Long> count = async.deleteAll(expired());
        // On a busy machine the rows can come in two batches, and the second then waits for the first.
        Waiting.eventually(() -> deletes.waiting() > 0);

        template.save(new Lease("renewed", "ACTIVE"));
        template.save(new Lease("saved again", "EXPIRED"));
        deletes.release();

        assertThat(count.join()).isEqualTo(2);
        assertThat(store.keys("leases")).containsExactly("renewed");
    }

    @Test
    void aNewEntityWithAVersionOfZeroIsToldToLeaveItNull() {
        assertThatThrownBy(() -> template.save(new Counted("c", 0L)))
                .isInstanceOf(OptimisticLockingFailureException.class)
                .hasMessageContainingAll("not at version 0", "leave 'version' null")
                .hasMessageNotContaining("already stored");
        assertThat(template.save(new Counted("c", null)).version()).isOne();
    }

    @Test
    void aUuidVersionIsNewOnEachWriteAndDoesNotRecurAfterADelete() {
        Token first = template.save(new Token("t", null, "a"));
        template.deleteById("t", Token.class);
        Token second = template.save(new Token("t", null, "b"));
        assertThatThrownBy(() -> template.save(first)).isInstanceOf(OptimisticLockingFailureException.class);

        Update<Token> update = Update.of(Token.class).set(Token::owner, "c");
        assertThat(template.update("t", update.expectVersion(second.version()))).isTrue();
        assertThatThrownBy(() -> template.update("t", update.expectVersion(second.version())))
                .isInstanceOf(OptimisticLockingFailureException.class);
        UUID third = template.findById("t", Token.class).orElseThrow().version();
        proxy.reset();
        template.update("t", update);

        assertThat(proxy.requests()).hasSize(1);
        assertThat(template.findById("t", Token.class).orElseThrow().version())
                .isNotIn(null, first.version(), second.version(), third);
        assertThatThrownBy(() -> template.update("t", update.expectVersion(1))).hasMessageContaining("UUID");
    }

    @Test
    void anAppendSendsSetsAndNothingElse() {
        Tick tick = new Tick("t", 1.5, null, Map.of("a", "b"));
        template.save(tick);
        template.saveAll(List.of(new Tick("u", 2, "note", Map.of()), new Tick("v", 3, null, null)), Tick.class);
        template.insert(new Tick("w", 4, null, Map.of()));
        new JsonLines(template)
                .importFrom(
                        new ByteArrayInputStream("{\"id\":\"x\",\"value\":5}".getBytes(StandardCharsets.UTF_8)),
                        "x",
                        Tick.class);

        assertThat(proxy.requests())
                .hasSize(4)
                .noneMatch(request -> request.toString().contains("delete_"));
        assertThat(template.findById("t", Tick.class)).contains(tick);
        template.deleteById("t", Tick.class);
        assertThat(store.keys("ticks")).containsExactly("u", "v", "w", "x");
    }

    @Test
    void whateverWouldOverwriteIsRefusedWithAppendOnly() {
        @Table(value = "t", family = "f", appendOnly = true)
        record Overwriting(
                @Id String id,
                @Version Long version,
                @Counter long hits) {}

        assertThatThrownBy(() -> new BigtableMappingContext().layout(Overwriting.class))
                .hasMessageContainingAll("'version'", "'hits'", "appendOnly");
        assertThatThrownBy(() -> template.update(
                        "t", Update.of(Tick.class).set(Tick::note, "n").createIfAbsent()))
                .hasMessageContaining("appendOnly");
    }

    static class AddNote implements RowPatch<Tick> {
        @Override
        public int fromVersion() {
            return 1;
        }

        @Override
        public void apply(RawRow row) {
            row.setJson("t", "note", "patched");
        }
    }

    @Test
    void anAppendOnlyEntityIsPatchedInMemoryAndNeverRewritten() {
        template.save(new Tick("old", 1, null, Map.of()));
        try (Store next = store.sibling().patches(new AddNote()).open(Tick.class)) {
            next.template.save(new Tick("new", 2, "own", Map.of()));

            assertThat(next.template.find(RowQuery.of(Tick.class)))
                    .extracting(Tick::note)
                    .containsExactly("own", "patched");
            assertThatThrownBy(() -> new Backfill(next.template).run(Tick.class))
                    .hasMessageContaining("appendOnly");
            assertThat(new Backfill(next.template).runAll()).isEmpty();
        }
    }

    @Table(value = "sums", family = "s")
    record Sums(
            @Id String id,
            @Column(family = "a") @Counter(aggregate = true) long total) {}

    @Test
    void aPatchMovesAnAggregateCellThatIsDatedInTheFuture() {
        RowPatch<Sums> rename = new RowPatch<Sums>() {
            @Override
            public int fromVersion() {
                return 1;
            }

            @Override
            public void apply(RawRow row) {
                row.rename("a", "sum", "a", "total");
            }
        };
        try (Store sums = Store.builder().through(proxy).patches(rename).open(Sums.class)) {
            long tomorrow = (System.currentTimeMillis() + 86_400_000) * 1000;
            Emulator.client()
                    .mutateRow(RowMutation.create(sums.table("sums"), "s").addToCell("a", "sum", tomorrow, 7));

            assertThat(sums.template.increment("s", Sums.class, "total", 1)).isEqualTo(8);
            assertThat(sums.cells("sums", "s")).containsOnlyKeys("a:total", "s:_v");
        }
    }

    @Table(value = "both", family = "a")
    record A(@Id String id, String left) {}

    @Table(value = "both", family = "b")
    record B(@Id String id, String right) {}

    @Test
    void withNoDeclaredEntitiesADeleteLeavesWhatMayBeAnothers() {
        try (Store both = Store.of(A.class, B.class)) {
            both.template.save(new A("row", "a"));
            both.template.save(new B("row", "b"));
            BigtableMappingContext lazy = new BigtableMappingContext();
            lazy.setTableNames((type, declared) -> both.table(declared).getTableId());
            BigtableTemplate fresh = new BigtableTemplate(new BigtableEngine(
                    Emulator.client(), lazy, EngineSettings.builder().build()));

            fresh.deleteById("row", A.class);

            assertThat(fresh.findById("row", A.class)).isEmpty();
            assertThat(fresh.findById("row", B.class)).contains(new B("row", "b"));
        }
    }

    @Transactional
    interface AllInOne extends BigtableRepository<Lease, String> {}

    interface Inheriting extends AllInOne {}

    interface OneMethod extends BigtableRepository<Lease, String> {
        @Override
        @Transactional
        <S extends Lease> S save(S lease);
    }

    @Test
    void transactionalIsRefused() {
        assertThatThrownBy(() -> store.repository(Inheriting.class))
                .hasMessageContaining("Inheriting is @Transactional");
        assertThatThrownBy(() -> store.repository(OneMethod.class))
                .hasMessageContaining("OneMethod.save is @Transactional");
    }

    @Test
    void aTemplateCannotBeSubclassedAsRepositoriesWouldPassItBy() {
        assertThat(List.of(BigtableTemplate.class, AsyncBigtableTemplate.class, ReactiveBigtableTemplate.class))
                .allMatch(type -> Modifier.isFinal(type.getModifiers()));
    }
}
