package io.github.bigtableorm.internal.operation;

import io.github.bigtableorm.internal.call.EntityBinding;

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
        Deletes<T> deletes,
        Counters<T> counters,
        Versions<T> versions,
        Migrations<T> migrations) {

    public static <T> EntityOperations<T> of(EntityBinding<T> entity) {
        Lookups<T> lookups = new Lookups<>(entity);
        return new EntityOperations<>(
                entity,
                lookups,
                new Queries<>(entity),
                new Saves<>(entity, lookups),
                new Deletes<>(entity),
                new Counters<>(entity),
                new Versions<>(entity, lookups),
                new Migrations<>(entity));
    }
}
