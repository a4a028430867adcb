package io.github.bigtableorm.internal.operation;

import io.github.bigtableorm.internal.row.StoredRow;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a write came to.
 *
 * @param applied false if its condition did not hold, or it had nothing to write
 * @param outcome what it changed in the entity, by property index
 * @param seen the entity as it was just before, if that was read
 * @param migrated whether it rewrote the row from an older format
 * @param lostRaces how often another writer got in between a read and a write
 */
public record WriteResult(
        boolean applied,
        Map<Integer, Object> outcome,
        @Nullable StoredRow seen,
        boolean migrated,
        int lostRaces) {}
