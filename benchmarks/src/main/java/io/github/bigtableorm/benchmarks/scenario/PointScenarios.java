package io.github.bigtableorm.benchmarks.scenario;

import static io.github.bigtableorm.benchmarks.backend.Backend.EMULATOR;
import static io.github.bigtableorm.benchmarks.backend.Backend.REPLAY;
import static io.github.bigtableorm.benchmarks.backend.Backend.TABLETS;
import static io.github.bigtableorm.benchmarks.backend.Backend.TABLETS_NEAR;
import static io.github.bigtableorm.benchmarks.backend.Backend.TABLETS_SLOW;
import static io.github.bigtableorm.benchmarks.measure.Metric.P50;
import static io.github.bigtableorm.benchmarks.measure.Metric.P99;
import static io.github.bigtableorm.benchmarks.measure.Metric.THROUGHPUT;

import io.github.bigtableorm.benchmarks.backend.Backend;
import io.github.bigtableorm.benchmarks.backend.Tablets;
import io.github.bigtableorm.benchmarks.measure.Comparison;
import io.github.bigtableorm.benchmarks.measure.Load;
import io.github.bigtableorm.benchmarks.measure.Metric.Goal;
import io.github.bigtableorm.benchmarks.model.Order;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads and writes of one row, from steady callers and in bursts. */
final class PointScenarios {

    private static final int ROWS = 5_000;
    private static final int MANY = 64;

    private PointScenarios() {}

    static List<Scenario> all() {
        List<Scenario> all = new ArrayList<>();
        for (PointCall call : PointCall.values()) {
            // The first has longer, since it also warms up code that the others share.
            all.add(callers(call, MANY, Map.of(REPLAY, 10, EMULATOR, 4, TABLETS, 3, TABLETS_NEAR, 2, TABLETS_SLOW, 3)));
            all.add(callers(call, 8, Map.of(TABLETS, 3, TABLETS_SLOW, 3)));
            all.add(callers(call, 1, Map.of(REPLAY, 3, EMULATOR, 2, TABLETS, 3, TABLETS_NEAR, 2, TABLETS_SLOW, 3)));
            for (Face face : List.of(Face.ASYNC, Face.REACTIVE)) {
                all.add(new Scenario(
                        call.label + "/64-in-flight/" + face,
                        Map.of(REPLAY, 3),
                        steady(call, face, Load.inFlight(MANY), MANY)));
            }
            for (int size : List.of(100, 1_000)) {
                for (Face face : Face.values()) {
                    all.add(burst(call, face, size));
                }
                all.add(neighbours(call, size));
            }
        }
        return all;
    }

    private static Scenario callers(PointCall call, int count, Map<Backend, Integer> weights) {
        return new Scenario(
                call.label + "/" + count + (count == 1 ? "-caller" : "-callers"),
                weights,
                steady(call, Face.BLOCKING, Load.callers(count), count));
    }

    private static Scenario.Body steady(PointCall call, Face face, Load load, int atOnce) {
        return (rig, schedule) -> {
            Goal p50 = P50.noWorseThan(atOnce == 1 ? 1.05 : 1.1);
            Comparison comparison = scattered(rig, call, face, load);
            return rig.hasTablets()
                    ? comparison.run(schedule, p50, P99.noWorseThan(1.1))
                    : comparison.run(schedule, atOnce == 1 ? p50 : THROUGHPUT.atLeast(rig.isOn(REPLAY) ? 4 : 2));
        };
    }

    private static Scenario burst(PointCall call, Face face, int size) {
        return new Scenario(
                call.label + "/burst-" + size + "/" + face,
                face == Face.ASYNC ? Map.of(TABLETS, 3, TABLETS_NEAR, 2, TABLETS_SLOW, 3) : Map.of(TABLETS, 3),
                (rig, schedule) -> scattered(rig, call, face, bursts(rig, face, size))
                        .run(schedule, P50.noWorseThan(1.1), P99.noWorseThan(1.1)));
    }

    /** Consecutive keys, which lie on one tablet or two: here merging has no excuse not to gain. */
    private static Scenario neighbours(PointCall call, int size) {
        return new Scenario(
                call.label + "/neighbours-" + size,
                Map.of(TABLETS, 2, TABLETS_NEAR, 2),
                (rig, schedule) -> call.compare(rig, Face.ASYNC, Fixture.ORDERS.samples(rig.scaled(ROWS)))
                        .under(bursts(rig, Face.ASYNC, size))
                        .run(schedule, P50.atLeast(1), P99.atLeast(1)));
    }

    private static Load bursts(Rig rig, Face face, int size) {
        int calls = Math.min(size, rig.scaled(ROWS));
        return face == Face.BLOCKING ? Load.burstsOfThreads(calls) : Load.bursts(calls);
    }

    /** Callers of a slow tablet must wait on either side, so only the others are timed. */
    private static Comparison scattered(Rig rig, PointCall call, Face face, Load load) {
        List<Order> orders = Fixture.ORDERS.scattered(rig.scaled(ROWS));
        Tablets tablets = rig.connection().backend().tablets();
        List<Boolean> slow =
                orders.stream().map(Order::id).map(tablets::isOnSlowTablet).toList();
        return call.compare(rig, face, orders).under(load).timingOnly(i -> !slow.get(i % slow.size()));
    }
}
