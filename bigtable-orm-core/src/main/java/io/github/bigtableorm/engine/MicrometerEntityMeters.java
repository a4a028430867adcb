package io.github.bigtableorm.engine;

import static java.util.Objects.requireNonNull;

import io.github.bigtableorm.mapping.EntityLayout;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;

/** {@link EntityMeters} in a Micrometer registry, tagged by table and entity. */
public final class MicrometerEntityMeters implements EntityMeters {

    private final Map<Direction, Counter> rows = new EnumMap<>(Direction.class);
    private final Map<Direction, DistributionSummary> batches = new EnumMap<>(Direction.class);
    private final Counter conflicts;
    private final Counter patched;

    public MicrometerEntityMeters(MeterRegistry registry, EntityLayout<?> layout) {
        Tags tags = Tags.of("table", layout.table(), "entity", layout.name());
        for (Direction direction : Direction.values()) {
            Tags directed = tags.and("direction", direction.name().toLowerCase(Locale.ROOT));
            rows.put(direction, registry.counter("bigtable.rows", directed));
            batches.put(direction, registry.summary("bigtable.batch.size", directed));
        }
        this.conflicts = registry.counter("bigtable.conflicts", tags);
        this.patched = registry.counter("bigtable.rows.patched", tags);
    }

    @Override
    public void rows(Direction direction, int count) {
        requireNonNull(rows.get(direction)).increment(count);
    }

    @Override
    public void batch(Direction direction, int size) {
        requireNonNull(batches.get(direction)).record(size);
    }

    @Override
    public void conflict() {
        conflicts.increment();
    }

    @Override
    public void patched() {
        patched.increment();
    }
}
