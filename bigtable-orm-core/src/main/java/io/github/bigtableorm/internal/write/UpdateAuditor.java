package io.github.bigtableorm.internal.write;

import java.util.Map;

/** A save callback that also marks partial updates, which have no entity to give it. */
public interface UpdateAuditor {

    /**
     * Called on the caller's thread. Gives the values of the properties that say when and by whom an entity of this
     * type was last modified or, if {@code created}, made.
     */
    Map<String, Object> marks(Class<?> type, boolean created);
}
