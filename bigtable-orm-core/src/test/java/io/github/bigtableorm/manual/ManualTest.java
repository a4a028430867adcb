package io.github.bigtableorm.manual;

import static io.github.bigtableorm.query.Criteria.where;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import io.github.bigtableorm.key.KeyRange;
import io.github.bigtableorm.manual.Telemetry.Device;
import io.github.bigtableorm.manual.Telemetry.Devices;
import io.github.bigtableorm.manual.Telemetry.Reading;
import io.github.bigtableorm.manual.Telemetry.ReadingKey;
import io.github.bigtableorm.manual.Telemetry.Readings;
import io.github.bigtableorm.manual.Telemetry.Temperature;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.query.ScrollPositions;
import io.github.bigtableorm.query.Update;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.testbed.Store;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.data.core.PropertyPath;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.Window;

/** Runs the examples of the pages on queries and concurrency. */
class ManualTest {

    private static final Instant NOON = Instant.parse("2024-05-01T12:00:00Z");

    private final Store store = Store.of(Reading.class, Device.class);
    private final BigtableTemplate template = store.template;
    private final Readings readings = store.repository(Readings.class);
    private final Devices devices = store.repository(Devices.class);

    /** One a minute back from noon, each a degree warmer than the one after it. */
    private final List<Reading> saved = readings.saveAll(IntStream.range(0, 150)
            .mapToObj(i -> new Reading(new ReadingKey("d1", NOON.minusSeconds(60L * i)), i, null))
            .toList());

    @Test
    void finders() {
        assertThat(readings.findByKeyDeviceAndKeyAtBetween("d1", NOON.minusSeconds(180), NOON.minusSeconds(60)))
                .isEqualTo(saved.subList(1, 4));
        assertThat(readings.findTop3ByKeyDeviceOrderByKeyAtAsc("d1"))
                .extracting(Temperature::celsius)
                .containsExactly(149.0, 148.0, 147.0);
        try (Stream<Reading> warm = readings.findByCelsiusGreaterThan(147)) {
            assertThat(warm).containsExactlyElementsOf(saved.subList(148, 150));
        }
        assertThat(readings.findPlanByKeyDevice("d1").toString())
                .contains("ranges:    [['reading#d1#', 'reading#d1$')]");
    }

    @Test
    void ranges() {
        Instant since = NOON.minusSeconds(600);

        List<Reading> latest =
                readings.findAll(KeyRange.prefix("d1").from(since).limit(5));
        List<Reading> oldestFirst = readings.findAll(KeyRange.prefix("d1").reversed());

        assertThat(latest).isEqualTo(saved.subList(0, 5));
        assertThat(oldestFirst).isEqualTo(Lists.reverse(saved));
    }

    @Test
    void criteria() {
        RowQuery<Reading, Reading> warm = RowQuery.of(Reading.class)
                .where(where(PropertyPath.of(Reading::key).then(ReadingKey::device))
                        .is("d1"))
                .where(where(Reading::celsius)
                        .greaterThan(20.0)
                        .or(where(Reading::note).isNotNull()));

        List<Temperature> first = template.find(warm.limit(10).as(Temperature.class));
        long count = template.count(warm);

        assertThat(first).hasSize(10).startsWith(new Temperature(NOON.minusSeconds(21 * 60), 21));
        assertThat(count).isEqualTo(129);
    }

    @Test
    void paging() {
        String cursor = null;

        Window<Reading> window = readings.findByKeyDevice("d1", ScrollPositions.decode(cursor), Limit.of(100));
        String next = window.hasNext() ? ScrollPositions.encode(window.positionAt(window.size() - 1)) : null;

        assertThat(readings.findByKeyDevice("d1", ScrollPositions.decode(next), Limit.of(100))
                        .getContent())
                .isEqualTo(saved.subList(100, 150));
    }

    @Test
    void concurrency() {
        Device device = devices.insert(new Device("d1", null, null, Versioned.of("1.0"), 0, Map.of("site", "oslo")));

        boolean claimed = devices.update(
                "d1",
                Update.of(Device.class)
                        .set(Device::owner, "ops")
                        .put(Device::tags, "rack", "7")
                        .when(where(Device::owner).isNull()));

        Optional<Device> handedOver = devices.modify("d1", current -> current.withOwner("field"));

        long reboots = devices.increment("d1", Device::reboots, 1);

        assertThat(claimed).isTrue();
        assertThat(reboots).isEqualTo(1);
        assertThat(handedOver)
                .contains(new Device("d1", 3L, "field", Versioned.of("1.0"), 0, Map.of("site", "oslo", "rack", "7")));
        assertThatThrownBy(() -> devices.save(device)).isInstanceOf(OptimisticLockingFailureException.class);
    }

    /** The row that docs/stored-format.md shows. */
    @Test
    void storedCells() {
        devices.save(new Device("d1", null, "ops", Versioned.of("1.0"), 0, Map.of("site", "oslo")));
        devices.increment("d1", Device::reboots, 2);

        assertThat(store.cells("telemetry", "device#d1"))
                .isEqualTo(Map.of(
                        "d:version",
                        "1",
                        "d:owner",
                        "\"ops\"",
                        "h:firmware",
                        "\"1.0\"",
                        "c:reboots",
                        "\0\0\0\0\0\0\0\2",
                        "t:site",
                        "\"oslo\""));
        assertThat(store.keys("telemetry")).contains("reading#d1#7975-94-98T87:99:99.999999999Z");
    }
}
