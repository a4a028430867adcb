package io.github.bigtableorm.internal.operation;

import static com.google.cloud.bigtable.data.v2.models.Filters.FILTERS;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.github.bigtableorm.internal.call.Call;
import io.github.bigtableorm.internal.call.EntityBinding;
import io.github.bigtableorm.internal.model.ColumnId;
import io.github.bigtableorm.internal.row.StoredRow;
import io.github.bigtableorm.internal.rpc.Futures;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads fetch all versions only of the columns that show them. In an old row, patches may move other columns into those,
 * so there the versions of what the patches use are fetched too.
 */
final class OlderVersions {

    private static final int ROWS_AT_ONCE = 16;

    private OlderVersions() {}

    /** Gives the rows, some of them read again. One that has gone meanwhile is left out. */
    static CompletableFuture<List<StoredRow>> complete(Call call, EntityBinding<?> entity, List<StoredRow> rows) {
        if (!entity.formats().mayNeedOlderVersions()) {
            return completedFuture(rows);
        }
        List<@Nullable StoredRow> whole = new ArrayList<>(rows);
        return Futures.pipeline(
                        IntStream.range(0, rows.size()).iterator(),
                        ROWS_AT_ONCE,
                        i -> complete(call, entity, rows.get(i)).thenAccept(row -> whole.set(i, row)))
                .thenApply(done -> whole.stream().filter(Objects::nonNull).toList());
    }

    static CompletableFuture<@Nullable StoredRow> complete(
            Call call, EntityBinding<?> entity, @Nullable StoredRow row) {
        Set<ColumnId> needed = entity.formats().columnsNeedingVersions(row);
        if (row == null || needed.isEmpty()) {
            return completedFuture(row);
        }
        return call.readRow(row.address(), entity.filters().entityWithVersionsOf(needed))
                .thenCompose(again -> needed.containsAll(entity.formats().columnsNeedingVersions(again))
                        ? completedFuture(again)
                        : call.readRow(row.address(), FILTERS.pass()));
    }
}
