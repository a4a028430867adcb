package io.github.bigtableorm.benchmarks.scenario;

import static io.github.bigtableorm.benchmarks.backend.Backend.TABLETS;
import static io.github.bigtableorm.benchmarks.measure.Metric.THROUGHPUT;

import io.github.bigtableorm.benchmarks.baseline.Dao;
import io.github.bigtableorm.benchmarks.baseline.RowMapper;
import io.github.bigtableorm.benchmarks.measure.Action;
import io.github.bigtableorm.benchmarks.measure.Comparison;
import io.github.bigtableorm.benchmarks.measure.Metric.Goal;
import io.github.bigtableorm.benchmarks.measure.Result;
import io.github.bigtableorm.benchmarks.measure.Schedule;
import io.github.bigtableorm.benchmarks.measure.Side;
import io.github.bigtableorm.benchmarks.model.Order;
import io.github.bigtableorm.mapping.RawRow;
import io.github.bigtableorm.mapping.RowPatch;
import io.github.bigtableorm.migration.Backfill;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.transfer.JsonLines;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/** Jobs over a whole table of many tablets, in eight parts at once against one stream. */
final class WholeTableScenarios {

    private static final int PARTS = 8;
    private static final int ROWS = 20_000;

    /** Every row is old, and takes round trips of its own. */
    private static final int OLD_ROWS = 128;

    private static final Goal GOAL = THROUGHPUT.atLeast(4);
    private static final RowQuery<Order, Order> ALL = RowQuery.of(Order.class);

    private WholeTableScenarios() {}

    static List<Scenario> all() {
        return List.of(
                new Scenario("whole-table/count", Map.of(TABLETS, 7), WholeTableScenarios::count),
                new Scenario("whole-table/export", Map.of(TABLETS, 8), Scenario.withFiles(WholeTableScenarios::export)),
                new Scenario("whole-table/backfill", Map.of(TABLETS, 8), WholeTableScenarios::backfill));
    }

    private static List<Result> count(Rig rig, Schedule schedule) throws IOException {
        Dao<Order> dao = rig.load(Fixture.ORDERS, Fixture.ORDERS.scattered(rig.scaled(ROWS)));
        BigtableTemplate template = rig.template();
        return compare(() -> template.count(ALL.parallel(PARTS)), dao::count).run(schedule, GOAL);
    }

    private static List<Result> export(Rig rig, Schedule schedule, Path directory) throws IOException {
        rig.load(Fixture.ORDERS, Fixture.ORDERS.scattered(rig.scaled(ROWS)));
        JsonLines lines = new JsonLines(rig.template());
        Path file = directory.resolve("orders.jsonl");
        return compare(
                        () -> lines.export(ALL.parallel(PARTS), file).records(),
                        () -> lines.export(ALL, file).records())
                .againstItself()
                .writingTo(new Comparison.Destination(checked -> file.toFile().delete(), () -> sortedLines(file)))
                .run(schedule, GOAL);
    }

    private static List<String> sortedLines(Path file) {
        try {
            return Files.readAllLines(file).stream().sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Result> backfill(Rig rig, Schedule schedule) throws IOException {
        List<Order> orders = Fixture.ORDERS.scattered(rig.scaled(OLD_ROWS));
        BigtableTemplate template = rig.template(rig.client(), mapping -> mapping.setPatches(List.of(new MarkPaid())));
        Backfill inParts = new Backfill(template).parallelism(PARTS);
        Backfill inOne = new Backfill(template).parallelism(1);
        return compare(
                        () -> inParts.run(Order.class).patched(),
                        () -> inOne.run(Order.class).patched())
                .againstItself()
                .oncePerRound()
                .writingTo(rig.table(Fixture.ORDERS.table(), checked -> rig.load(Fixture.ORDERS, orders)))
                .run(schedule, GOAL);
    }

    private static Comparison compare(LongSupplier inParts, LongSupplier inOne) {
        return new Comparison(
                Side.of("eight parts", Action.counted(inParts)), Side.of("one stream", Action.counted(inOne)));
    }

    private static final class MarkPaid implements RowPatch<Order> {

        @Override
        public int fromVersion() {
            return 1;
        }

        @Override
        public void apply(RawRow row) {
            row.setJson(RowMapper.FAMILY, "paid", true);
        }
    }
}
