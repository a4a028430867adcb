package io.github.bigtableorm.engine.operation;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multimap;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.convert.EncodedEntity;
import io.github.bigtableorm.convert.RowChange;
import io.github.bigtableorm.convert.Snapshot;
import io.github.bigtableorm.engine.Call;
import io.github.bigtableorm.engine.EntityBinding;
import io.github.bigtableorm.engine.Futures;
import io.github.bigtableorm.engine.Operation;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.mapping.Slot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.dao.OptimisticLockingFailureException;

/**
 * Writes of whole entities.
 *
 * @param <T> the entity
 */
public final class Saves<T> {

    private final EntityBinding<T> entity;
    private final EntityLayout<T> layout;
    private final RowWriter<T> writer;
    private final Lookups<T> lookups;

    Saves(EntityBinding<T> entity, RowWriter<T> writer, Lookups<T> lookups) {
        this.entity = entity;
        this.layout = entity.layout();
        this.writer = writer;
        this.lookups = lookups;
    }

    public <S extends T> Operation<S> save(S given) {
        return entity.operation("save", call -> save(call, entity.writer().encode(given)));
    }

    private <S extends T> CompletableFuture<S> save(Call call, EncodedEntity<S> encoded) {
        return writer.send(call, pending(encoded)).thenApply(done -> saved(encoded));
    }

    private PendingWrite pending(EncodedEntity<?> encoded) {
        return layout.columns().lock() == null
                ? writer.save(encoded.id(), encoded.change())
                : writer.locked(encoded.id(), encoded.change(), encoded.loadedVersion());
    }

    private <S extends T> S saved(EncodedEntity<S> encoded) {
        return layout.access().with(encoded.entity(), encoded.outcome());
    }

    public <S extends T> Operation<S> insert(S given) {
        return entity.operation("insert", call -> {
            EncodedEntity<S> encoded = entity.writer().encode(given);
            return writer.send(call, writer.insert(encoded.id(), encoded.change()))
                    .thenApply(done -> saved(encoded));
        });
    }

    /**
     * Gives one result for each entity. Of several with one id, the last is saved, with the column versions of the
     * others, and stands for them all.
     */
    public <S extends T> Operation<List<S>> saveAll(Iterable<S> entities) {
        return entity.operation("saveAll", call -> {
            Map<ByteString, S> locked = new HashMap<>();
            return writeAll(
                    call,
                    Iterables.transform(entities, each -> {
                        EncodedEntity<S> encoded = entity.writer().encodeOneOfMany(each);
                        if (layout.columns().lock() != null) {
                            refuseRival(encoded.change().key(), each, locked);
                        }
                        return encoded;
                    }),
                    this::pending);
        });
    }

    /**
     * A snapshot that is known to be fit for writing.
     *
     * @param encoded what it writes to an empty row
     * @param <T> the entity
     */
    public record Restorable<T>(Snapshot<T> snapshot, EncodedEntity<T> encoded) {}

    /** Puts exported entities back as they were, whatever is stored now. Doing so twice changes nothing. */
    public Operation<List<T>> restoreAll(List<Restorable<T>> entities) {
        return entity.operation("import", call -> {
            Map<ByteString, List<Snapshot<T>>> snapshots = new HashMap<>();
            Map<ByteString, EncodedEntity<T>> encoded = new LinkedHashMap<>();
            for (Restorable<T> each : entities) {
                ByteString key = each.encoded.change().key();
                snapshots.computeIfAbsent(key, first -> new ArrayList<>(1)).add(each.snapshot);
                encoded.put(key, each.encoded);
            }
            Set<ByteString> toRead = new HashSet<>();
            snapshots.forEach((key, ofRow) -> {
                if (ofRow.size() > 1) {
                    encoded.put(key, entity.writer().restore(ofRow, null));
                }
                if (entity.writer().restoreNeedsRow(ofRow.get(ofRow.size() - 1))) {
                    toRead.add(key);
                }
            });
            return lookups.forEachRow(
                            call,
                            toRead,
                            row -> encoded.put(
                                    row.key(),
                                    entity.writer()
                                            .restore(
                                                    requireNonNull(snapshots.get(row.key())),
                                                    entity.reader().visible(row))))
                    .thenCompose(
                            read -> writeAll(call, encoded.values(), each -> writer.save(each.id(), each.change())));
        });
    }

    /** Everything is encoded before anything is sent, so one bad entity refuses them all. */
    private <S extends T> CompletableFuture<List<S>> writeAll(
            Call call, Iterable<EncodedEntity<S>> entities, Function<EncodedEntity<S>, PendingWrite> prepare) {
        Map<ByteString, Integer> positions = new HashMap<>();
        List<Integer> given = new ArrayList<>();
        Multimap<Integer, RowChange> overtaken = ArrayListMultimap.create();
        List<EncodedEntity<S>> winners = new ArrayList<>();
        for (EncodedEntity<S> encoded : entities) {
            int position = positions.computeIfAbsent(encoded.change().key(), key -> winners.size());
            given.add(position);
            if (position == winners.size()) {
                winners.add(encoded);
            } else {
                EncodedEntity<S> earlier = winners.set(position, encoded);
                overtaken.put(position, earlier.change());
            }
        }
        overtaken
                .asMap()
                .forEach((position, changes) -> winners.get(position).change().keepVersionsOf(changes));
        return BulkWrite.send(call, writer, winners.stream().map(prepare).toList())
                .thenApply(failures -> {
                    // Mutable entities that were written learn their new version even if others failed.
                    List<S> saved = IntStream.range(0, winners.size())
                            .mapToObj(i ->
                                    failures.containsKey(i) ? winners.get(i).entity() : saved(winners.get(i)))
                            .toList();
                    if (!failures.isEmpty()) {
                        throw BulkWrite.failure(layout.table(), winners.size(), failures.values());
                    }
                    return given.stream().map(saved::get).collect(Collectors.toCollection(ArrayList::new));
                });
    }

    private <S extends T> void refuseRival(ByteString key, S given, Map<ByteString, S> earlier) {
        S other = earlier.put(key, given);
        if (other != null && !other.equals(given)) {
            throw new OptimisticLockingFailureException(
                    "saveAll was given two copies of the %s in %s, and under its @Version one would overwrite the other. Nothing was saved. Make both changes to one copy."
                            .formatted(layout.name(), layout.describe(key)));
        }
    }

    /** Reads, changes and saves under the {@code @Version}, starting again after a conflict. Empty if it is absent. */
    public Operation<Optional<T>> modify(Object id, UnaryOperator<T> change) {
        return entity.operation("modify", call -> {
            if (layout.columns().lock() == null) {
                throw new InvalidDataAccessApiUsageException(
                        "modify cannot notice another writer, as %s has no @Version. Add one, or use update with a condition."
                                .formatted(layout.name()));
            }
            ByteString key = layout.rowKey(id);
            Function<T, EncodedEntity<T>> changeAndEncode =
                    entity.writer().encoderForCaller().compose(change);
            return Contention.retry(
                    call,
                    layout,
                    key,
                    attempt -> lookups.find(call, id)
                            .thenCompose(found -> found.isEmpty()
                                    ? completedFuture(Optional.of(found))
                                    : tryChange(call, key, found.get(), changeAndEncode)));
        });
    }

    private CompletableFuture<Optional<Optional<T>>> tryChange(
            Call call, ByteString key, T loaded, Function<T, EncodedEntity<T>> changeAndEncode) {
        List<@Nullable Object> counts = counts(loaded);
        EncodedEntity<T> encoded = changeAndEncode.apply(loaded);
        if (!encoded.change().key().equals(key) || !counts(encoded.entity()).equals(counts)) {
            throw new InvalidDataAccessApiUsageException(
                    "The function given to modify changed the id, the @Version or a @Counter of the %s. Keep them as they were; counters change by increment."
                            .formatted(layout.name()));
        }
        return save(call, encoded).handle((saved, error) -> {
            if (error == null) {
                return Optional.of(Optional.of(saved));
            } else if (Futures.unwrap(error) instanceof OptimisticLockingFailureException) {
                return Optional.empty();
            }
            throw new CompletionException(Futures.unwrap(error));
        });
    }

    private List<@Nullable Object> counts(T instance) {
        return layout.columns().slots().stream()
                .filter(slot -> slot.kind() == Slot.Kind.LOCK || slot.kind().counts())
                .<@Nullable Object>map(slot -> layout.access().get(instance, slot.index()))
                .toList();
    }
}
