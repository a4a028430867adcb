package io.github.bigtableorm.internal.operation;

import static com.google.cloud.bigtable.data.v2.models.Filters.FILTERS;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.github.bigtableorm.internal.call.EntityBinding;
import io.github.bigtableorm.internal.call.Operation;
import io.github.bigtableorm.internal.call.StreamOperation;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.row.RowAddress;
import io.github.bigtableorm.internal.write.WritePlanner;
import io.github.bigtableorm.key.KeyRange;
import java.util.Map;

/**
 * What the backfill does: find the rows in an older format, and rewrite them.
 *
 * @param <T> the entity
 */
public final class Migrations<T> {

    private final EntityBinding<T> entity;
    private final EntityModel<T> model;

    /**
     * A row in the entity's key range.
     *
     * @param current whether it is known to be at the current format version
     */
    public record RowState(RowAddress row, boolean current) {}

    Migrations(EntityBinding<T> entity) {
        this.entity = entity;
        this.model = entity.model();
    }

    /** Every row whose key is of the entity's form, read in so many parts at once, with no values but the version. */
    public StreamOperation<RowState> rows(int parallelism) {
        return new StreamOperation<>(
                "backfillScan",
                entity,
                call -> ParallelCursor.over(
                                call,
                                model.key().spans(KeyRange.all()).stored(),
                                entity.filters().formatOfEachRow(),
                                parallelism)
                        .mapBatches(batch -> completedFuture(batch.stream()
                                .filter(row -> model.key().decode(row.key()) != null)
                                .map(row -> new RowState(
                                        row.address(), entity.formats().isKnownCurrent(row)))
                                .toList())));
    }

    /** Rewrites one row if it is old. The patched row must decode. A dry run only tells whether it would. */
    public Operation<WriteResult> migrate(RowAddress row, boolean dryRun) {
        return entity.operation(
                "backfill",
                call -> !dryRun
                        ? WriteRun.migrate(call, entity, row)
                        : call.readRow(row, FILTERS.pass()).thenApply(stored -> {
                            WritePlanner.Plan plan = entity.writePlanner()
                                    .afterReading(entity.writes().migrate(row), stored, null);
                            return new WriteResult(false, Map.of(), null, plan.isRewrite(), 0);
                        }));
    }
}
