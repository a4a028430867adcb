package io.github.bigtableorm.benchmarks.scenario;

import io.github.bigtableorm.benchmarks.baseline.Dao;
import io.github.bigtableorm.benchmarks.measure.Action;
import io.github.bigtableorm.benchmarks.measure.Comparison;
import io.github.bigtableorm.benchmarks.model.Order;
import java.util.List;
import java.util.function.IntFunction;
import reactor.core.publisher.Mono;

/** A read or a write of one row, as each side makes it on each face. */
enum PointCall {
    FIND("findById"),
    SAVE("save");

    final String label;

    PointCall(String label) {
        this.label = label;
    }

    /** The calls go round the orders. */
    Comparison compare(Rig rig, Face face, List<Order> orders) {
        IntFunction<Order> order = i -> orders.get(i % orders.size());
        return this == FIND
                ? find(
                        rig,
                        face,
                        rig.load(Fixture.ORDERS, orders),
                        i -> order.apply(i).id())
                : save(rig, face, rig.dao(Fixture.ORDERS), order).writingTo(rig.table(Fixture.ORDERS.table()));
    }

    private static Comparison find(Rig rig, Face face, Dao<Order> dao, IntFunction<String> id) {
        return switch (face) {
            case BLOCKING -> {
                Order.Repository orders = rig.repository(Order.Repository.class);
                yield new Comparison(
                        Action.row(i -> orders.findById(id.apply(i)).orElseThrow()),
                        Action.row(i -> dao.findById(id.apply(i)).orElseThrow()));
            }
            case ASYNC -> {
                Order.Async orders = rig.repository(Order.Async.class);
                yield new Comparison(
                        (i, sink) -> orders.findById(id.apply(i)).thenAccept(row -> sink.accept(row.orElseThrow())),
                        (i, sink) -> dao.findByIdAsync(id.apply(i)).thenAccept(row -> sink.accept(row.orElseThrow())));
            }
            case REACTIVE -> {
                Order.Reactive orders = rig.repository(Order.Reactive.class);
                yield new Comparison(
                        Action.publisher(i -> orders.findById(id.apply(i))),
                        Action.publisher(i -> Mono.fromFuture(() -> dao.findByIdAsync(id.apply(i)))
                                .flatMap(Mono::justOrEmpty)));
            }
        };
    }

    private static Comparison save(Rig rig, Face face, Dao<Order> dao, IntFunction<Order> order) {
        return switch (face) {
            case BLOCKING -> {
                Order.Repository orders = rig.repository(Order.Repository.class);
                yield new Comparison(
                        Action.row(i -> orders.save(order.apply(i))), Action.row(i -> dao.save(order.apply(i))));
            }
            case ASYNC -> {
                Order.Async orders = rig.repository(Order.Async.class);
                yield new Comparison(
                        (i, sink) -> orders.save(order.apply(i)).thenAccept(sink),
                        (i, sink) -> dao.saveAsync(order.apply(i)).thenAccept(sink));
            }
            case REACTIVE -> {
                Order.Reactive orders = rig.repository(Order.Reactive.class);
                yield new Comparison(
                        Action.publisher(i -> orders.save(order.apply(i))),
                        Action.publisher(i -> Mono.fromFuture(() -> dao.saveAsync(order.apply(i)))));
            }
        };
    }
}
