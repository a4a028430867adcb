package io.github.bigtableorm.benchmarks.scenario;

import static io.github.bigtableorm.benchmarks.backend.Backend.EMULATOR;
import static io.github.bigtableorm.benchmarks.backend.Backend.REPLAY;
import static io.github.bigtableorm.benchmarks.measure.Metric.THROUGHPUT;

import com.google.cloud.bigtable.data.v2.models.RowMutation;
import com.google.cloud.bigtable.data.v2.models.TableId;
import io.github.bigtableorm.benchmarks.baseline.Dao;
import io.github.bigtableorm.benchmarks.baseline.ReadingMapper;
import io.github.bigtableorm.benchmarks.baseline.RowMapper;
import io.github.bigtableorm.benchmarks.measure.Comparison;
import io.github.bigtableorm.benchmarks.measure.Metric.Goal;
import io.github.bigtableorm.benchmarks.measure.Result;
import io.github.bigtableorm.benchmarks.measure.Schedule;
import io.github.bigtableorm.benchmarks.model.Ids;
import io.github.bigtableorm.benchmarks.model.Reading;
import io.github.bigtableorm.codec.Encoding;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Range reads and bulk writes of entities of other sizes and encodings. */
final class ShapeScenarios {

    private static final int UNMAPPED_COLUMNS = 797;

    private ShapeScenarios() {}

    static List<Scenario> all() {
        List<Scenario> all = new ArrayList<>();
        all.addAll(bothWays("3-columns", () -> Fixture.READINGS, 20_000, THROUGHPUT.reported()));
        all.addAll(bothWays("200-columns", GeneratedFixtures::wide, 500, THROUGHPUT.reported()));
        all.addAll(bothWays("100kB-json", () -> Fixture.INVOICES, 100, THROUGHPUT.atLeast(1)));
        all.add(reading("binary", () -> GeneratedFixtures.appendOnly(Encoding.BINARY), 10_000, THROUGHPUT.reported()));
        all.add(reading("text", () -> GeneratedFixtures.appendOnly(Encoding.TEXT), 10_000, THROUGHPUT.reported()));
        all.add(new Scenario("shape/3-of-800/read", Map.of(EMULATOR, 4), ShapeScenarios::sparse));
        return all;
    }

    private static List<Scenario> bothWays(String name, Supplier<Fixture<?>> fixture, int rows, Goal goal) {
        return List.of(
                reading(name, fixture, rows, goal),
                new Scenario(
                        "shape/" + name + "/write",
                        Map.of(REPLAY, 3),
                        (rig, schedule) -> BulkScenarios.saveAll(rig, fixture.get(), rig.scaled(rows))
                                .run(schedule, goal)));
    }

    private static Scenario reading(String name, Supplier<Fixture<?>> fixture, int rows, Goal goal) {
        return new Scenario("shape/" + name + "/read", Map.of(REPLAY, 3), (rig, schedule) -> {
            rig.load(fixture.get(), rig.scaled(rows));
            return read(rig, fixture.get(), rig.scaled(rows)).run(schedule, goal);
        });
    }

    private static <T> Comparison read(Rig rig, Fixture<T> fixture, int rows) {
        Dao<T> dao = rig.dao(fixture);
        return RangeScenarios.list(
                rig, fixture, RangeScenarios.first(rows), dao, () -> dao.between(Ids.of(0), Ids.of(rows)));
    }

    private static List<Result> sparse(Rig rig, Schedule schedule) throws IOException {
        int rows = rig.scaled(100);
        Fixture<Reading> fixture =
                new Fixture<>(Reading.Repository.class, ReadingMapper.ofOwnColumns(), Reading::sample, 3);
        rig.load(fixture, rows);
        for (int row = 0; row < rows; row++) {
            RowMutation others = RowMutation.create(
                    TableId.of(fixture.table()), fixture.mapper().key(Ids.of(row)));
            for (int column = 0; column < UNMAPPED_COLUMNS; column++) {
                // From a to z, so that they lie before, between and after the mapped ones.
                others.setCell(
                        RowMapper.FAMILY,
                        Character.toString('a' + column % 26) + column,
                        Dao.now(),
                        "someone else's value");
            }
            rig.client().mutateRow(others);
        }
        return read(rig, fixture, rows).run(schedule, THROUGHPUT.atLeast(1));
    }
}
