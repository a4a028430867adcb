package io.github.bigtableorm.internal.operation;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.github.bigtableorm.internal.call.Call;
import io.github.bigtableorm.internal.call.Cursor;
import io.github.bigtableorm.internal.call.EntityBinding;
import io.github.bigtableorm.internal.call.Operation;
import io.github.bigtableorm.internal.call.StreamOperation;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.Slot;
import io.github.bigtableorm.internal.plan.Candidate;
import io.github.bigtableorm.internal.plan.Condition;
import io.github.bigtableorm.internal.plan.Projection;
import io.github.bigtableorm.internal.row.RowAddress;
import io.github.bigtableorm.internal.row.StoredRow;
import io.github.bigtableorm.internal.rpc.Futures;
import io.github.bigtableorm.internal.write.Write;
import io.github.bigtableorm.internal.write.Writes;
import io.github.bigtableorm.query.RowQuery;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Deletes by id, by entity and by query.
 *
 * @param <T> the entity
 */
public final class Deletes<T> {

    private final EntityBinding<T> entity;
    private final EntityModel<T> model;
    private final Writes<T> writes;

    Deletes(EntityBinding<T> entity) {
        this.entity = entity;
        this.model = entity.model();
        this.writes = entity.writes();
    }

    public Operation<Void> deleteById(Object id) {
        return entity.operation("deleteById", call -> delete(call, writes.deleteById(id, call.row(id))));
    }

    public Operation<Void> delete(T given) {
        return entity.operation("delete", call -> delete(call, writes.delete(call.table(), given)));
    }

    private CompletableFuture<Void> delete(Call call, Write write) {
        return WriteRun.run(call, entity, write).thenAccept(result -> {});
    }

    public Operation<Void> deleteAllById(Iterable<?> ids) {
        return entity.operation(
                "deleteAllById", call -> deleteAll(call, ids, id -> writes.deleteById(id, call.row(id))));
    }

    public Operation<Void> deleteAll(Iterable<? extends T> entities) {
        return entity.operation(
                "deleteAll", call -> deleteAll(call, entities, each -> writes.delete(call.table(), each)));
    }

    /** Works through them a part at a time, so that a lazy source of any length fits in memory. */
    private <I> CompletableFuture<Void> deleteAll(Call call, Iterable<? extends I> items, Function<I, Write> delete) {
        Iterator<? extends List<? extends I>> parts = Lookups.inParts(items);
        BulkTally tally = BulkTally.listingAll();
        return Futures.pipeline(parts, 1, part -> {
                    Map<RowAddress, Write> distinct = Maps.newLinkedHashMapWithExpectedSize(part.size());
                    for (I item : part) {
                        Write write = delete.apply(item);
                        distinct.put(write.row(), write);
                    }
                    return BulkWrite.send(call, entity, List.copyOf(distinct.values()), tally, (result, index) -> {})
                            .thenAccept(failed -> tally.add(call.table(), distinct.size(), failed));
                })
                .thenRun(tally::result);
    }

    /** Adds to a tally, and fails only if the source or the listener does. */
    public Operation<BulkTally> deleteStream(Iterator<?> ids, BulkTally tally) {
        return entity.operation(
                "deleteStream",
                call -> new WriteStream<Object>(
                                call, entity, ids, tally, id -> writes.deleteById(id, call.row(id)), id -> id)
                        .run()
                        .thenApply(done -> tally));
    }

    /** Gives the number deleted. */
    public Operation<Long> delete(RowQuery<T, ?> query) {
        return deleting(query, () -> Projection.KEYS).forEach(candidate -> {});
    }

    /** Gives what was deleted. */
    public <R> StreamOperation<R> deleteAndReturn(RowQuery<T, R> query) {
        return deleting(query, () -> entity.planner().projection(query.resultType()));
    }

    /** Deletes each batch of matches before it reads the next. */
    private <R> StreamOperation<R> deleting(RowQuery<T, ?> query, Supplier<Projection<R>> projections) {
        return new StreamOperation<>("deleteByQuery", entity, call -> {
            Projection<R> projection = projections.get();
            Condition condition = entity.planner().condition(query.criteria());
            Set<Slot> slots = Sets.union(
                    condition.slots(),
                    Objects.requireNonNullElseGet(
                            projection.slots(), () -> Set.copyOf(model.columns().slots())));
            Cursor<Candidate> matches = new MatchCursor<>(
                    call,
                    entity,
                    entity.planner().plan(query, new Projection<>(projection.slots(), Function.identity())));
            return matches.mapBatches(batch -> {
                List<R> found = batch.stream().map(projection.mapper()).toList();
                SortedMap<Integer, R> deleted = new TreeMap<>();
                List<Write> deletes = batch.stream()
                        .map(match -> deleteMatch(match, condition, slots))
                        .toList();
                return BulkWrite.run(call, entity, deletes, (result, index) -> {
                            StoredRow changed = condition.slots().isEmpty() ? null : result.seen();
                            if (result.applied()) {
                                deleted.put(
                                        index,
                                        changed == null
                                                ? found.get(index)
                                                : projection
                                                        .mapper()
                                                        .apply(new Candidate(
                                                                batch.get(index).id(), changed)));
                            }
                        })
                        .thenApply(done -> List.copyOf(deleted.values()));
            });
        });
    }

    /** A match that depended on columns is deleted only if it still matches then. */
    private Write deleteMatch(Candidate match, Condition condition, Set<Slot> slots) {
        StoredRow row = match.row();
        if (condition.slots().isEmpty()) {
            return writes.deleteById(match.id(), row.address());
        }
        entity.knownCells().saw(row.address(), row.cells().stream());
        return writes.deleteMatch(
                match.id(),
                row,
                now -> condition.test().test(new Candidate(match.id(), now)),
                condition.slots(),
                slots);
    }
}
