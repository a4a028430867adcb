package io.github.bigtableorm.internal.plan;

import io.github.bigtableorm.internal.row.StoredRow;

/** A row that holds an entity, and the entity's id. Its columns are decoded only as they are asked for. */
public record Candidate(Object id, StoredRow row) {}
