package io.github.bigtableorm.manual;

import io.github.bigtableorm.key.KeyPart;
import io.github.bigtableorm.key.RowKey;
import io.github.bigtableorm.mapping.Column;
import io.github.bigtableorm.mapping.Counter;
import io.github.bigtableorm.mapping.DynamicColumns;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.query.Explanation;
import io.github.bigtableorm.repository.AllowScan;
import io.github.bigtableorm.repository.BigtableRepository;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.Version;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Window;

/** The entities that the manual's examples use. */
final class Telemetry {

    private Telemetry() {}

    @RowKey("reading#{device}#{at}")
    public record ReadingKey(
            String device, @KeyPart(descending = true) Instant at) {}

    @Table(value = "telemetry", family = "m")
    public record Reading(
            @Id ReadingKey key,
            double celsius,
            @Column(qualifier = "n") String note) {}

    public interface Readings extends BigtableRepository<Reading, ReadingKey> {
        List<Reading> findByKeyDeviceAndKeyAtBetween(String device, Instant from, Instant to);

        Window<Reading> findByKeyDevice(String device, ScrollPosition position, Limit limit);

        @AllowScan
        Stream<Reading> findByCelsiusGreaterThan(double celsius);

        List<Temperature> findTop3ByKeyDeviceOrderByKeyAtAsc(String device);

        Explanation findPlanByKeyDevice(String device);
    }

    public record Temperature(Instant at, double celsius) {}

    @Table(value = "telemetry", family = "d")
    public record Device(
            @Id @RowKey("device#{id}") String id,
            @Version Long version,
            String owner,
            @Column(family = "h") Versioned<String> firmware,
            @Column(family = "c") @Counter long reboots,
            @DynamicColumns(family = "t") Map<String, String> tags) {

        Device withOwner(String newOwner) {
            return new Device(id, version, newOwner, firmware, reboots, tags);
        }
    }

    public interface Devices extends BigtableRepository<Device, String> {}
}
