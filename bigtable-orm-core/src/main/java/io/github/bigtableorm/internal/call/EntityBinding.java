package io.github.bigtableorm.internal.call;

import io.github.bigtableorm.engine.EntityMeters;
import io.github.bigtableorm.internal.mapper.DefaultEntityMapper;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.plan.QueryPlanner;
import io.github.bigtableorm.internal.rpc.TableClient;
import io.github.bigtableorm.internal.write.KnownCells;
import java.util.concurrent.CompletableFuture;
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

    public static <T> EntityBinding<T> of(EntityModel<T> model, EngineParts parts) {
        return new EntityBinding<>(model, parts, parts.settings().meters().apply(model));
    }

    private EntityBinding(EntityModel<T> model, EngineParts parts, EntityMeters meters) {
        super(model, parts.stamps(), parts.callbacks(), meters::patched);
        this.meters = meters;
        this.knownCells = parts.knownCells();
        this.planner = new QueryPlanner<>(reader(), filters(), parts.projections());
        Function<String, TableClient> tables =
                name -> new TableClient(parts.transport(), name, rowAdapter(name), filters(), meters);
        this.declaredTable = tables.apply(model.table());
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
        return name.equals(model().table()) ? declaredTable : otherTables.get().get(name);
    }

    public <R> Operation<R> operation(String name, Function<Call, CompletableFuture<R>> body) {
        return new Operation<>(name, this, body);
    }
}
