package io.github.bigtableorm.benchmarks.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.bigtableorm.benchmarks.backend.Backend;
import io.github.bigtableorm.benchmarks.backend.Servers;
import io.github.bigtableorm.benchmarks.backend.Tablets;
import io.github.bigtableorm.benchmarks.baseline.Dao;
import io.github.bigtableorm.benchmarks.measure.Action;
import io.github.bigtableorm.benchmarks.measure.Comparison;
import io.github.bigtableorm.benchmarks.measure.DataMismatchException;
import io.github.bigtableorm.benchmarks.measure.Metric;
import io.github.bigtableorm.benchmarks.measure.Schedule;
import io.github.bigtableorm.benchmarks.measure.Target;
import io.github.bigtableorm.benchmarks.model.Ids;
import io.github.bigtableorm.benchmarks.model.Order;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The harness measures sides that agree, and refuses sides that do not. */
class HarnessTest {

    private static final Schedule ONE_ROUND = new Schedule(System.nanoTime(), 1, null);

    private static Servers servers;

    @BeforeAll
    static void startServers() throws IOException {
        servers = new Servers();
    }

    @AfterAll
    static void stopServers() throws IOException {
        servers.close();
    }

    @ParameterizedTest
    @CsvSource({
        "findAllById/1000/blocking, TABLETS, 4",
        "deleteAllById/1000/reactive, TABLETS_NEAR, 4",
        "whole-table/backfill, TABLETS_NEAR, 4",
        "save/neighbours-100, TABLETS_SLOW, 1"
    })
    void aScenarioGivesRatiosAndTargets(String name, Backend backend, double target) throws IOException {
        Scenario scenario = Scenario.all().stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow();
        try (Rig rig = new Rig(servers.connect(backend), true, true)) {
            assertThat(scenario.body().run(rig, ONE_ROUND)).isNotEmpty().allSatisfy(result -> {
                assertThat(result.figure().median()).isPositive().isFinite();
                assertThat(result.target()).isEqualTo(Target.atLeast(target));
            });
        }
    }

    @Test
    void theShortestRoundHasCallersOfTheSlowTabletAndOfOthers() {
        Tablets tablets = Backend.TABLETS_SLOW.tablets();
        assertThat(Fixture.ORDERS.scattered(100))
                .extracting(order -> tablets.isOnSlowTablet(order.id()))
                .startsWith(false)
                .contains(true);
    }

    @Test
    void sidesThatReturnDifferentRowsAreRefused() {
        try (Rig rig = new Rig(servers.connect(Backend.EMULATOR), true, false)) {
            Dao<Order> dao = rig.load(Fixture.ORDERS, 2);
            Order.Repository orders = rig.repository(Order.Repository.class);
            assertRefused(
                    new Comparison(
                            Action.row(i -> orders.findById(Ids.of(0))), Action.row(i -> dao.findById(Ids.of(1)))),
                    "Returned by repository");
        }
    }

    @Test
    void sidesThatStoreDifferentCellsAreRefused() {
        Order order = Order.sample(1);
        Order other = new Order(order.id(), "", "", "", "", Order.Status.PLACED, 0, 0, 0, 0, false);
        for (Backend backend : List.of(Backend.EMULATOR, Backend.REPLAY)) {
            try (Rig rig = new Rig(servers.connect(backend), true, false)) {
                Order.Repository orders = rig.repository(Order.Repository.class);
                Dao<Order> dao = rig.dao(Fixture.ORDERS);
                assertRefused(
                        new Comparison(
                                        Action.row(i -> orders.save(other).id()),
                                        Action.row(i -> dao.save(order).id()))
                                .writingTo(rig.table("orders")),
                        "Stored by repository");
            }
        }
    }

    @Test
    void bothSidesMapTheSameCells() {
        org.assertj.core.api.Assertions.assertThatNoException().isThrownBy(new MappingBenchmark()::check);
    }

    private static void assertRefused(Comparison comparison, String reason) {
        assertThatExceptionOfType(DataMismatchException.class)
                .isThrownBy(() -> comparison.run(ONE_ROUND, Metric.THROUGHPUT.reported()))
                .withMessageStartingWith(reason);
    }
}
