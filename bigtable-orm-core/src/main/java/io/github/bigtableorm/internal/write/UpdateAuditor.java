package io.github.bigtableorm.internal.write;

import java.util.Map;

/** A save callback that also marks partial updates, which have no entity to give it. */
public interface UpdateAuditor {

    /** The values of the properties that say when and by whom an entity was made, and last modified. */
    record Marks(Map<String, Object> created, Map<String, Object> modified) {}

    /** Called on the caller's thread. */
    Marks marks(Class<?> type);
}
