package io.github.bigtableorm.benchmarks.scenario;

import static io.github.bigtableorm.benchmarks.backend.Backend.EMULATOR;
import static io.github.bigtableorm.benchmarks.backend.Backend.REPLAY;
import static io.github.bigtableorm.benchmarks.measure.Metric.THROUGHPUT;

import com.google.cloud.bigtable.data.v2.models.Query;
import io.github.bigtableorm.benchmarks.backend.Backend;
import io.github.bigtableorm.benchmarks.baseline.Dao;
import io.github.bigtableorm.benchmarks.measure.Action;
import io.github.bigtableorm.benchmarks.measure.Comparison;
import io.github.bigtableorm.benchmarks.model.Ids;
import io.github.bigtableorm.benchmarks.model.Order;
import io.github.bigtableorm.key.KeyRange;
import io.github.bigtableorm.repository.BigtableRepository;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Reads of a range of 100,000 ten-column rows, on each face. */
final class RangeScenarios {

    private static final int ROWS = 100_000;

    /** The calls of both sides. The client changes a Query that it is given, so each call gets a new one. */
    private interface RangeRead {
        Comparison of(Rig rig, KeyRange range, Dao<Order> dao, Supplier<Query> query);
    }

    private RangeScenarios() {}

    static List<Scenario> all() {
        return List.of(
                range(
                        "list",
                        Map.of(REPLAY, 12, EMULATOR, 26),
                        (rig, range, dao, query) -> list(rig, Fixture.ORDERS, range, dao, query)),
                range("stream", Map.of(REPLAY, 6), (rig, range, dao, query) -> {
                    Order.Repository orders = rig.repository(Order.Repository.class);
                    return new Comparison(
                            Action.stream(() -> orders.stream(range)), Action.stream(() -> dao.stream(query.get())));
                }),
                range("flux", Map.of(REPLAY, 6), (rig, range, dao, query) -> {
                    Order.Reactive orders = rig.repository(Order.Reactive.class);
                    return new Comparison(
                            Action.publisher(i -> orders.findAll(range)), Action.publisher(i -> dao.flux(query.get())));
                }),
                range("async", Map.of(REPLAY, 6), (rig, range, dao, query) -> {
                    Order.Async orders = rig.repository(Order.Async.class);
                    return new Comparison(
                            Action.future(() -> orders.findAll(range)),
                            Action.future(() -> dao.listAsync(query.get())));
                }));
    }

    static KeyRange first(int rows) {
        return KeyRange.all().from(Ids.of(0)).before(Ids.of(rows));
    }

    private static Scenario range(String name, Map<Backend, Integer> weights, RangeRead read) {
        return new Scenario("range/" + name, weights, (rig, schedule) -> {
            int rows = rig.scaled(ROWS);
            Dao<Order> dao = rig.load(Fixture.ORDERS, rows);
            return read.of(rig, first(rows), dao, () -> dao.between(Ids.of(0), Ids.of(rows)))
                    .run(schedule, THROUGHPUT.atLeast(rig.isOn(REPLAY) ? 3 : 2));
        });
    }

    static <T> Comparison list(Rig rig, Fixture<T> fixture, KeyRange range, Dao<T> dao, Supplier<Query> query) {
        BigtableRepository<T, String> repository = rig.repository(fixture.repository());
        return new Comparison(Action.rows(i -> repository.findAll(range)), Action.rows(i -> dao.list(query.get())));
    }
}
