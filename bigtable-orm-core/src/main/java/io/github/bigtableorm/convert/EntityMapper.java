package io.github.bigtableorm.convert;

import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.cloud.bigtable.data.v2.models.Row;
import com.google.cloud.bigtable.data.v2.models.RowMutation;
import com.google.cloud.bigtable.data.v2.models.RowMutationEntry;
import io.github.bigtableorm.internal.mapper.DefaultEntityMapper;
import io.github.bigtableorm.mapping.EntityLayout;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.InvalidDataAccessApiUsageException;

/**
 * Turns entities into the plain client's mutations, and its rows into entities, exactly as a repository would. It sends
 * nothing, so retries are yours. It is thread-safe.
 *
 * @param <T> the entity
 */
public interface EntityMapper<T> {

    /** A mapper with no callbacks. A template gives one that has the application's. */
    static <T> EntityMapper<T> of(EntityLayout<T> layout) {
        return new DefaultEntityMapper<>(layout);
    }

    EntityLayout<T> layout();

    /**
     * What a save sends. Its cells are stamped now.
     *
     * @throws InvalidDataAccessApiUsageException if saving this entity takes a condition
     */
    RowMutation toMutation(T entity);

    /** As {@link #toMutation}, for a batcher or a bulk call. */
    RowMutationEntry toEntry(T entity);

    /** As {@link #toEntry}, for a row that you know does not hold the entity yet. This works for any entity. */
    RowMutationEntry toEntryForNewRow(T entity);

    /** The filter that passes all cells that {@link #fromRow} needs. Take it anew for each request. */
    Filter filter();

    /** The entity in a row, after patches and retention. Empty if the row is null, or holds no such entity. */
    Optional<T> fromRow(@Nullable Row row);
}
