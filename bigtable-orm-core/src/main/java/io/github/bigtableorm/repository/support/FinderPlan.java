package io.github.bigtableorm.repository.support;

import java.util.List;

/**
 * What is known of a derived finder before it has arguments.
 *
 * @param condition what each entity is tested for
 * @param scans whether it reads every entity, rather than ranges of keys
 * @param columns the properties that are fetched; all of them for whole entities
 */
public record FinderPlan(String method, String condition, boolean scans, boolean reversed, List<String> columns) {}
