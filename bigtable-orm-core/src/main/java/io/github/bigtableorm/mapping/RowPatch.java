package io.github.bigtableorm.mapping;

/**
 * Brings a row of an entity from one format version to the next. Reads apply patches in memory, so the entity knows
 * only the latest format. A patch may run many times for one row and on many threads, so it must depend on the row
 * alone.
 *
 * @param <T> the entity
 */
@SuppressWarnings("unused")
public interface RowPatch<T> {

    /** The version of the rows that this patch takes. Rows written before any patch existed are version 1. */
    int fromVersion();

    void apply(RawRow row);
}
