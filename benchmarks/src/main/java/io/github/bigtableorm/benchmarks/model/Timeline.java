package io.github.bigtableorm.benchmarks.model;

import io.github.bigtableorm.key.RowKey;
import io.github.bigtableorm.mapping.DynamicColumns;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.repository.BigtableRepository;
import java.util.Map;
import org.springframework.data.annotation.Id;

/** A wide row, with a column for each entry. */
@Table(value = "timelines", family = "d")
public record Timeline(
        @Id @RowKey("timeline#{id}") String id,
        @DynamicColumns(family = "h") Map<String, Long> entries) {

    public interface Repository extends BigtableRepository<Timeline, String> {}
}
