package io.github.bigtableorm.benchmarks.scenario;

import static io.github.bigtableorm.benchmarks.backend.Backend.EMULATOR;
import static io.github.bigtableorm.benchmarks.backend.Backend.REPLAY;
import static io.github.bigtableorm.benchmarks.measure.Metric.P50;
import static io.github.bigtableorm.benchmarks.measure.Metric.RECEIVED;
import static io.github.bigtableorm.benchmarks.measure.Metric.THROUGHPUT;

import io.github.bigtableorm.benchmarks.baseline.Dao;
import io.github.bigtableorm.benchmarks.baseline.EventMapper;
import io.github.bigtableorm.benchmarks.baseline.TimelineDao;
import io.github.bigtableorm.benchmarks.measure.Action;
import io.github.bigtableorm.benchmarks.measure.Comparison;
import io.github.bigtableorm.benchmarks.measure.Result;
import io.github.bigtableorm.benchmarks.measure.Schedule;
import io.github.bigtableorm.benchmarks.measure.Side;
import io.github.bigtableorm.benchmarks.measure.Spread;
import io.github.bigtableorm.benchmarks.measure.Target;
import io.github.bigtableorm.benchmarks.model.Event;
import io.github.bigtableorm.benchmarks.model.Ids;
import io.github.bigtableorm.benchmarks.model.Order;
import io.github.bigtableorm.benchmarks.model.Reading;
import io.github.bigtableorm.benchmarks.model.Timeline;
import io.github.bigtableorm.key.KeyRange;
import io.github.bigtableorm.repository.BigtableRepository;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.ScrollPosition;

/** Windows, salted reads and slices: against the baseline, and in a large table or row against a small one. */
final class QueryScenarios {

    private static final int PAGE = 10;
    private static final int SMALL_TABLE = 10_000;
    private static final int LARGE_TABLE = 1_000_000;
    private static final int SMALL_ROW = 1_000;
    private static final int LARGE_ROW = 10_000;

    private static final String SMALL = "small";
    private static final String LARGE = "large";

    private QueryScenarios() {}

    static List<Scenario> all() {
        return List.of(
                new Scenario("growth/window", Map.of(REPLAY, 8), QueryScenarios::windowGrowth),
                new Scenario("window", Map.of(REPLAY, 3), QueryScenarios::window),
                new Scenario("salted", Map.of(REPLAY, 6), QueryScenarios::salted),
                new Scenario("slice", Map.of(EMULATOR, 6), QueryScenarios::slice));
    }

    private static List<Result> window(Rig rig, Schedule schedule) throws IOException {
        int rows = rig.scaled(2_000);
        Dao<Order> dao = rig.load(Fixture.ORDERS, rows);
        String id = Ids.of(rows / 2);
        return new Comparison(
                        windowAfter(rig.repository(Order.Repository.class), id),
                        Action.rows(i -> dao.pageAfter(id, PAGE)))
                .run(schedule, P50.reported());
    }

    private static List<Result> windowGrowth(Rig rig, Schedule schedule) throws IOException {
        Comparison comparison = new Comparison(
                windowIn(rig, LARGE, rig.scaled(LARGE_TABLE)), windowIn(rig, SMALL, rig.scaled(SMALL_TABLE)));
        return comparison
                .againstItself()
                .counting(rig.connection()::receivedBytes)
                .run(schedule, RECEIVED.noWorseThan(1.01), P50.noWorseThan(1.1));
    }

    private static Side windowIn(Rig rig, String tablePrefix, int rows) throws IOException {
        rig.load(Fixture.READINGS, tablePrefix, rows);
        Reading.Repository readings = Rig.repository(
                Reading.Repository.class, rig.template(rig.connection().meteredClient(), tablePrefix));
        return Side.of("%,d rows".formatted(rows), windowAfter(readings, Ids.of(rig.scaled(SMALL_TABLE) / 2)));
    }

    private static Action windowAfter(BigtableRepository<?, String> repository, String id) {
        ScrollPosition position = repository
                .scroll(KeyRange.all().from(id), ScrollPosition.keyset(), Limit.of(1))
                .positionAt(0);
        return Action.rows(i -> repository.scroll(KeyRange.all(), position, Limit.of(PAGE)));
    }

    private static List<Result> salted(Rig rig, Schedule schedule) throws IOException {
        int rows = rig.scaled(10_000);
        Dao<Event> dao = rig.load(Fixture.EVENTS, 2 * rows);
        Event.Repository events = rig.repository(Event.Repository.class);
        return new Comparison(
                        Action.rows(i -> events.findAll(RangeScenarios.first(rows))),
                        Action.rows(i -> EventMapper.findBetween(dao, Ids.of(0), Ids.of(rows))))
                .run(schedule, THROUGHPUT.reported());
    }

    private static List<Result> slice(Rig rig, Schedule schedule) throws IOException {
        rig.connection().create(TimelineDao.TABLE);
        Result small = sliceOf(rig, schedule.firstHalf(), SMALL_ROW);
        Result large = sliceOf(rig, schedule, rig.isQuick() ? 2 * SMALL_ROW : LARGE_ROW);
        // Our lead in the large row over our lead in the small one is the baseline's growth over ours.
        Spread growth = Spread.of(
                DoubleStream.of(large.figure().median() / small.figure().median()));
        return List.of(
                small,
                large,
                new Result(
                        "growth of p50 with the row",
                        "",
                        "",
                        growth,
                        Result.Kind.ADVANTAGE,
                        Target.atLeast(1),
                        "",
                        ""));
    }

    private static Result sliceOf(Rig rig, Schedule schedule, int columns) throws IOException {
        String id = Ids.of(columns);
        TimelineDao dao = new TimelineDao(rig.client());
        dao.fill(id, columns);
        Timeline.Repository timelines = rig.repository(Timeline.Repository.class);
        return new Comparison(
                        Action.rows(i -> timelines
                                .findSlice(id, "entries", RangeScenarios.first(PAGE))
                                .entrySet()),
                        Action.rows(i -> dao.slice(id, Ids.of(0), Ids.of(PAGE)).entrySet()))
                .run(schedule, P50.atLeast(1))
                .get(0)
                .of("%,d columns".formatted(columns));
    }
}
