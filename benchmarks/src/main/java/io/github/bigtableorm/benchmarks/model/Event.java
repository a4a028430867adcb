package io.github.bigtableorm.benchmarks.model;

import io.github.bigtableorm.key.RowKey;
import io.github.bigtableorm.key.Salted;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.repository.BigtableRepository;
import org.springframework.data.annotation.Id;

/** Spread over eight buckets. */
@Table(value = "events", family = "d")
public record Event(
        @Id @RowKey("event#{id}") @Salted(buckets = Event.BUCKETS)
        String id,

        String message) {

    public static final int BUCKETS = 8;

    public interface Repository extends BigtableRepository<Event, String> {}

    public static Event sample(int i) {
        return new Event(Ids.of(i), "Door " + i + " was opened");
    }
}
