package io.github.bigtableorm.benchmarks.scenario;

import static io.github.bigtableorm.benchmarks.measure.Metric.ALLOCATION;
import static io.github.bigtableorm.benchmarks.measure.Metric.THROUGHPUT;

import com.google.cloud.bigtable.data.v2.models.Query;
import io.github.bigtableorm.benchmarks.baseline.Dao;
import io.github.bigtableorm.benchmarks.measure.Action;
import io.github.bigtableorm.benchmarks.measure.Comparison;
import io.github.bigtableorm.benchmarks.measure.Result;
import io.github.bigtableorm.benchmarks.measure.Schedule;
import io.github.bigtableorm.benchmarks.measure.Side;
import io.github.bigtableorm.benchmarks.model.Ids;
import io.github.bigtableorm.benchmarks.model.Order;
import io.github.bigtableorm.key.KeyRange;
import io.github.bigtableorm.repository.BigtableRepository;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Many ten-column rows in one call. */
final class BulkScenarios {

    private static final int ROWS = 100_000;
    private static final int IDS = 1_000;

    /** The calls of both sides. The client changes a Query that it is given, so each call gets a new one. */
    private interface RangeRead {
        Comparison of(Rig rig, KeyRange range, Dao<Order> dao, Supplier<Query> query);
    }

    private BulkScenarios() {}

    static List<Scenario> all() {
        return List.of(
                Scenario.of(
                        "range/list",
                        16,
                        18,
                        0,
                        range((rig, range, dao, query) -> list(rig, Fixture.ORDERS, range, dao, query))),
                Scenario.of("range/stream", 8, 18, 0, range((rig, range, dao, query) -> {
                    Order.Repository orders = rig.repository(Order.Repository.class);
                    return new Comparison(
                            Action.stream(() -> orders.stream(range)), Action.stream(() -> dao.stream(query.get())));
                })),
                Scenario.of("range/flux", 8, 18, 0, range((rig, range, dao, query) -> {
                    Order.Reactive orders = rig.repository(Order.Reactive.class);
                    return new Comparison(
                            Action.publisher(i -> orders.findAll(range)), Action.publisher(i -> dao.flux(query.get())));
                })),
                Scenario.of("range/async", 8, 0, 0, range((rig, range, dao, query) -> {
                    Order.Async orders = rig.repository(Order.Async.class);
                    return new Comparison(
                            (i, sink) -> orders.findAll(range).thenAccept(found -> found.forEach(sink)),
                            (i, sink) -> dao.listAsync(query.get()).thenAccept(found -> found.forEach(sink)));
                })),
                Scenario.of("findAllById", 6, 5, 4, BulkScenarios::findAllById),
                Scenario.of(
                        "saveAll",
                        18,
                        38,
                        0,
                        (rig, schedule) ->
                                saveAll(rig, Fixture.ORDERS, rig.scaled(ROWS)).run(schedule, THROUGHPUT.atLeast(1.2))));
    }

    static KeyRange first(int rows) {
        return KeyRange.all().from(Ids.of(0)).before(Ids.of(rows));
    }

    private static Scenario.Body range(RangeRead read) {
        return (rig, schedule) -> {
            int rows = rig.scaled(ROWS);
            Dao<Order> dao = rig.load(Fixture.ORDERS, rows);
            return read.of(rig, first(rows), dao, () -> dao.between(Ids.of(0), Ids.of(rows)))
                    .run(schedule, THROUGHPUT.atLeast(2), ALLOCATION.atLeast(2));
        };
    }

    static <T> Comparison list(Rig rig, Fixture<T> fixture, KeyRange range, Dao<T> dao, Supplier<Query> query) {
        BigtableRepository<T, String> repository = rig.repository(fixture.repository());
        return new Comparison(Action.rows(i -> repository.findAll(range)), Action.rows(i -> dao.list(query.get())));
    }

    private static List<Result> findAllById(Rig rig, Schedule schedule) throws IOException {
        int count = rig.scaled(IDS);
        Dao<Order> dao = rig.load(Fixture.ORDERS, 10 * count);
        Order.Repository orders = rig.repository(Order.Repository.class);
        // In key order, so that the baseline need not put its rows back into the order of the ids.
        List<String> ids =
                IntStream.range(0, count).mapToObj(i -> Ids.of(10 * i)).toList();
        return new Comparison(
                        Side.of("repository", Action.rows(i -> orders.findAllById(ids))),
                        Side.of("one request", Action.rows(i -> dao.findAllByIdInOneRequest(ids))),
                        Side.of("batcher", Action.rows(i -> dao.findAllByIdWithBatcher(ids))))
                .run(schedule, THROUGHPUT.atLeast(1.5));
    }

    static <T> Comparison saveAll(Rig rig, Fixture<T> fixture, int rows) {
        List<T> entities = fixture.samples(rows);
        BigtableRepository<T, String> repository = rig.repository(fixture.repository());
        Dao<T> dao = rig.dao(fixture);
        return new Comparison(
                        Side.of("repository", Action.rows(i -> repository.saveAll(entities))),
                        Side.of("batcher", Action.rows(i -> dao.saveAllWithBatcher(entities))),
                        Side.of("bulk calls", Action.rows(i -> dao.saveAllInBulkCalls(entities, fixture.columns()))))
                .writingTo(rig.table(fixture.mapper().table()));
    }
}
