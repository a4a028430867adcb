package io.github.bigtableorm.benchmarks.baseline;

import static com.google.cloud.bigtable.data.v2.models.Filters.FILTERS;

import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.cloud.bigtable.data.v2.models.Mutation;
import com.google.cloud.bigtable.data.v2.models.Row;

/**
 * Turns one kind of entity into cells and back.
 *
 * @param <T> the entity
 */
public interface RowMapper<T> {

    String FAMILY = "d";

    Filter LATEST = FILTERS.limit().cellsPerColumn(1);

    String table();

    /** The row key of an id. */
    String key(String id);

    String id(T entity);

    T read(Row row);

    Mutation write(T entity, long micros);

    default Filter filter() {
        return LATEST;
    }
}
