package io.github.bigtableorm.engine.operation;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.convert.Guard;
import io.github.bigtableorm.convert.RowChange;
import io.github.bigtableorm.convert.RowWrite;
import io.github.bigtableorm.engine.Call;
import io.github.bigtableorm.engine.EntityBinding;
import io.github.bigtableorm.engine.Futures;
import io.github.bigtableorm.engine.operation.PendingWrite.OldRow;
import io.github.bigtableorm.key.ByteRange;
import io.github.bigtableorm.key.ValueOrder;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.mapping.Slot;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.dao.OptimisticLockingFailureException;

/**
 * Prepares and sends the write of one whole entity, with the steps that some entities need before it.
 *
 * @param <T> the entity
 */
final class RowWriter<T> {

    private static final ByteString JSON_NULL = ByteString.copyFromUtf8("null");

    private final EntityBinding<T> entity;
    private final EntityLayout<T> layout;
    private final Migrations<T> migrations;
    private final boolean saveRewritesAll;

    RowWriter(EntityBinding<T> entity, Migrations<T> migrations) {
        this.entity = entity;
        this.layout = entity.layout();
        this.migrations = migrations;
        this.saveRewritesAll = layout.columns().slots().stream().allMatch(Slot::isRewrittenBySave);
    }

    /** A save marks the row as current, so whatever it does not write itself must have been migrated. */
    PendingWrite save(Object id, RowChange change) {
        OldRow oldRow = !saveRewritesAll || layout.sharesRows()
                ? OldRow.MIGRATE
                : entity.formats().reachBeyondEntity(change.key()) ? OldRow.FINISH : OldRow.OVERWRITE;
        return pending(id, change, null, () -> conflict(change.key(), null), oldRow);
    }

    PendingWrite delete(Object id, ByteString key) {
        return pending(
                id,
                entity.writer().removal(key),
                null,
                () -> conflict(key, null),
                layout.sharesRows() ? OldRow.MIGRATE : OldRow.OVERWRITE);
    }

    PendingWrite insert(Object id, RowChange change) {
        return pending(
                id,
                change,
                entity.formats().notNewer(new Guard().absent(entity.filters().witness())),
                () -> new DuplicateKeyException("A %s already exists in %s. %s."
                        .formatted(
                                layout.name(),
                                layout.describe(change.key()),
                                layout.columns().lock() == null
                                        ? "Use save to replace it"
                                        : "Load it and save it to change it")),
                OldRow.MIGRATE);
    }

    /** The write on condition that the stored {@code @Version} is the given one. */
    PendingWrite locked(Object id, RowChange change, @Nullable Number version) {
        return pending(
                id,
                change,
                requireVersion(new Guard(), version),
                () -> conflict(change.key(), version),
                OldRow.MIGRATE);
    }

    private PendingWrite pending(
            Object id, RowChange change, @Nullable Guard guard, Supplier<DataAccessException> refusal, OldRow oldRow) {
        return new PendingWrite(
                id,
                change,
                change.toWrite(null),
                guard,
                refusal,
                layout.patches().isEmpty() ? OldRow.OVERWRITE : oldRow);
    }

    /** Null, or 0 in a primitive, expects a row whose version reads as that: a new one, or one from before locking. */
    Guard requireVersion(Guard guard, @Nullable Number version) {
        Slot lock = requireNonNull(layout.columns().lock());
        boolean primitive = lock.propertyType().isPrimitive();
        if (version != null && !(primitive && version.longValue() == 0)) {
            return guard.present(entity.filters()
                    .newestIs(lock, lock.codec().encode(ValueOrder.coerce(version, lock.valueClass(), "The version"))));
        }
        List<ByteRange> versions = ByteRange.intersect(ByteRange.except(ByteString.EMPTY), ByteRange.except(JSON_NULL));
        if (primitive) {
            versions = ByteRange.intersect(
                    versions,
                    ByteRange.except(lock.codec().encode(ValueOrder.coerce(0, lock.valueClass(), "The version"))));
        }
        return entity.formats().notNewer(guard.absent(entity.filters().newestIn(lock, versions)));
    }

    OptimisticLockingFailureException conflict(ByteString key, @Nullable Number version) {
        if (version == null || version.longValue() == 0) {
            return new OptimisticLockingFailureException(
                    "This %s has no version, but one is already stored in %s. Load that one and change it."
                            .formatted(layout.name(), layout.describe(key)));
        }
        return new OptimisticLockingFailureException(
                "The %s in %s is not at version %s: it has been changed or deleted, or was never stored. Load it again and reapply the change."
                        .formatted(layout.name(), layout.describe(key), version));
    }

    CompletableFuture<Void> send(Call call, PendingWrite pending) {
        if (pending.isBlind()) {
            return call.mutate(pending.write());
        }
        ByteString key = pending.write().key();
        Guard guard = pending.guard();
        boolean migrateFirst = pending.oldRow() == OldRow.MIGRATE;
        if (pending.oldRow() == OldRow.FINISH) {
            return migrations
                    .finishWith(call, pending.change())
                    .thenCompose(change -> complete(call, change))
                    .thenCompose(call::mutate);
        } else if (guard == null) {
            CompletableFuture<?> migrated =
                    migrateFirst ? migrations.bringUpToDate(call, key, Migrations.Purpose.REPLACE) : Futures.DONE;
            return migrated.thenCompose(done -> complete(call, pending)).thenCompose(call::mutate);
        }
        return (migrateFirst ? migrations.prepare(call, key, guard) : completedFuture(guard))
                .thenCompose(prepared -> complete(call, pending).thenCompose(write -> call.mutateIf(prepared, write)))
                .thenAccept(applied -> {
                    if (!applied) {
                        entity.meters().conflict();
                        throw pending.refusal().get();
                    }
                });
    }

    private CompletableFuture<RowWrite> complete(Call call, PendingWrite pending) {
        return pending.change().replacedMaps().isEmpty()
                ? completedFuture(pending.write())
                : complete(call, pending.change());
    }

    /** Bigtable cannot delete by qualifier prefix, so a replaced map's stale entries are read and then named. */
    CompletableFuture<RowWrite> complete(Call call, RowChange change) {
        return change.replacedMaps().isEmpty()
                ? completedFuture(change.toWrite(null))
                : call.readRow(change.key(), entity.filters().qualifiers(change.replacedMaps()))
                        .thenApply(change::toWrite);
    }
}
