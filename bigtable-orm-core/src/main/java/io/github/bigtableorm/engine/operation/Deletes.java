package io.github.bigtableorm.engine.operation;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.engine.Call;
import io.github.bigtableorm.engine.Cursor;
import io.github.bigtableorm.engine.EntityBinding;
import io.github.bigtableorm.engine.Futures;
import io.github.bigtableorm.engine.Operation;
import io.github.bigtableorm.engine.StreamOperation;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.mapping.Slot;
import io.github.bigtableorm.query.Candidate;
import io.github.bigtableorm.query.Projection;
import io.github.bigtableorm.query.RowQuery;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.util.Assert;

/**
 * Deletes by id, by entity and by query.
 *
 * @param <T> the entity
 */
public final class Deletes<T> {

    private final EntityBinding<T> entity;
    private final EntityLayout<T> layout;
    private final RowWriter<T> writer;

    Deletes(EntityBinding<T> entity, RowWriter<T> writer) {
        this.entity = entity;
        this.layout = entity.layout();
        this.writer = writer;
    }

    public Operation<Void> deleteById(Object id) {
        return entity.operation("deleteById", call -> writer.send(call, byId(id)));
    }

    public Operation<Void> delete(T given) {
        return entity.operation("delete", call -> writer.send(call, byEntity(given)));
    }

    public Operation<Void> deleteAllById(Iterable<?> ids) {
        return entity.operation("deleteAllById", call -> deleteAll(call, Iterables.transform(ids, this::byId)));
    }

    public Operation<Void> deleteAll(Iterable<? extends T> entities) {
        return entity.operation("deleteAll", call -> deleteAll(call, Iterables.transform(entities, this::byEntity)));
    }

    private PendingWrite byId(Object id) {
        return writer.delete(id, layout.rowKey(id));
    }

    private PendingWrite byEntity(T given) {
        Assert.notNull(given, "The entity must not be null");
        Object id = layout.idOf(given);
        Slot lock = layout.columns().lock();
        return lock == null
                ? byId(id)
                : writer.locked(id, entity.writer().removal(layout.rowKey(id)), (Number)
                        layout.access().get(given, lock.index()));
    }

    private CompletableFuture<Void> deleteAll(Call call, Iterable<PendingWrite> deletes) {
        Map<ByteString, PendingWrite> distinct = new LinkedHashMap<>();
        deletes.forEach(delete -> distinct.put(delete.write().key(), delete));
        return BulkWrite.send(call, writer, List.copyOf(distinct.values())).thenAccept(failures -> {
            if (!failures.isEmpty()) {
                throw BulkWrite.failure(layout.table(), distinct.size(), failures.values());
            }
        });
    }

    /** Gives the number deleted. */
    public Operation<Long> delete(RowQuery<T, ?> query) {
        return deleting(query, () -> Projection.KEYS).forEach(candidate -> {});
    }

    /** Gives what was deleted. */
    public <R> StreamOperation<R> deleteAndReturn(RowQuery<T, R> query) {
        return deleting(query, () -> entity.planner().projection(query.resultType()));
    }

    /**
     * Deletes each batch of matches before it reads the next. If the match depended on columns and the entity has a
     * {@code @Version}, a row that changed in between is left alone.
     */
    private <R> StreamOperation<R> deleting(RowQuery<T, ?> query, Supplier<Projection<R>> projections) {
        return new StreamOperation<>("deleteByQuery", entity, call -> {
            Projection<R> projection = projections.get();
            Slot lock = entity.planner().condition(query.criteria()).slots().isEmpty()
                    ? null
                    : layout.columns().lock();
            Set<Slot> slots = projection.slots() == null || lock == null
                    ? projection.slots()
                    : Sets.union(projection.slots(), Set.of(lock));
            Cursor<Candidate> matches = new MatchCursor<>(
                    call, entity, entity.planner().plan(query, new Projection<>(slots, Function.identity())));
            return () -> {
                List<R> deleted = new ArrayList<>();
                return Futures.repeat(() -> matches.next().thenCompose(batch -> {
                            List<R> results =
                                    batch.stream().map(projection.mapper()).toList();
                            return deleteMatches(call, batch, lock).thenApply(kept -> {
                                IntStream.range(0, batch.size())
                                        .filter(i -> !kept.contains(i))
                                        .forEach(i -> deleted.add(results.get(i)));
                                return deleted.isEmpty() && !batch.isEmpty();
                            });
                        }))
                        .thenApply(done -> deleted);
            };
        });
    }

    /** Gives the positions of the rows that had changed. */
    private CompletableFuture<Set<Integer>> deleteMatches(Call call, List<Candidate> matches, @Nullable Slot lock) {
        List<PendingWrite> deletes = matches.stream()
                .map(match -> lock == null
                        ? writer.delete(match.id(), match.row().key())
                        : writer.locked(
                                match.id(), entity.writer().removal(match.row().key()), (Number)
                                        entity.reader().property(lock, match.row())))
                .toList();
        return BulkWrite.send(call, writer, deletes).thenApply(failures -> {
            if (!failures.values().stream()
                    .allMatch(failure -> failure.cause() instanceof OptimisticLockingFailureException)) {
                throw BulkWrite.failure(layout.table(), deletes.size(), failures.values());
            }
            return failures.keySet();
        });
    }
}
