package io.github.bigtableorm.benchmarks.model;

import io.github.bigtableorm.key.RowKey;
import io.github.bigtableorm.mapping.Column;
import io.github.bigtableorm.mapping.Counter;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.repository.BigtableRepository;
import org.springframework.data.annotation.Id;

/** A column with history, and a counter. */
@Table(value = "devices", family = "d")
public record Device(
        @Id @RowKey("device#{id}") String id,
        String owner,
        @Column(family = "h") Versioned<String> firmware,
        @Column(family = "c") @Counter long reboots) {

    public interface Repository extends BigtableRepository<Device, String> {}

    public static Device sample(int i) {
        return new Device(Ids.of(i), "Owner " + i, Versioned.of("1." + i), 0);
    }
}
