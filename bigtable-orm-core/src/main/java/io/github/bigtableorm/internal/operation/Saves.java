package io.github.bigtableorm.internal.operation;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimap;
import io.github.bigtableorm.internal.call.Call;
import io.github.bigtableorm.internal.call.EntityBinding;
import io.github.bigtableorm.internal.call.Operation;
import io.github.bigtableorm.internal.column.Snapshot;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.Slot;
import io.github.bigtableorm.internal.row.RowAddress;
import io.github.bigtableorm.internal.row.RowEdit;
import io.github.bigtableorm.internal.rpc.Futures;
import io.github.bigtableorm.internal.write.EncodedEntity;
import io.github.bigtableorm.internal.write.EntityWriter;
import io.github.bigtableorm.internal.write.Write;
import io.github.bigtableorm.internal.write.Writes;
import io.github.bigtableorm.query.Update;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.util.Assert;

/**
 * Writes of entities, whole and in part.
 *
 * @param <T> the entity
 */
public final class Saves<T> {

    private final EntityBinding<T> entity;
    private final EntityModel<T> model;
    private final EntityWriter<T> writer;
    private final Writes<T> writes;
    private final Lookups<T> lookups;

    Saves(EntityBinding<T> entity, Lookups<T> lookups) {
        this.entity = entity;
        this.model = entity.model();
        this.writer = entity.writer();
        this.writes = entity.writes();
        this.lookups = lookups;
    }

    public <S extends T> Operation<S> save(S given) {
        return entity.operation("save", call -> write(call, writer.encode(call.table(), given), writes::save));
    }

    public <S extends T> Operation<S> insert(S given) {
        return entity.operation("insert", call -> write(call, writer.encode(call.table(), given), writes::insert));
    }

    private <S extends T> CompletableFuture<S> write(
            Call call, EncodedEntity<S> encoded, Function<EncodedEntity<S>, Write> how) {
        return WriteRun.run(call, entity, how.apply(encoded))
                .thenApply(result -> model.access().with(encoded.entity(), result.outcome()));
    }

    /** Gives false if the entity is absent or does not meet the condition. */
    public Operation<Boolean> update(Object id, Update<T> update) {
        return entity.operation("update", call -> {
            Write write = entity.updateWrites()
                    .of(call.table(), id, update, entity.planner().condition(update.condition()));
            return WriteRun.run(call, entity, write).thenApply(WriteResult::applied);
        });
    }

    /**
     * Gives one result for each entity. Of several with one id, the last is saved, with the column versions of the
     * others, and stands for them all. Everything is encoded before anything is sent, so one bad entity refuses them all.
     */
    public <S extends T> Operation<List<S>> saveAll(Iterable<S> entities) {
        return entity.operation("saveAll", call -> {
            Assert.notNull(entities, "The entities must not be null");
            Map<RowAddress, S> locked = new HashMap<>();
            Map<RowAddress, Integer> positions =
                    Maps.newHashMapWithExpectedSize(entities instanceof Collection<S> all ? all.size() : 0);
            List<Integer> given = new ArrayList<>();
            Multimap<Integer, RowEdit> overtaken = ArrayListMultimap.create();
            List<EncodedEntity<S>> winners = new ArrayList<>();
            for (S each : entities) {
                EncodedEntity<S> encoded = writer.encode(call.table(), each);
                encoded.edit().pack();
                if (model.columns().lock() != null) {
                    refuseRival(encoded.edit().row(), each, locked);
                }
                int position = positions.computeIfAbsent(encoded.edit().row(), row -> winners.size());
                given.add(position);
                if (position == winners.size()) {
                    winners.add(encoded);
                } else {
                    overtaken.put(position, winners.set(position, encoded).edit());
                }
            }
            overtaken
                    .asMap()
                    .forEach((position, edits) -> winners.get(position).edit().keepVersionsOf(edits));
            List<S> saved = new ArrayList<>(winners.size());
            List<Write> saves = new ArrayList<>(winners.size());
            for (EncodedEntity<S> winner : winners) {
                saved.add(winner.entity());
                saves.add(writes.save(winner));
            }
            // Mutable entities that were written learn their new version even if others fail.
            return BulkWrite.run(
                            call,
                            entity,
                            saves,
                            (result, index) ->
                                    saved.set(index, model.access().with(saved.get(index), result.outcome())))
                    .thenApply(done -> given.stream().map(saved::get).collect(Collectors.toCollection(ArrayList::new)));
        });
    }

    /** Adds to a tally, and fails only if the source or the listener does. */
    public Operation<BulkTally> saveStream(Iterator<? extends T> entities, BulkTally tally) {
        return entity.operation("saveStream", call -> {
            Function<T, Write> save = writer.encoderForCaller(call.table()).andThen(encoded -> {
                encoded.edit().pack();
                return writes.save(encoded);
            });
            return new WriteStream<T>(call, entity, entities, tally, save, this::nameOf)
                    .run()
                    .thenApply(done -> tally);
        });
    }

    private Object nameOf(T refused) {
        try {
            return model.idOf(refused);
        } catch (RuntimeException noId) {
            return "a " + model.name() + " with no valid id";
        }
    }

    private <S extends T> void refuseRival(RowAddress row, S given, Map<RowAddress, S> earlier) {
        S other = earlier.put(row, given);
        if (other != null && !other.equals(given)) {
            throw new OptimisticLockingFailureException(
                    "saveAll was given two copies of the %s in %s, and under its @Version one would overwrite the other. Nothing was saved. Make both changes to one copy."
                            .formatted(model.name(), row));
        }
    }

    /**
     * A snapshot that is known to be fit for writing.
     *
     * @param encoded what it writes, if no other snapshot is for the same row
     * @param <T> the entity
     */
    public record Restorable<T>(Snapshot<T> snapshot, EncodedEntity<T> encoded) {}

    /** Puts exported entities back as they were, whatever is stored now. Doing so twice changes nothing. */
    public Operation<Void> restoreAll(List<Restorable<T>> entities) {
        return entity.operation("import", call -> {
            Map<RowAddress, List<Restorable<T>>> byRow = new LinkedHashMap<>();
            entities.forEach(each -> byRow.computeIfAbsent(each.encoded.edit().row(), first -> new ArrayList<>(1))
                    .add(each));
            List<Write> all = new ArrayList<>();
            byRow.forEach((row, ofRow) -> all.add(writes.overwrite(
                    ofRow.size() == 1
                            ? ofRow.get(0).encoded
                            : writer.restore(row.table(), Lists.transform(ofRow, Restorable::snapshot)))));
            return BulkWrite.run(call, entity, all, (result, index) -> {});
        });
    }

    /** Reads, changes and saves under the {@code @Version}, starting again after a conflict. Empty if it is absent. */
    public Operation<Optional<T>> modify(Object id, UnaryOperator<T> change) {
        return entity.operation("modify", call -> {
            if (model.columns().lock() == null) {
                throw new InvalidDataAccessApiUsageException(
                        "modify cannot notice another writer, as %s has no @Version. Add one, or use update with a condition."
                                .formatted(model.name()));
            }
            return modify(call, id, writer.encoderForCaller(call.table()).compose(change), 0);
        });
    }

    private CompletableFuture<Optional<T>> modify(
            Call call, Object id, Function<T, EncodedEntity<T>> changeAndEncode, int attempt) {
        RowAddress row = call.row(id);
        return lookups.find(call, id).thenCompose(found -> {
            if (found.isEmpty()) {
                return completedFuture(found);
            }
            List<@Nullable Object> counts = counts(found.get());
            EncodedEntity<T> encoded = changeAndEncode.apply(found.get());
            if (!encoded.edit().row().equals(row) || !counts(encoded.entity()).equals(counts)) {
                throw new InvalidDataAccessApiUsageException(
                        "The function given to modify changed the id, the @Version or a @Counter of the %s. Keep them as they were; counters change by increment."
                                .formatted(model.name()));
            }
            return write(call, encoded, writes::save)
                    .thenApply(Optional::of)
                    .exceptionallyCompose(error -> Futures.unwrap(error) instanceof OptimisticLockingFailureException
                            ? Contention.pause(call, row, attempt)
                                    .thenCompose(paused -> modify(call, id, changeAndEncode, attempt + 1))
                            : failedFuture(error));
        });
    }

    private List<@Nullable Object> counts(T instance) {
        return model.columns().slots().stream()
                .filter(slot -> slot.kind() == Slot.Kind.LOCK || slot.kind().counts())
                .<@Nullable Object>map(slot -> model.access().get(instance, slot.index()))
                .toList();
    }
}
