package io.github.bigtableorm.benchmarks.scenario;

import static io.github.bigtableorm.benchmarks.backend.Backend.TABLETS;
import static io.github.bigtableorm.benchmarks.backend.Backend.TABLETS_NEAR;
import static io.github.bigtableorm.benchmarks.measure.Metric.THROUGHPUT;

import io.github.bigtableorm.benchmarks.baseline.Dao;
import io.github.bigtableorm.benchmarks.measure.Action;
import io.github.bigtableorm.benchmarks.measure.Comparison;
import io.github.bigtableorm.benchmarks.measure.Metric.Goal;
import io.github.bigtableorm.benchmarks.measure.Side;
import io.github.bigtableorm.benchmarks.model.Order;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Reads, writes and deletes of many random keys on many tablets, on each face. The baseline is the client's batcher,
 * which has its requests in flight together; one request, or bulk calls in turn, would wait for every tablet and row.
 */
final class ScatteredScenarios {

    /** Rows that a delete must leave. */
    private static final int BYSTANDERS = 100;

    private interface Sides {
        Comparison of(Rig rig, Face face, int rows);
    }

    private ScatteredScenarios() {}

    static List<Scenario> all() {
        return Stream.of(
                        sizes("findAllById", 16, ScatteredScenarios::find),
                        sizes("saveAll", 8, ScatteredScenarios::save),
                        sizes("deleteAllById", 6, ScatteredScenarios::delete))
                .flatMap(List::stream)
                .toList();
    }

    private static List<Scenario> sizes(String call, int largeWeight, Sides sides) {
        List<Scenario> all = new ArrayList<>();
        for (Face face : Face.values()) {
            all.add(scenario(call, sides, face, 100_000, largeWeight, THROUGHPUT.atLeast(2)));
            all.add(scenario(call, sides, face, 1_000, 2, THROUGHPUT.atLeast(4)));
        }
        return all;
    }

    private static Scenario scenario(String call, Sides sides, Face face, int rows, int weight, Goal goal) {
        return new Scenario(
                call + "/" + rows + "/" + face,
                face == Face.BLOCKING
                        ? Map.of(TABLETS, weight, TABLETS_NEAR, Math.min(weight, 7))
                        : Map.of(TABLETS, weight),
                (rig, schedule) -> sides.of(rig, face, rig.scaled(rows)).run(schedule, goal));
    }

    private static Comparison find(Rig rig, Face face, int rows) {
        List<Order> orders = Fixture.ORDERS.scattered(rows);
        List<String> ids = orders.stream().map(Order::id).toList();
        Dao<Order> dao = rig.load(Fixture.ORDERS, orders);
        Faces faces = new Faces(rig);
        return againstBatcher(
                switch (face) {
                    case BLOCKING -> Action.rows(i -> faces.blocking.findAllById(ids));
                    case ASYNC -> Action.future(() -> faces.async.findAllById(ids));
                    case REACTIVE -> Action.publisher(i -> faces.reactive.findAllById(ids));
                },
                Action.rows(i -> dao.findAllByIdWithBatcher(ids)));
    }

    private static Comparison save(Rig rig, Face face, int rows) {
        List<Order> orders = Fixture.ORDERS.scattered(rows);
        Dao<Order> dao = rig.dao(Fixture.ORDERS);
        Faces faces = new Faces(rig);
        return againstBatcher(
                        switch (face) {
                            case BLOCKING -> Action.rows(i -> faces.blocking.saveAll(orders));
                            case ASYNC -> Action.future(() -> faces.async.saveAll(orders));
                            case REACTIVE -> Action.publisher(i -> faces.reactive.saveAll(orders));
                        },
                        Action.rows(i -> dao.saveAllWithBatcher(orders)))
                .writingTo(rig.table(Fixture.ORDERS.table()));
    }

    private static Comparison delete(Rig rig, Face face, int rows) {
        List<Order> orders = Fixture.ORDERS.scattered(rows + BYSTANDERS);
        List<String> ids = orders.stream().limit(rows).map(Order::id).toList();
        Dao<Order> dao = rig.dao(Fixture.ORDERS);
        Faces faces = new Faces(rig);
        Action ours = switch (face) {
            case BLOCKING -> Action.blocking((i, sink) -> faces.blocking.deleteAllById(ids));
            case ASYNC -> (i, sink) -> faces.async.deleteAllById(ids);
            case REACTIVE -> Action.publisher(i -> faces.reactive.deleteAllById(ids));
        };
        Action batcher = Action.blocking((i, sink) -> dao.deleteAllByIdWithBatcher(ids));
        return againstBatcher(ours.thenGiving(ids), batcher.thenGiving(ids))
                .writingTo(rig.table(Fixture.ORDERS.table(), checked -> {
                    if (checked) {
                        rig.load(Fixture.ORDERS, orders);
                    } else {
                        rig.connection().createSink(Fixture.ORDERS.table());
                    }
                }));
    }

    private static Comparison againstBatcher(Action ours, Action batcher) {
        return new Comparison(Side.of("repository", ours), Side.of("batcher", batcher));
    }

    private record Faces(Order.Repository blocking, Order.Async async, Order.Reactive reactive) {

        Faces(Rig rig) {
            this(
                    rig.repository(Order.Repository.class),
                    rig.repository(Order.Async.class),
                    rig.repository(Order.Reactive.class));
        }
    }
}
