package io.github.bigtableorm.convert;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An entity ready to be sent.
 *
 * @param entity as it was encoded
 * @param outcome what a successful write changes in the entity, by property index
 * @param loadedVersion the {@code @Version} that the entity had, if any
 * @param <S> the entity's own type
 */
public record EncodedEntity<S>(
        S entity,
        Object id,
        RowChange change,
        Map<Integer, Object> outcome,
        @Nullable Number loadedVersion) {}
