package io.github.bigtableorm.migration;

import static io.github.bigtableorm.query.Criteria.where;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.bigtable.v2.ReadRowsRequest;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.convert.RowFormatException;
import io.github.bigtableorm.key.KeyRange;
import io.github.bigtableorm.mapping.EntityMappingException;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.migration.Orchard.AddOrganic;
import io.github.bigtableorm.migration.Orchard.FirstFruit;
import io.github.bigtableorm.migration.Orchard.Fruit;
import io.github.bigtableorm.migration.Orchard.PriceInCents;
import io.github.bigtableorm.migration.Orchard.Renames;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.query.Update;
import io.github.bigtableorm.repository.AllowScan;
import io.github.bigtableorm.repository.BigtableRepository;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.testbed.Store;
import io.github.bigtableorm.testbed.StrictProxy;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.Range;

/** Every operation, on the same fruit stored in each of four formats. A row's key is its format version. */
class HalfMigratedTableTest {

    private static final StrictProxy PROXY = StrictProxy.start(4);
    private static final List<String> AGES = List.of("1", "2", "3", "4");
    private static final RowQuery<Fruit, Fruit> ALL = RowQuery.of(Fruit.class).allowScan();

    record Label(String fullName, long price) {}

    interface Fruits extends BigtableRepository<Fruit, String> {
        @AllowScan
        List<Label> findByFullNameAndPriceGreaterThan(String fullName, long price);
    }

    private final Store old = Store.of(FirstFruit.class);
    private final Store store = Orchard.latest(old, PROXY);
    private final BigtableTemplate template = store.template;

    @BeforeEach
    void plant() {
        for (int age = 1; age <= 4; age++) {
            String id = Integer.toString(age);
            String ripeness = age < 3 ? "state" : "ripeness";
            store.put("fruit", id, "d", "version", "1");
            store.put("fruit", id, "d", age < 3 ? "name" : "fullName", "\"apple\"");
            store.put("fruit", id, "d", "price", age < 4 ? "\"2\"" : "200");
            store.put("fruit", id, "d", "unmapped", "kept");
            store.put("fruit", id, "h", ripeness, 10_000, ByteString.copyFromUtf8("\"green\""));
            store.put("fruit", id, "h", ripeness, 20_000, ByteString.copyFromUtf8("\"ripe\""));
            store.put("fruit", id, "t", "a", "\"x\"");
            store.put("fruit", id, "t", "b", "\"y\"");
            if (age > 1) {
                store.put("fruit", id, "d", "organic", "false");
                store.put("fruit", id, "d", "_v", id);
            }
        }
        PROXY.reset();
    }

    @AfterEach
    void close() {
        store.close();
        old.close();
        assertThat(PROXY.violations()).isEmpty();
    }

    @AfterAll
    static void closeProxy() {
        PROXY.close();
    }

    private static Fruit apple(String id, long version, long price, long sold) {
        return new Fruit(id, version, "apple", price, false, Versioned.of("ripe"), Map.of("a", "x", "b", "y"), sold);
    }

    private List<String> history(String id) {
        return template.<String>findHistory(id, Fruit.class, "ripeness", Range.unbounded(), Limit.unlimited()).stream()
                .map(version -> version.value() + "@" + version.timestamp().toEpochMilli())
                .toList();
    }

    @Test
    void readsSeeTheLatestFormatAndWriteNothing() {
        List<Fruit> apples = AGES.stream().map(id -> apple(id, 1, 200, 0)).toList();
        assertThat(template.find(ALL)).isEqualTo(apples);
        assertThat(template.findAllById(AGES, Fruit.class)).isEqualTo(apples);
        assertThat(template.count(ALL.where(where(Fruit::organic).is(false)))).isEqualTo(4);
        assertThat(template.exists(ALL.where(where(Fruit::price).is(2L)))).isFalse();
        assertThat(store.repository(Fruits.class).findByFullNameAndPriceGreaterThan("apple", 199))
                .hasSize(4)
                .containsOnly(new Label("apple", 200));
        for (String id : AGES) {
            assertThat(template.findById(id, Fruit.class)).contains(apple(id, 1, 200, 0));
            assertThat(template.existsById(id, Fruit.class)).isTrue();
            assertThat(history(id)).containsExactly("ripe@20", "green@10");
            assertThat(template.findByIdAsOf(id, Fruit.class, Instant.ofEpochMilli(15))
                            .map(Fruit::ripeness))
                    .contains(Versioned.of("green"));
            assertThat(template.<String, String>findSlice(
                            id, Fruit.class, "tags", KeyRange.all().limit(1)))
                    .isEqualTo(Map.of("a", "x"));
        }
        assertThat(PROXY.requests()).isNotEmpty().allMatch(ReadRowsRequest.class::isInstance);
    }

    @Test
    void conditionsTestThePatchedValueAndUpdatesKeepTheRest() {
        Update<Fruit> raise = Update.of(Fruit.class).set(Fruit::price, 250L);
        for (String id : AGES) {
            assertThat(template.update(id, raise.when(where(Fruit::price).is(200L))))
                    .isTrue();
            assertThat(template.update(id, raise.when(where(Fruit::price).is(200L))))
                    .isFalse();
            assertThat(template.findById(id, Fruit.class)).contains(apple(id, 2, 250, 0));
        }
    }

    @Test
    void aPartialUpdateIsNotPatchedAgain() {
        for (String id : AGES) {
            assertThat(template.update(
                            id, Update.of(Fruit.class).set(Fruit::price, 7L).expectVersion(1)))
                    .isTrue();
            assertThat(template.findById(id, Fruit.class)).contains(apple(id, 2, 7, 0));
        }
    }

    @Test
    void incrementsKeepTheRest() {
        for (String id : AGES) {
            assertThat(template.increment(id, Fruit.class, "sold", 3)).isEqualTo(3);
            assertThat(template.findById(id, Fruit.class)).contains(apple(id, 1, 200, 3));
        }
    }

    @Test
    void lockedSavesCheckTheVersionAndKeepHistory() {
        for (Fruit loaded : template.find(ALL)) {
            template.save(loaded);
            assertThatThrownBy(() -> template.save(loaded)).isInstanceOf(OptimisticLockingFailureException.class);
            assertThat(template.findById(loaded.id(), Fruit.class)).contains(apple(loaded.id(), 2, 200, 0));
            assertThat(history(loaded.id())).containsExactly("ripe@20", "green@10");
        }
    }

    @Test
    void insertSeesRowsOfEachAge() {
        for (String id : AGES) {
            assertThatThrownBy(() -> template.insert(apple(id, 1, 5, 0))).isInstanceOf(DuplicateKeyException.class);
        }
        Fruit inserted = template.insert(new Fruit("5", null, "fig", 5, true, Versioned.empty(), Map.of(), 0));
        assertThat(template.findById("5", Fruit.class)).contains(inserted);
    }

    @Test
    void deletesReachRenamedColumns() {
        for (String id : List.of("1", "4")) {
            template.deleteVersions(id, Fruit.class, "ripeness", Range.just(Instant.ofEpochMilli(10)));
            assertThat(history(id)).containsExactly("ripe@20");
        }
        assertThat(template.deleteAll(ALL.where(where(Fruit::fullName).is("apple"))))
                .isEqualTo(4);
        assertThat(store.keys("fruit")).isEmpty();
    }

    @Test
    void theBackfillStoresTheVersionAsDigitsAndKeepsUnmappedCellsAndHistory() {
        Map<String, String> current = store.cells("fruit", "4");
        BackfillReport report =
                new Backfill(template).parallelism(4).rowsPerSecond(500).run(Fruit.class);
        assertThat(List.of(report.seen(), report.patched(), report.failed())).containsExactly(4L, 3L, 0L);
        for (String id : AGES) {
            assertThat(store.cells("fruit", id)).isEqualTo(current).containsEntry("d:_v", "4");
            assertThat(history(id)).containsExactly("ripe@20", "green@10");
        }
    }

    @Test
    void gapsAndDuplicatesFailAtStartUp() {
        assertThatThrownBy(() -> old.sibling()
                        .patches(new AddOrganic(), new PriceInCents())
                        .open(Fruit.class))
                .isInstanceOf(EntityMappingException.class)
                .hasMessageContaining("no RowPatch starts from version 2");
        assertThatThrownBy(() ->
                        old.sibling().patches(new Renames(), new Renames()).open(Fruit.class))
                .hasMessageContaining("both start from version 2");
    }

    @Test
    void rowsOutsideTheChainAreErrors() {
        try (Store middle = old.sibling().patches(new PriceInCents()).open(Fruit.class)) {
            assertThat(middle.template.findById("3", Fruit.class)).contains(apple("3", 1, 200, 0));
            assertThatThrownBy(() -> middle.template.findById("2", Fruit.class))
                    .isInstanceOf(RowFormatException.class)
                    .hasMessageContaining("older than the first RowPatch, which starts from 3");
        }
        assertThatThrownBy(() -> old.template.findById("4", FirstFruit.class))
                .isInstanceOf(RowFormatException.class)
                .hasMessageContaining("newer than this code");
    }
}
