package io.github.bigtableorm.internal.column;

import java.time.Instant;
import java.util.Map;
import java.util.Set;

/**
 * An entity with what its own properties do not show, by property name.
 *
 * @param timestamps of columns that are versioned but of a plain type, and of columns that expire; under the id's name,
 *     that of an expiring placeholder
 * @param entryTimestamps of dynamic columns that expire, by map key
 * @param untouched the read-only properties whose columns a restore leaves as they are
 * @param <T> the entity
 */
public record Snapshot<T>(
        T entity, Map<String, Instant> timestamps, Map<String, Map<?, ?>> entryTimestamps, Set<String> untouched) {

    public Snapshot(T entity, Map<String, Instant> timestamps) {
        this(entity, timestamps, Map.of(), Set.of());
    }
}
