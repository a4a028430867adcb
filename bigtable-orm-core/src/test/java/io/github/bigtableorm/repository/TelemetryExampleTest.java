package io.github.bigtableorm.repository;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.bigtableorm.key.KeyPart;
import io.github.bigtableorm.key.RowKey;
import io.github.bigtableorm.mapping.Column;
import io.github.bigtableorm.mapping.Counter;
import io.github.bigtableorm.mapping.DynamicColumns;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.query.Update;
import io.github.bigtableorm.testbed.Store;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.Version;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Window;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The entities of the README, end to end with no container. */
class TelemetryExampleTest {

    @RowKey("reading#{device}#{at}")
    record ReadingKey(
            String device, @KeyPart(descending = true) Instant at) {}

    @Table(value = "telemetry", family = "m")
    record Reading(
            @Id ReadingKey key,
            double celsius,
            @Column(qualifier = "n") String note) {}

    @Table(value = "telemetry", family = "d")
    record Device(
            @Id @RowKey("device#{id}") String id,
            @Version Long version,
            String owner,
            @Column(family = "h") Versioned<String> firmware,
            @Column(family = "c") @Counter long reboots,
            @DynamicColumns(family = "t") Map<String, String> tags) {}

    interface Readings extends BigtableRepository<Reading, ReadingKey> {
        List<Reading> findByKeyDeviceAndKeyAtBetween(String device, Instant from, Instant to);

        Window<Reading> findByKeyDevice(String device, ScrollPosition position, Limit limit);

        @AllowScan
        Stream<Reading> findByCelsiusGreaterThan(double celsius);
    }

    interface Devices extends BigtableRepository<Device, String> {}

    interface AsyncReadings extends AsyncBigtableRepository<Reading, ReadingKey> {
        CompletableFuture<Window<Reading>> findByKeyDevice(String device, ScrollPosition position, Limit limit);
    }

    interface ReactiveReadings extends ReactiveBigtableRepository<Reading, ReadingKey> {
        Flux<Reading> findByKeyDevice(String device);

        Mono<Window<Reading>> findByKeyDevice(String device, ScrollPosition position, Limit limit);
    }

    private static final Instant NOON = Instant.parse("2024-05-01T12:00:00Z");

    private final Store store = Store.of(Reading.class, Device.class);

    @Test
    void readingsComeNewestFirstOnEveryFace() {
        Readings readings = store.repository(Readings.class);
        List<Reading> saved = readings.saveAll(IntStream.range(0, 5)
                .mapToObj(i -> new Reading(new ReadingKey("a", NOON.minusSeconds(i)), 20 + i, null))
                .toList());

        assertThat(readings.findByKeyDeviceAndKeyAtBetween("a", NOON.minusSeconds(3), NOON.minusSeconds(1)))
                .isEqualTo(saved.subList(1, 4));
        Window<Reading> first = readings.findByKeyDevice("a", ScrollPosition.keyset(), Limit.of(2));
        assertThat(first.getContent()).isEqualTo(saved.subList(0, 2));
        try (Stream<Reading> warm = readings.findByCelsiusGreaterThan(22)) {
            assertThat(warm).containsExactlyElementsOf(saved.subList(3, 5));
        }
        assertThat(store.repository(AsyncReadings.class)
                        .findByKeyDevice("a", first.positionAt(1), Limit.of(2))
                        .join()
                        .getContent())
                .isEqualTo(saved.subList(2, 4));
        assertThat(store.repository(ReactiveReadings.class)
                        .findByKeyDevice("a")
                        .collectList()
                        .block())
                .isEqualTo(saved);
    }

    @Test
    void aDeviceKeepsItsHistoryCounterAndTags() {
        Devices devices = store.repository(Devices.class);
        Device saved = devices.insert(new Device("d1", null, "ops", Versioned.of("1.0"), 0, Map.of("site", "oslo")));
        assertThat(devices.findById("d1")).contains(saved);

        assertThat(devices.increment("d1", Device::reboots, 2)).isEqualTo(2);
        assertThat(devices.update(
                        "d1",
                        Update.of(Device.class)
                                .set(Device::firmware, Versioned.of("1.1"))
                                .removeEntry(Device::tags, "site")))
                .isTrue();

        assertThat(devices.findAll()).containsExactly(new Device("d1", 2L, "ops", Versioned.of("1.1"), 2, Map.of()));
        assertThat(devices.findHistory("d1", Device::firmware))
                .containsExactly(Versioned.of("1.1"), Versioned.of("1.0"));
        assertThatThrownBy(() -> devices.save(saved)).isInstanceOf(OptimisticLockingFailureException.class);
    }
}
