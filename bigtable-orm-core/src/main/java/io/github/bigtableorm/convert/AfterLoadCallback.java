package io.github.bigtableorm.convert;

import org.springframework.data.mapping.callback.EntityCallback;

/**
 * Runs for each entity that is read, never on a gRPC thread. Queries filter, and projections read, before it.
 *
 * @param <T> the entities it applies to
 */
@FunctionalInterface
public interface AfterLoadCallback<T> extends EntityCallback<T> {

    /** Returns the entity to hand to the caller. */
    T onAfterLoad(T entity, String table);
}
