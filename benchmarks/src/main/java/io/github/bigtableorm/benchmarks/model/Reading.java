package io.github.bigtableorm.benchmarks.model;

import io.github.bigtableorm.key.RowKey;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.repository.BigtableRepository;
import org.springframework.data.annotation.Id;

/** Three columns. */
@Table(value = "readings", family = "d")
public record Reading(@Id @RowKey("reading#{id}") String id, double celsius, String device, long time) {

    public interface Repository extends BigtableRepository<Reading, String> {}

    public static Reading sample(int i) {
        return new Reading(Ids.of(i), (i % 400) / 10.0, "device-" + i % 100, 1_700_000_000_000L + i);
    }
}
