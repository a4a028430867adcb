package io.github.bigtableorm.benchmarks.scenario;

import static io.github.bigtableorm.benchmarks.measure.Metric.P50;
import static io.github.bigtableorm.benchmarks.measure.Metric.RECEIVED;
import static io.github.bigtableorm.benchmarks.measure.Metric.THROUGHPUT;

import io.github.bigtableorm.benchmarks.backend.Backend;
import io.github.bigtableorm.benchmarks.baseline.Dao;
import io.github.bigtableorm.benchmarks.baseline.EventMapper;
import io.github.bigtableorm.benchmarks.baseline.TimelineDao;
import io.github.bigtableorm.benchmarks.measure.Action;
import io.github.bigtableorm.benchmarks.measure.Comparison;
import io.github.bigtableorm.benchmarks.measure.Result;
import io.github.bigtableorm.benchmarks.measure.Schedule;
import io.github.bigtableorm.benchmarks.measure.Side;
import io.github.bigtableorm.benchmarks.model.Event;
import io.github.bigtableorm.benchmarks.model.Ids;
import io.github.bigtableorm.benchmarks.model.Order;
import io.github.bigtableorm.benchmarks.model.Reading;
import io.github.bigtableorm.benchmarks.model.Timeline;
import io.github.bigtableorm.engine.EngineSettings;
import io.github.bigtableorm.key.KeyRange;
import io.github.bigtableorm.repository.BigtableRepository;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.ScrollPosition;

/** Windows, salted reads and slices: against the baseline, and in a large table or row against a small one. */
final class QueryScenarios {

    private static final int PAGE = 10;
    private static final int SMALL_TABLE = 10_000;
    private static final int LARGE_TABLE = 1_000_000;
    private static final int SMALL_ROW = 1_000;
    private static final int LARGE_ROW = 100_000;

    /** The ids of the two wide rows are equally long, as they are part of each response. */
    private static final String SMALL = "small";

    private static final String LARGE = "large";

    private QueryScenarios() {}

    static List<Scenario> all() {
        return List.of(
                Scenario.of("growth/window", 10, 18, 0, QueryScenarios::windowGrowth),
                Scenario.of("growth/slice", 0, 35, 0, QueryScenarios::sliceGrowth),
                Scenario.of("window", 5, 4, 0, QueryScenarios::window),
                Scenario.of("salted", 4, 4, 0, QueryScenarios::salted),
                Scenario.of("slice", 0, 4, 0, QueryScenarios::slice));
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
        // The emulator walks a whole range before it applies a limit, so its time says nothing of ours.
        return comparison
                .againstItself()
                .counting(rig.connection()::receivedBytes)
                .run(
                        schedule,
                        RECEIVED.noWorseThan(1.01),
                        rig.isOn(Backend.EMULATOR) ? P50.reported() : P50.noWorseThan(1.1));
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
                        Action.rows(i -> events.findAll(BulkScenarios.first(rows))),
                        Action.rows(i -> EventMapper.findBetween(dao, Ids.of(0), Ids.of(rows))))
                .run(schedule, THROUGHPUT.reported());
    }

    private static List<Result> slice(Rig rig, Schedule schedule) throws IOException {
        TimelineDao dao = timelines(rig);
        return new Comparison(
                        sliceOf(rig.repository(Timeline.Repository.class), SMALL),
                        Action.rows(
                                i -> dao.slice(SMALL, Ids.of(0), Ids.of(PAGE)).entrySet()))
                .run(schedule, P50.reported());
    }

    private static List<Result> sliceGrowth(Rig rig, Schedule schedule) throws IOException {
        int columns = rig.scaled(LARGE_ROW);
        timelines(rig).fill(LARGE, columns);
        // Some filters cost the emulator many seconds on so wide a row: hence the longer timeout, and one round may do.
        EngineSettings.Builder patient = EngineSettings.builder().timeout(Duration.ofMinutes(2));
        Timeline.Repository timelines = Rig.repository(
                Timeline.Repository.class, rig.template(rig.connection().meteredClient(), "", patient));
        return new Comparison(
                        Side.of("the large row", sliceOf(timelines, LARGE)),
                        Side.of("%,d columns".formatted(SMALL_ROW), sliceOf(timelines, SMALL)))
                .againstItself()
                .counting(rig.connection()::receivedBytes)
                .run(
                        new Schedule(schedule.deadline(), 1, schedule.recording()),
                        RECEIVED.noWorseThan(1.01),
                        P50.reported());
    }

    private static TimelineDao timelines(Rig rig) {
        rig.connection().create(TimelineDao.TABLE);
        TimelineDao dao = new TimelineDao(rig.client());
        dao.fill(SMALL, SMALL_ROW);
        return dao;
    }

    private static Action sliceOf(Timeline.Repository timelines, String id) {
        return Action.rows(i ->
                timelines.findSlice(id, "entries", BulkScenarios.first(PAGE)).entrySet());
    }
}
