package io.github.bigtableorm.convert;

import java.time.Instant;
import java.util.Map;

/**
 * An entity with the timestamps that its own properties do not show, by property name: those of columns that are
 * versioned but of a plain type, and of columns that expire.
 *
 * @param <T> the entity
 */
public record Snapshot<T>(T entity, Map<String, Instant> timestamps) {}
