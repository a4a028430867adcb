package io.github.bigtableorm.migration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.bigtable.v2.CheckAndMutateRowRequest;
import com.google.cloud.bigtable.data.v2.models.RowMutation;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.mapping.BigtableMappingContext;
import io.github.bigtableorm.mapping.Column;
import io.github.bigtableorm.mapping.Counter;
import io.github.bigtableorm.mapping.EntityMappingException;
import io.github.bigtableorm.mapping.Family;
import io.github.bigtableorm.mapping.RowPatch;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.testbed.Emulator;
import io.github.bigtableorm.testbed.Hold;
import io.github.bigtableorm.testbed.Store;
import io.github.bigtableorm.testbed.StrictProxy;
import io.github.bigtableorm.testbed.Waiting;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.data.annotation.Id;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.Range;

/** Expiry, shared rows, and writers that get in between the read and the write of a migration. */
class MigrationHazardsTest {

    private static final StrictProxy PROXY = StrictProxy.start(6);

    @AfterEach
    void brokeNoLimit() {
        assertThat(PROXY.violations()).isEmpty();
    }

    @AfterAll
    static void closeProxy() {
        PROXY.close();
    }

    /** Runs the intruder while the action's next conditional write is on its way. */
    private static <R> R raced(Supplier<R> action, Runnable intruder) {
        return raced(action, write -> true, intruder);
    }

    private static <R> R raced(Supplier<R> action, Predicate<CheckAndMutateRowRequest> which, Runnable intruder) {
        CompletableFuture<R> result;
        try (Hold hold =
                PROXY.hold(request -> request instanceof CheckAndMutateRowRequest write && which.test(write))) {
            result = CompletableFuture.supplyAsync(action, task -> new Thread(task).start());
            Waiting.eventually(() -> hold.waiting() == 1 || result.isDone());
            intruder.run();
        }
        return result.join();
    }

    @Table(value = "t", family = "d")
    @Family(name = "d", maxAge = "1h")
    record Counted(@Id String id, @Counter long hits) {}

    @Table(value = "t", family = "d")
    @Family(name = "d", maxAge = "1h")
    record Dated(@Id String id, Versioned<String> plan) {}

    @Table(value = "t", family = "d")
    @Family(name = "d", maxAge = "1h")
    record Brief(@Id String id, String name) {}

    @Test
    void aFormatVersionThatCouldExpireFirstIsRefusedAtStartUp() {
        BigtableMappingContext context = new BigtableMappingContext();
        context.setPatches(List.of(new First<Counted>(row -> {}) {}, new First<Dated>(row -> {}) {}));
        assertThatThrownBy(() -> context.layout(Counted.class))
                .isInstanceOf(EntityMappingException.class)
                .hasMessageContaining("before [hits]");
        assertThatThrownBy(() -> context.layout(Dated.class)).hasMessageContaining("before [plan]");
    }

    @Test
    void aCellDatedInTheFutureDoesNotOutliveTheFormatVersion() {
        try (Store store =
                Store.builder().patches(new First<Brief>(row -> {}) {}).open(Brief.class)) {
            long tomorrow = Instant.now().plusSeconds(86_400).toEpochMilli() * 1000;
            store.put("t", "a", "d", "name", tomorrow, ByteString.copyFromUtf8("\"x\""));
            new Backfill(store.template).run(Brief.class);
            var row = Emulator.client().readRow(store.table("t"), "a");
            assertThat(row.getCells("d", "name").get(0).getTimestamp()).isLessThan(tomorrow);
            assertThat(store.template.findById("a", Brief.class)).contains(new Brief("a", "x"));
        }
    }

    @Table(value = "t", family = "d")
    @Family(name = "s", maxAge = "1h")
    record Kept(
            @Id String id,
            String token,
            Boolean seen,
            @Column(family = "s") String note) {}

    @Test
    void patchesDoNotReviveExpiredCells() {
        RowPatch<Kept> patch = new First<Kept>(row -> {
            row.rename("s", "token", "d", "token");
            row.setJson("d", "seen", false);
        }) {};
        try (Store store = Store.builder().patches(patch).open(Kept.class)) {
            for (String key : List.of("gone", "partly")) {
                store.put("t", key, "s", "token", 1000, ByteString.copyFromUtf8("\"old\""));
                store.put("t", key, "s", "note", 1000, ByteString.copyFromUtf8("\"old\""));
            }
            store.put("t", "partly", "s", "note", "\"new\"");
            for (int pass = 0; pass < 2; pass++) {
                assertThat(store.template.findAllById(List.of("gone", "partly"), Kept.class))
                        .containsExactly(new Kept("partly", null, false, "new"));
                assertThat(new Backfill(store.template).run(Kept.class).isComplete())
                        .isTrue();
            }
        }
    }

    @Table(value = "t", family = "d")
    @Family(name = "s", maxAge = "1h", maxVersions = 1)
    record Moved(@Id String id, Versioned<String> token) {}

    @Test
    void theRetentionOfAFamilyThatOnlyPatchesUseIsHonoured() {
        RowPatch<Moved> patch = new First<Moved>(row -> row.rename("s", "token", "d", "token")) {};
        try (Store store = Store.builder().patches(patch).open(Moved.class)) {
            long now = System.currentTimeMillis() * 1000;
            store.put("t", "gone", "s", "token", 1000, ByteString.copyFromUtf8("\"expired\""));
            store.put("t", "a", "s", "token", now - 1000, ByteString.copyFromUtf8("\"surplus\""));
            store.put("t", "a", "s", "token", now, ByteString.copyFromUtf8("\"live\""));
            assertThat(new Backfill(store.template).run(Moved.class).patched()).isEqualTo(1);
            assertThat(store.template.existsById("gone", Moved.class)).isFalse();
            assertThat(history(store, Moved.class, "token")).containsExactly("live");
        }
    }

    @Table(value = "t", family = "d")
    record OldMeter(
            @Id String id,
            @Column(family = "h") Versioned<String> state,
            @Column(family = "c") @Counter(aggregate = true) long ticks) {}

    @Table(value = "t", family = "d")
    record Meter(
            @Id String id,
            @Column(family = "h") Versioned<String> status,
            @Column(family = "c") @Counter(aggregate = true) long total) {}

    private static List<String> history(Store store, Class<?> type, String property) {
        return store.template.<String>findHistory("a", type, property, Range.unbounded(), Limit.unlimited()).stream()
                .map(Versioned::value)
                .toList();
    }

    private static OldMeter state(String value, long millis) {
        return new OldMeter("a", Versioned.of(value, Instant.ofEpochMilli(millis)), 0);
    }

    /** Backfills a meter with two versions and a sum. A width of some hundreds is too much to compare by column. */
    private static void backfillMeter(int width, String padding, Consumer<Store> intruder, Consumer<Store> check) {
        RowPatch<Meter> patch = new First<Meter>(row -> {
            row.rename("h", "state", "h", "status");
            row.rename("c", "ticks", "c", "total");
            for (int i = 0; i < width; i++) {
                row.remove("d", "an-obsolete-column-with-a-long-name-" + i);
            }
        }) {};
        try (Store old = Store.of(OldMeter.class);
                Store next = old.sibling().through(PROXY).patches(patch).open(Meter.class)) {
            old.template.save(state("first" + padding, 10));
            old.template.save(state("last" + padding, 30));
            old.template.increment("a", OldMeter.class, "ticks", 5);
            BackfillReport report = raced(
                    () -> new Backfill(next.template).run(Meter.class),
                    write -> write.getTrueMutationsCount() > 1,
                    () -> intruder.accept(old));
            check.accept(next);
            assertThat(report.isComplete()).isTrue();
            assertThat(report.retried()).isEqualTo(1);
            assertThat(next.cells("t", "a")).containsOnlyKeys("d:_v", "h:status", "c:total");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 300})
    void anIncrementDuringTheRewriteIsKept(int width) {
        backfillMeter(
                width,
                "",
                old -> old.template.increment("a", OldMeter.class, "ticks", 2),
                next -> assertThat(next.template
                                .findById("a", Meter.class)
                                .orElseThrow()
                                .total())
                        .isEqualTo(7));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 300})
    void aBackDatedVersionDuringTheRewriteIsKept(int width) {
        backfillMeter(
                width,
                "",
                old -> old.put("t", "a", "h", "state", 20_000, ByteString.copyFromUtf8("\"between\"")),
                next -> assertThat(history(next, Meter.class, "status")).containsExactly("last", "between", "first"));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 300})
    void aVersionDeletedDuringTheRewriteStaysDeleted(int width) {
        Range<Instant> early = Range.closed(Instant.EPOCH, Instant.ofEpochMilli(15));
        backfillMeter(
                width,
                "",
                old -> old.template.deleteVersions("a", OldMeter.class, "state", early),
                next -> assertThat(history(next, Meter.class, "status")).containsExactly("last"));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 100_000})
    void aVersionCorrectedDuringTheRewriteStaysCorrected(int size) {
        String padding = "x".repeat(size);
        backfillMeter(
                0,
                padding,
                old -> old.template.save(state("fixed" + padding, 10)),
                next -> assertThat(history(next, Meter.class, "status"))
                        .map(value -> value.replace(padding, ""))
                        .containsExactly("last", "fixed"));
    }

    @Test
    void aRowThatNoConditionCanWatchIsReportedAndLeftAlone() {
        RowPatch<Meter> patch = new First<Meter>(row -> row.qualifiers("d").forEach(each -> row.remove("d", each))) {};
        try (Store store = Store.builder().through(PROXY).patches(patch).open(Meter.class)) {
            RowMutation timeless = RowMutation.create(store.table("t"), "a");
            for (int i = 0; i < 400; i++) {
                timeless.setCell("d", "column-" + i, 0, "x");
            }
            Emulator.client().mutateRow(timeless);
            assertThat(new Backfill(store.template).run(Meter.class).failures())
                    .singleElement()
                    .satisfies(failure -> assertThat(failure.cause()).hasMessageContaining("without a new timestamp"));
            assertThat(store.cells("t", "a")).hasSize(400);
        }
    }

    @Table(value = "t", family = "d", sharedRow = true)
    record OldTenant(@Id String id, String name) {}

    @Table(value = "t", family = "d", sharedRow = true)
    record Tenant(
            @Id String id,
            String fullName,
            String city,
            @Counter long visits) {}

    private static Store tenants(Store old) {
        return old.sibling()
                .through(PROXY)
                .patches(
                        new First<Tenant>(row -> {
                            row.rename("d", "name", "d", "fullName");
                            row.setJson("d", "city", row.getJson("d", "town", String.class));
                        }) {})
                .open(Tenant.class);
    }

    @Test
    void anIncrementDoesNotHideWhatAnOldReleaseCreatesInASharedRow() {
        try (Store old = Store.of(OldTenant.class);
                Store next = tenants(old)) {
            old.put("t", "a", "d", "foreign", "x");
            raced(
                    () -> next.template.increment("a", Tenant.class, "visits", 1),
                    () -> old.template.save(new OldTenant("a", "Ada")));
            assertThat(next.template.findById("a", Tenant.class)).contains(new Tenant("a", "Ada", null, 1));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anInsertDoesNotOverwriteWhatAnOldReleaseCreates(boolean rowExists) {
        try (Store old = Store.of(OldTenant.class);
                Store next = tenants(old)) {
            if (rowExists) {
                old.put("t", "a", "d", "foreign", "x");
            }
            assertThatThrownBy(() -> raced(
                            () -> next.template.insert(new Tenant("a", "Bob", null, 0)),
                            () -> old.template.save(new OldTenant("a", "Ada"))))
                    .hasCauseInstanceOf(DuplicateKeyException.class);
            assertThat(next.template.findById("a", Tenant.class)).contains(new Tenant("a", "Ada", null, 0));
            raced(
                    () -> next.template.insert(new Tenant("b", "Bob", null, 0)),
                    () -> old.put("t", "b", "d", "foreign", "x"));
            assertThat(next.template.existsById("b", Tenant.class)).isTrue();
        }
    }

    @Test
    void columnsLeftInASharedRowDoNotBringADeletedEntityBack() {
        try (Store old = Store.of(OldTenant.class);
                Store next = tenants(old)) {
            old.template.save(new OldTenant("a", "Ada"));
            old.put("t", "a", "d", "town", "\"Leeds\"");
            assertThat(next.template.findById("a", Tenant.class)).contains(new Tenant("a", "Ada", "Leeds", 0));
            next.template.deleteById("a", Tenant.class);
            assertThat(next.cells("t", "a")).containsOnlyKeys("d:town");
            assertThat(next.template.findById("a", Tenant.class)).isEmpty();
            assertThat(new Backfill(next.template).run(Tenant.class).patched()).isZero();
        }
    }
}
