package io.github.bigtableorm.convert;

import org.springframework.data.mapping.callback.EntityCallback;

/**
 * Runs first in a save, on the caller's thread, while the id may still be null. Auditing is one of these.
 *
 * @param <T> the entities it applies to
 */
@FunctionalInterface
public interface BeforeConvertCallback<T> extends EntityCallback<T> {

    /** Returns the entity to save. */
    T onBeforeConvert(T entity, String table);
}
