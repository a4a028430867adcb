package io.github.bigtableorm.engine.operation;

import static com.google.cloud.bigtable.data.v2.models.Filters.FILTERS;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.convert.Guard;
import io.github.bigtableorm.convert.PatchedRow;
import io.github.bigtableorm.convert.RowChange;
import io.github.bigtableorm.convert.RowFormatException;
import io.github.bigtableorm.convert.RowFormats;
import io.github.bigtableorm.convert.RowWrite;
import io.github.bigtableorm.convert.StoredRow;
import io.github.bigtableorm.engine.Call;
import io.github.bigtableorm.engine.Cursor;
import io.github.bigtableorm.engine.EntityBinding;
import io.github.bigtableorm.engine.Futures;
import io.github.bigtableorm.engine.Operation;
import io.github.bigtableorm.engine.StreamOperation;
import io.github.bigtableorm.key.KeyRange;
import io.github.bigtableorm.mapping.EntityLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites stored rows in the current format: for the backfill, and ahead of any write that relies on what is there.
 *
 * @param <T> the entity
 */
public final class Migrations<T> {

    private static final CompletableFuture<Outcome> NO_PATCHES = completedFuture(new Outcome(true, false, 0));

    private final EntityBinding<T> entity;
    private final EntityLayout<T> layout;
    private final RowFormats formats;

    /** What the write that follows will do. */
    enum Purpose {
        /** Change what is there. */
        CHANGE,
        /** Change what is there or else start the row, which must not then pass for one of version 1. */
        CREATE,
        /** Replace or delete the whole entity, which is right for a row from a newer release too. */
        REPLACE
    }

    /**
     * What bringing one row up to date came to.
     *
     * @param present false if the row is known to hold nothing of the entity
     * @param patched whether this call rewrote it or, in a dry run, would have
     * @param retries how often another writer got in between
     */
    public record Outcome(boolean present, boolean patched, int retries) {}

    /**
     * A row in the entity's key range.
     *
     * @param current whether it is known to be at the current format version
     */
    public record RowState(ByteString key, boolean current) {}

    /** An outcome, with a guard that holds for as long as no older release undoes it. */
    private record Result(Outcome outcome, Supplier<Guard> holds) {}

    Migrations(EntityBinding<T> entity) {
        this.entity = entity;
        this.layout = entity.layout();
        this.formats = entity.formats();
    }

    /** Every row whose key is of the entity's form, read in so many parts at once, with no values but the version. */
    public StreamOperation<RowState> rows(int parallelism) {
        return new StreamOperation<>("backfillScan", entity, call -> {
            Cursor<StoredRow> rows = ParallelCursor.over(
                    call,
                    layout.key().spans(KeyRange.all()).stored(),
                    entity.filters().formatOfEachRow(),
                    parallelism);
            return () -> {
                List<RowState> states = new ArrayList<>();
                return Futures.repeat(() -> rows.next().thenApply(batch -> {
                            batch.stream()
                                    .filter(row -> layout.key().decode(row.key()) != null)
                                    .forEach(row -> states.add(new RowState(row.key(), formats.isKnownCurrent(row))));
                            return states.isEmpty() && !batch.isEmpty();
                        }))
                        .thenApply(done -> states);
            };
        });
    }

    /** Rewrites one row if it is old and nobody changes it meanwhile. The patched row must decode. */
    public Operation<Outcome> migrate(ByteString key, boolean dryRun) {
        return entity.operation(
                "backfill", call -> rewrite(call, key, Purpose.CHANGE, dryRun).thenApply(Result::outcome));
    }

    CompletableFuture<Outcome> bringUpToDate(Call call, ByteString key, Purpose purpose) {
        if (layout.patches().isEmpty()) {
            return NO_PATCHES;
        }
        return call.readRow(key, entity.filters().formatOfEachRow()).thenCompose(row -> {
            if (row == null && purpose != Purpose.CREATE) {
                return completedFuture(new Outcome(false, false, 0));
            }
            return row != null && needsNothing(row, purpose)
                    ? NO_PATCHES
                    : rewrite(call, key, purpose, false).thenApply(Result::outcome);
        });
    }

    /**
     * Brings the row up to date for a conditional write of the whole entity, and gives that write's guard. An older
     * release that gets in between may use other columns than the given guard tests, so this one fails then too.
     */
    CompletableFuture<Guard> prepare(Call call, ByteString key, Guard guard) {
        return call.readRow(key, entity.filters().formatOfEachRow())
                .thenCompose(row -> {
                    if (row == null) {
                        return completedFuture(formats.stillAbsent(key, null));
                    }
                    return needsNothing(row, Purpose.REPLACE)
                            ? completedFuture(formats.notOlder())
                            : rewrite(call, key, Purpose.REPLACE, false)
                                    .thenApply(result -> result.holds().get());
                })
                .thenApply(guard::and);
    }

    /**
     * Has an unconditional save also remove or move the columns that only the patches know. The save marks the row as
     * current, so no backfill would come back for them.
     */
    CompletableFuture<RowChange> finishWith(Call call, RowChange save) {
        return call.readEntity(save.key())
                .thenCompose(row -> row == null || formats.isKnownCurrent(row)
                        ? completedFuture(null)
                        : call.readRow(save.key(), FILTERS.pass()))
                .thenApply(row -> {
                    try {
                        PatchedRow patched = row == null || formats.isCurrent(row) ? null : formats.patch(row);
                        return patched == null ? save : save.finishing(patched);
                    } catch (RowFormatException unreadable) {
                        // Saving over such a row is how it is mended.
                        return save;
                    }
                });
    }

    private boolean needsNothing(StoredRow row, Purpose purpose) {
        int version = formats.versionOf(row);
        return version == layout.patches().current()
                || (purpose == Purpose.REPLACE && version > layout.patches().current());
    }

    private CompletableFuture<Result> rewrite(Call call, ByteString key, Purpose purpose, boolean dryRun) {
        return Contention.retry(call, layout, key, attempt -> tryRewrite(call, key, purpose, dryRun, attempt, false));
    }

    private CompletableFuture<Optional<Result>> tryRewrite(
            Call call, ByteString key, Purpose purpose, boolean dryRun, int attempt, boolean stated) {
        return call.readRow(key, FILTERS.pass()).thenCompose(row -> {
            if (row != null && needsNothing(row, purpose)) {
                return completedFuture(upToDate(true, false, attempt));
            }
            PatchedRow patched = row == null ? null : formats.patch(row);
            if (row == null || patched == null) {
                return purpose == Purpose.CREATE
                        ? claim(call, key, row).thenApply(done -> upToDate(done, false, attempt))
                        : completedFuture(Optional.of(
                                new Result(new Outcome(false, false, attempt), () -> formats.stillAbsent(key, row))));
            }
            // A faulty patch must not be made permanent.
            entity.reader().verify(patched);
            RowWrite write = patched.rewrite();
            Guard guard = patched.guard();
            if (dryRun) {
                return completedFuture(upToDate(true, true, attempt));
            } else if (guard.comparesAllValues() || formats.statesVersion(row)) {
                return Contention.writeIfUnchanged(call, row, FILTERS.pass(), guard, write)
                        .thenApply(done -> upToDate(done, true, attempt));
            }
            // This guard could miss a version that is overwritten in place. But every save replaces or removes the
            // format cell, so once the row has one, no save goes unnoticed.
            return (stated ? completedFuture(false) : call.mutateIf(guard, formats.stateFirstVersion(key)))
                    .thenCompose(done -> done
                            ? tryRewrite(call, key, purpose, false, attempt, true)
                            : completedFuture(upToDate(false, false, attempt)));
        });
    }

    private Optional<Result> upToDate(boolean won, boolean patched, int attempt) {
        if (!won) {
            entity.meters().conflict();
            return Optional.empty();
        }
        return Optional.of(new Result(new Outcome(true, patched, attempt), formats::notOlder));
    }

    /** Marks a row that holds nothing of the entity as current. */
    private CompletableFuture<Boolean> claim(Call call, ByteString key, @Nullable StoredRow foreign) {
        RowChange change = entity.writer().change(key);
        change.setFormat();
        return call.mutateIf(
                formats.stillAbsent(key, foreign).absent(entity.filters().witness()), change.toWrite(null));
    }
}
