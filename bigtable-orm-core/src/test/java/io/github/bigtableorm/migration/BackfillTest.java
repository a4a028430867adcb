package io.github.bigtableorm.migration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.bigtable.v2.CheckAndMutateRowRequest;
import io.github.bigtableorm.convert.RowFormatException;
import io.github.bigtableorm.mapping.Counter;
import io.github.bigtableorm.mapping.RawRow;
import io.github.bigtableorm.mapping.RowPatch;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.query.Update;
import io.github.bigtableorm.testbed.Hold;
import io.github.bigtableorm.testbed.Store;
import io.github.bigtableorm.testbed.StrictProxy;
import io.github.bigtableorm.testbed.Waiting;
import io.grpc.Status;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.data.annotation.Id;

class BackfillTest {

    private static final StrictProxy PROXY = StrictProxy.start(5);
    private static final int ROWS = 24;

    @Table(value = "p", family = "d")
    record OldPrice(@Id String id, String euros) {}

    @Table(value = "p", family = "d")
    record Price(@Id String id, long cents) {}

    static class ToCents implements RowPatch<Price> {
        @Override
        public int fromVersion() {
            return 1;
        }

        @Override
        public void apply(RawRow row) {
            row.transformJson("d", "euros", String.class, euros -> Long.parseLong(euros) * 100);
            row.rename("d", "euros", "d", "cents");
        }
    }

    private final Store first = Store.of(OldPrice.class);
    private final Store second = first.sibling().patches(new ToCents()).open(Price.class);
    private final Store proxied =
            first.sibling().through(PROXY).patches(new ToCents()).open(Price.class);
    private final Backfill prices = new Backfill(proxied.template);

    @AfterEach
    void close() {
        PROXY.clearFaults();
        List.of(first, second, proxied).forEach(Store::close);
        assertThat(PROXY.violations()).isEmpty();
    }

    @AfterAll
    static void closeProxy() {
        PROXY.close();
    }

    private List<String> plant() {
        List<String> ids =
                IntStream.range(10, 10 + ROWS).mapToObj(Integer::toString).toList();
        first.template.saveAll(ids.stream().map(id -> new OldPrice(id, "1")).toList(), OldPrice.class);
        return ids;
    }

    private List<Price> stored() {
        return second.template.find(RowQuery.of(Price.class).allowScan());
    }

    @Table(value = "f", family = "d")
    record OldFruit(@Id String id, String name, @Counter long eaten) {}

    @Table(value = "f", family = "d")
    record Fruit(
            @Id String id,
            String fullName,
            Boolean organic,
            @Counter long sold) {}

    static class Renames implements RowPatch<Fruit> {
        @Override
        public int fromVersion() {
            return 1;
        }

        @Override
        public void apply(RawRow row) {
            row.rename("d", "name", "d", "fullName");
            row.rename("d", "eaten", "d", "sold");
            row.setJson("d", "organic", false);
        }
    }

    @Test
    void oldRowsAreRewrittenOnceAndARenamedCounterKeepsBothReleasesIncrements() {
        try (Store old = Store.of(OldFruit.class);
                Store next = old.sibling().patches(new Renames()).open(Fruit.class)) {
            old.template.save(new OldFruit("a", "apple", 0));
            old.template.increment("a", OldFruit.class, "eaten", 10);
            assertThat(next.template.findById("a", Fruit.class)).contains(new Fruit("a", "apple", false, 10));
            Backfill backfill = new Backfill(next.template);
            assertThat(backfill.dryRun(true).run(Fruit.class).patched()).isEqualTo(1);
            assertThat(next.cells("f", "a")).doesNotContainKey("d:_v");
            assertThat(backfill.startAll().reports().join().get(0).patched()).isEqualTo(1);
            assertThat(backfill.run(Fruit.class).patched()).isZero();

            old.template.increment("a", OldFruit.class, "eaten", 1);
            old.template.save(new OldFruit("a", "pear", 0));
            assertThat(next.template.increment("a", Fruit.class, "sold", 1)).isEqualTo(12);
        }
    }

    @Test
    void racingWithBothReleasesAndStoppedMidwayLosesNoWriteAndARerunFinishes() {
        List<String> ids = plant();
        BackfillJob job;
        try (Hold hold = PROXY.hold(CheckAndMutateRowRequest.class::isInstance)) {
            job = prices.parallelism(8).start(Price.class);
            Waiting.eventually(() -> hold.waiting() == 8);
            for (int i = 0; i < ROWS; i += 4) {
                first.template.save(new OldPrice(ids.get(i), "2"));
                second.template.save(new Price(ids.get(i + 1), 3));
                second.template.update(ids.get(i + 2), Update.of(Price.class).set(Price::cents, 4L));
                first.template.deleteById(ids.get(i + 3), OldPrice.class);
            }
            job.stop();
        }
        BackfillReport stopped = job.reports().join().get(0);
        assertThat(stopped.finished()).isFalse();
        assertThat(stopped.retried()).isGreaterThanOrEqualTo(8);

        assertThat(prices.run(Price.class).isComplete()).isTrue();
        assertThat(stored()).hasSize(ROWS / 4 * 3).allSatisfy(price -> {
            assertThat(price.cents()).isEqualTo(List.of(200L, 3L, 4L).get(ids.indexOf(price.id()) % 4));
            assertThat(second.cells("p", price.id())).containsEntry("d:_v", "2");
        });
    }

    @Test
    void twoAtOncePatchEachRowOnce() {
        plant();
        List<BackfillJob> jobs;
        try (Hold hold = PROXY.hold(CheckAndMutateRowRequest.class::isInstance)) {
            jobs = List.of(prices.startAll(), prices.startAll());
            Waiting.eventually(() -> hold.waiting() == 16);
        }
        assertThat(jobs.stream()
                        .mapToLong(job -> job.reports().join().get(0).patched())
                        .sum())
                .isEqualTo(ROWS);
        assertThat(stored()).hasSize(ROWS).allMatch(price -> price.cents() == 100);
    }

    @Test
    void theRateLimitHoldsRowsBackUntilStopped() {
        plant();
        BackfillJob job = prices.rowsPerSecond(0.001).start(Price.class);
        Waiting.eventually(() ->
                first.keys("p").stream().anyMatch(id -> first.cells("p", id).containsKey("d:_v")));
        job.close();
        assertThat(job.reports().join().get(0).patched()).isEqualTo(1);
    }

    @Test
    void aRowThatCannotBePatchedIsReportedAndLeftAlone() {
        plant();
        first.template.save(new OldPrice("15", "cheap"));
        for (boolean dryRun : List.of(true, false)) {
            assertThat(first.cells("p", "10")).containsOnlyKeys("d:euros");
            BackfillReport report = prices.dryRun(dryRun).run(Price.class);
            assertThat(report.patched()).isEqualTo(ROWS - 1);
            assertThat(report.isComplete()).isFalse();
            assertThat(report.failures()).singleElement().satisfies(failure -> {
                assertThat(failure.rowKey().toStringUtf8()).isEqualTo("15");
                assertThat(failure.cause())
                        .isInstanceOf(RowFormatException.class)
                        .hasMessageContaining("ToCents");
            });
        }
        assertThat(first.cells("p", "15")).containsOnlyKeys("d:euros");
    }

    @Test
    void failuresThatAreNotTheRowsOwnEndTheRunAndARerunFinishes() {
        plant().forEach(id -> PROXY.failNext(CheckAndMutateRowRequest.class::isInstance, Status.PERMISSION_DENIED));
        assertThatThrownBy(() -> prices.parallelism(1).run(Price.class)).isInstanceOf(BackfillException.class);
        PROXY.clearFaults();
        assertThat(prices.run(Price.class).patched()).isEqualTo(ROWS);
    }
}
