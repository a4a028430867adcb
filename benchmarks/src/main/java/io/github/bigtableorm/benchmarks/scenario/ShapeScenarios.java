package io.github.bigtableorm.benchmarks.scenario;

import static io.github.bigtableorm.benchmarks.measure.Metric.THROUGHPUT;

import com.google.cloud.bigtable.data.v2.models.RowMutation;
import com.google.cloud.bigtable.data.v2.models.TableId;
import io.github.bigtableorm.benchmarks.baseline.Dao;
import io.github.bigtableorm.benchmarks.baseline.ReadingMapper;
import io.github.bigtableorm.benchmarks.baseline.RowMapper;
import io.github.bigtableorm.benchmarks.measure.Result;
import io.github.bigtableorm.benchmarks.measure.Schedule;
import io.github.bigtableorm.benchmarks.model.Ids;
import io.github.bigtableorm.benchmarks.model.Reading;
import io.github.bigtableorm.codec.Encoding;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Range reads and bulk writes of entities of other sizes and encodings. */
final class ShapeScenarios {

    private static final int UNMAPPED_COLUMNS = 797;

    private ShapeScenarios() {}

    static List<Scenario> all() {
        List<Scenario> all = new ArrayList<>();
        all.addAll(shape("3-columns", () -> Fixture.READINGS, 20_000));
        all.addAll(shape("200-columns", () -> GeneratedFixtures.of(Encoding.JSON), 500));
        all.addAll(shape("100kB-json", () -> Fixture.INVOICES, 100));
        all.addAll(shape("binary", () -> GeneratedFixtures.of(Encoding.BINARY), 10_000));
        all.addAll(shape("text", () -> GeneratedFixtures.of(Encoding.TEXT), 10_000));
        all.add(Scenario.of("shape/3-of-800/read", 0, 5, 0, ShapeScenarios::sparse));
        return all;
    }

    private static List<Scenario> shape(String name, Supplier<Fixture<?>> fixture, int rows) {
        return List.of(
                Scenario.of("shape/" + name + "/read", 4, 0, 0, (rig, schedule) -> {
                    rig.load(fixture.get(), rig.scaled(rows));
                    return read(rig, schedule, fixture.get(), rig.scaled(rows));
                }),
                Scenario.of(
                        "shape/" + name + "/write",
                        5,
                        0,
                        0,
                        (rig, schedule) -> BulkScenarios.saveAll(rig, fixture.get(), rig.scaled(rows))
                                .run(schedule, THROUGHPUT.reported())));
    }

    private static <T> List<Result> read(Rig rig, Schedule schedule, Fixture<T> fixture, int rows) throws IOException {
        Dao<T> dao = rig.dao(fixture);
        return BulkScenarios.list(
                        rig, fixture, BulkScenarios.first(rows), dao, () -> dao.between(Ids.of(0), Ids.of(rows)))
                .run(schedule, THROUGHPUT.reported());
    }

    private static List<Result> sparse(Rig rig, Schedule schedule) throws IOException {
        int rows = rig.scaled(100);
        Fixture<Reading> fixture =
                new Fixture<>(Reading.Repository.class, ReadingMapper.ofOwnColumns(), Reading::sample, 3);
        rig.load(fixture, rows);
        for (int row = 0; row < rows; row++) {
            RowMutation others = RowMutation.create(
                    TableId.of(fixture.mapper().table()), fixture.mapper().key(Ids.of(row)));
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
        return read(rig, schedule, fixture, rows);
    }
}
