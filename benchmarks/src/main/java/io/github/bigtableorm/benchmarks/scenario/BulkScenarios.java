package io.github.bigtableorm.benchmarks.scenario;

import static io.github.bigtableorm.benchmarks.backend.Backend.EMULATOR;
import static io.github.bigtableorm.benchmarks.backend.Backend.REPLAY;
import static io.github.bigtableorm.benchmarks.measure.Metric.THROUGHPUT;

import io.github.bigtableorm.benchmarks.baseline.Dao;
import io.github.bigtableorm.benchmarks.measure.Action;
import io.github.bigtableorm.benchmarks.measure.Comparison;
import io.github.bigtableorm.benchmarks.measure.Result;
import io.github.bigtableorm.benchmarks.measure.Schedule;
import io.github.bigtableorm.benchmarks.measure.Side;
import io.github.bigtableorm.benchmarks.model.Ids;
import io.github.bigtableorm.benchmarks.model.Order;
import io.github.bigtableorm.codec.Encoding;
import io.github.bigtableorm.repository.BigtableRepository;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Reads, writes and deletes of many rows by id, on a server that has one tablet. */
final class BulkScenarios {

    private static final int ROWS = 100_000;
    private static final int IDS = 1_000;

    private BulkScenarios() {}

    static List<Scenario> all() {
        List<Scenario> all = new ArrayList<>();
        all.add(new Scenario("findAllById/one-tablet", Map.of(REPLAY, 14), BulkScenarios::findAllById));
        all.add(new Scenario(
                "saveAll/default",
                Map.of(REPLAY, 12, EMULATOR, 31),
                (rig, schedule) -> saveAll(rig, Fixture.ORDERS, rig.scaled(ROWS))
                        .run(schedule, rig.isOn(REPLAY) ? THROUGHPUT.atLeast(1.2) : THROUGHPUT.reported())));
        for (Encoding encoding : GeneratedFixtures.ENCODINGS) {
            all.add(new Scenario(
                    "saveAll/append-only/" + encoding.name().toLowerCase(Locale.ROOT),
                    Map.of(REPLAY, 9, EMULATOR, 30),
                    (rig, schedule) -> saveAll(rig, GeneratedFixtures.appendOnly(encoding), rig.scaled(ROWS))
                            .run(schedule, THROUGHPUT.atLeast(rig.isOn(REPLAY) ? 2 : 1.2))));
        }
        return all;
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
                .run(schedule, THROUGHPUT.reported());
    }

    static <T> Comparison saveAll(Rig rig, Fixture<T> fixture, int rows) {
        List<T> entities = fixture.samples(rows);
        BigtableRepository<T, String> repository = rig.repository(fixture.repository());
        Dao<T> dao = rig.dao(fixture);
        return new Comparison(
                        Side.of("repository", Action.rows(i -> repository.saveAll(entities))),
                        Side.of("batcher", Action.rows(i -> dao.saveAllWithBatcher(entities))),
                        Side.of("bulk calls", Action.rows(i -> dao.saveAllInBulkCalls(entities, fixture.columns()))))
                .writingTo(rig.table(fixture.table()));
    }
}
