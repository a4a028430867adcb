package io.github.bigtableorm.engine;

import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import io.github.bigtableorm.convert.EntityReader;
import io.github.bigtableorm.convert.EntityWriter;
import io.github.bigtableorm.convert.ReadFilters;
import io.github.bigtableorm.convert.RowFormats;
import io.github.bigtableorm.convert.RowShape;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.query.QueryPlanner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;

/**
 * Everything that an engine has built for one entity.
 *
 * @param <T> the entity
 */
public final class EntityBinding<T> {

    private final EntityLayout<T> layout;
    private final EntityMeters meters;
    private final RowFormats formats;
    private final ReadFilters filters;
    private final EntityReader<T> reader;
    private final EntityWriter<T> writer;
    private final QueryPlanner<T> planner;
    private final TableClient table;

    EntityBinding(EntityLayout<T> layout, BigtableDataClient client, EngineSettings settings, Executor workers) {
        RowShape shape = new RowShape(layout);
        this.layout = layout;
        this.meters = settings.meters().apply(layout);
        this.formats = new RowFormats(layout, shape, meters::patched);
        this.filters = new ReadFilters(layout);
        this.reader = new EntityReader<>(layout, shape, formats, settings.callbacks());
        this.writer = new EntityWriter<>(layout, settings.callbacks());
        this.planner = new QueryPlanner<>(reader, filters, settings.projections());
        this.table = new TableClient(client, settings, workers, layout.table(), shape, filters, meters);
    }

    public EntityLayout<T> layout() {
        return layout;
    }

    public EntityMeters meters() {
        return meters;
    }

    public RowFormats formats() {
        return formats;
    }

    public ReadFilters filters() {
        return filters;
    }

    public EntityReader<T> reader() {
        return reader;
    }

    public EntityWriter<T> writer() {
        return writer;
    }

    public QueryPlanner<T> planner() {
        return planner;
    }

    TableClient table() {
        return table;
    }

    public <R> Operation<R> operation(String name, Function<Call, CompletableFuture<R>> body) {
        return new Operation<>(name, this, body);
    }
}
