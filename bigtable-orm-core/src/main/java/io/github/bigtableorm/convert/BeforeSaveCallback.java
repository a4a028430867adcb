package io.github.bigtableorm.convert;

import org.springframework.data.mapping.callback.EntityCallback;

/**
 * Runs on the caller's thread once the entity has its id, just before it is encoded.
 *
 * @param <T> the entities it applies to
 */
@FunctionalInterface
public interface BeforeSaveCallback<T> extends EntityCallback<T> {

    /** Returns the entity to save. */
    T onBeforeSave(T entity, String table);
}
