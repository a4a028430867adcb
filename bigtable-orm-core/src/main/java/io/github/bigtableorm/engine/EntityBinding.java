package io.github.bigtableorm.engine;

import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import io.github.bigtableorm.internal.mapper.DefaultEntityMapper;
import io.github.bigtableorm.internal.write.KnownCells;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.mapping.Stamps;
import io.github.bigtableorm.query.QueryPlanner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.util.ConcurrentLruCache;
import org.springframework.util.function.SingletonSupplier;

/**
 * An entity's mapper, with all that an engine adds to it.
 *
 * @param <T> the entity
 */
public final class EntityBinding<T> extends DefaultEntityMapper<T> {

    /** Beyond so many tables, those that are used least are set up again when they are next used. */
    private static final int CACHED_TABLES = 4096;

    private final EntityMeters meters;
    private final KnownCells knownCells;
    private final QueryPlanner<T> planner;
    private final TableClient declaredTable;
    private final Supplier<ConcurrentLruCache<String, TableClient>> otherTables;

    EntityBinding(
            EntityLayout<T> layout,
            BigtableDataClient client,
            EngineSettings settings,
            Executor workers,
            EntityMeters meters,
            Stamps stamps,
            KnownCells knownCells) {
        super(layout, stamps, settings.callbacks(), meters::patched);
        this.meters = meters;
        this.knownCells = knownCells;
        this.planner = new QueryPlanner<>(reader(), filters(), settings.projections());
        Function<String, TableClient> tables =
                name -> new TableClient(client, settings, workers, name, rowAdapter(name), filters(), meters);
        this.declaredTable = tables.apply(layout.table());
        this.otherTables = SingletonSupplier.of(() -> new ConcurrentLruCache<>(CACHED_TABLES, tables));
    }

    public EntityMeters meters() {
        return meters;
    }

    public KnownCells knownCells() {
        return knownCells;
    }

    public QueryPlanner<T> planner() {
        return planner;
    }

    TableClient table(String name) {
        return name.equals(layout().table()) ? declaredTable : otherTables.get().get(name);
    }

    public <R> Operation<R> operation(String name, Function<Call, CompletableFuture<R>> body) {
        return new Operation<>(name, this, body);
    }
}
