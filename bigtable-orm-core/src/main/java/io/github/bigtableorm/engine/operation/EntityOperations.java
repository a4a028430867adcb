package io.github.bigtableorm.engine.operation;

import io.github.bigtableorm.engine.EntityBinding;

/**
 * The operations of one entity, by subject.
 *
 * @param <T> the entity
 */
public record EntityOperations<T>(
        EntityBinding<T> entity,
        Lookups<T> lookups,
        Queries<T> queries,
        Saves<T> saves,
        Updates<T> updates,
        Deletes<T> deletes,
        Counters<T> counters,
        Versions<T> versions,
        Migrations<T> migrations) {

    public static <T> EntityOperations<T> of(EntityBinding<T> entity) {
        Migrations<T> migrations = new Migrations<>(entity);
        RowWriter<T> writer = new RowWriter<>(entity, migrations);
        Lookups<T> lookups = new Lookups<>(entity);
        return new EntityOperations<>(
                entity,
                lookups,
                new Queries<>(entity),
                new Saves<>(entity, writer, lookups),
                new Updates<>(entity, writer, migrations),
                new Deletes<>(entity, writer),
                new Counters<>(entity, migrations),
                new Versions<>(entity, lookups, migrations),
                migrations);
    }
}
