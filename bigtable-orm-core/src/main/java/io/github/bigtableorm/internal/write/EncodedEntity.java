package io.github.bigtableorm.internal.write;

import io.github.bigtableorm.internal.row.RowEdit;

/**
 * An entity ready to be sent.
 *
 * @param entity as it was encoded
 * @param <S> the entity's own type
 */
public record EncodedEntity<S>(S entity, Object id, RowEdit edit) {}
