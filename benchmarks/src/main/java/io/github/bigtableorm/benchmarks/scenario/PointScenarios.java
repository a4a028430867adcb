package io.github.bigtableorm.benchmarks.scenario;

import static io.github.bigtableorm.benchmarks.measure.Metric.P50;
import static io.github.bigtableorm.benchmarks.measure.Metric.P99;
import static io.github.bigtableorm.benchmarks.measure.Metric.THROUGHPUT;

import io.github.bigtableorm.benchmarks.backend.Backend;
import io.github.bigtableorm.benchmarks.baseline.Dao;
import io.github.bigtableorm.benchmarks.measure.Action;
import io.github.bigtableorm.benchmarks.measure.Comparison;
import io.github.bigtableorm.benchmarks.measure.Load;
import io.github.bigtableorm.benchmarks.measure.Metric.Goal;
import io.github.bigtableorm.benchmarks.model.Order;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import reactor.core.publisher.Mono;

/** Reads and writes of one row, on each face. */
final class PointScenarios {

    private static final int ROWS = 5_000;
    private static final int MANY = 64;

    /** The calls of both sides, given the entity for each call. */
    private interface Sides {
        Comparison of(Rig rig, Dao<Order> dao, IntFunction<Order> order);
    }

    private PointScenarios() {}

    static List<Scenario> all() {
        Sides find = (rig, dao, order) -> {
            Order.Repository orders = rig.repository(Order.Repository.class);
            return new Comparison(
                    Action.row(i -> orders.findById(order.apply(i).id()).orElseThrow()),
                    Action.row(i -> dao.findById(order.apply(i).id()).orElseThrow()));
        };
        Sides save = (rig, dao, order) -> {
            Order.Repository orders = rig.repository(Order.Repository.class);
            return new Comparison(
                    Action.row(i -> orders.save(order.apply(i))), Action.row(i -> dao.save(order.apply(i))));
        };
        // The first of each kind has longer, since it also warms up code that the others share.
        return List.of(
                Scenario.of("findById/64-callers", 16, 6, 6, reading(Load.callers(MANY), find)),
                Scenario.of("findById/8-callers", 0, 0, 5, reading(Load.callers(8), find)),
                Scenario.of("findById/1-caller", 7, 5, 5, reading(Load.callers(1), find)),
                Scenario.of("findById/async", 5, 4, 0, reading(Load.inFlight(MANY), PointScenarios::findAsync)),
                Scenario.of("findById/reactive", 5, 0, 0, reading(Load.inFlight(MANY), PointScenarios::findReactive)),
                Scenario.of("save/64-callers", 12, 6, 6, writing(Load.callers(MANY), save)),
                Scenario.of("save/8-callers", 0, 0, 5, writing(Load.callers(8), save)),
                Scenario.of("save/1-caller", 7, 5, 5, writing(Load.callers(1), save)),
                Scenario.of("save/async", 5, 4, 0, writing(Load.inFlight(MANY), PointScenarios::saveAsync)),
                Scenario.of("save/reactive", 5, 0, 0, writing(Load.inFlight(MANY), PointScenarios::saveReactive)));
    }

    private static Comparison findAsync(Rig rig, Dao<Order> dao, IntFunction<Order> order) {
        Order.Async orders = rig.repository(Order.Async.class);
        return new Comparison(
                (i, sink) -> orders.findById(order.apply(i).id()).thenAccept(found -> sink.accept(found.orElseThrow())),
                (i, sink) ->
                        dao.findByIdAsync(order.apply(i).id()).thenAccept(found -> sink.accept(found.orElseThrow())));
    }

    private static Comparison findReactive(Rig rig, Dao<Order> dao, IntFunction<Order> order) {
        Order.Reactive orders = rig.repository(Order.Reactive.class);
        return new Comparison(
                Action.publisher(i -> orders.findById(order.apply(i).id())),
                Action.publisher(i -> Mono.fromFuture(
                                () -> dao.findByIdAsync(order.apply(i).id()))
                        .flatMap(Mono::justOrEmpty)));
    }

    private static Comparison saveAsync(Rig rig, Dao<Order> dao, IntFunction<Order> order) {
        Order.Async orders = rig.repository(Order.Async.class);
        return new Comparison(
                (i, sink) -> orders.save(order.apply(i)).thenAccept(sink),
                (i, sink) -> dao.saveAsync(order.apply(i)).thenAccept(sink));
    }

    private static Comparison saveReactive(Rig rig, Dao<Order> dao, IntFunction<Order> order) {
        Order.Reactive orders = rig.repository(Order.Reactive.class);
        return new Comparison(
                Action.publisher(i -> orders.save(order.apply(i))),
                Action.publisher(i -> Mono.fromFuture(() -> dao.saveAsync(order.apply(i)))));
    }

    private static Scenario.Body reading(Load load, Sides sides) {
        return (rig, schedule) -> compare(rig, rig.load(Fixture.ORDERS, rig.scaled(ROWS)), load, sides)
                .run(schedule, goals(rig, load));
    }

    private static Scenario.Body writing(Load load, Sides sides) {
        return (rig, schedule) -> compare(rig, rig.dao(Fixture.ORDERS), load, sides)
                .writingTo(rig.table(Fixture.ORDERS.mapper().table()))
                .run(schedule, goals(rig, load));
    }

    private static Comparison compare(Rig rig, Dao<Order> dao, Load load, Sides sides) {
        List<Order> orders = new ArrayList<>(Fixture.ORDERS.samples(rig.scaled(ROWS)));
        Collections.shuffle(orders, new Random(1));
        int checked = Math.min(orders.size(), 20 * load.threads() * load.depth());
        return sides.of(rig, dao, i -> orders.get(i % orders.size())).under(load, checked);
    }

    private static Goal[] goals(Rig rig, Load load) {
        if (rig.isOn(Backend.DELAYED)) {
            return new Goal[] {P50.noWorseThan(1.1), P99.noWorseThan(1.1)};
        }
        return new Goal[] {load.threads() * load.depth() == 1 ? P50.noWorseThan(1.05) : THROUGHPUT.atLeast(2)};
    }
}
