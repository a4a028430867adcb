package io.github.bigtableorm.engine.operation;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.convert.Cell;
import io.github.bigtableorm.convert.EntityWriter;
import io.github.bigtableorm.convert.Guard;
import io.github.bigtableorm.convert.ReadFilters;
import io.github.bigtableorm.convert.RowChange;
import io.github.bigtableorm.convert.StoredRow;
import io.github.bigtableorm.engine.Call;
import io.github.bigtableorm.engine.EntityBinding;
import io.github.bigtableorm.engine.Operation;
import io.github.bigtableorm.key.ByteRange;
import io.github.bigtableorm.key.ValueOrder;
import io.github.bigtableorm.mapping.ColumnId;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.mapping.Slot;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.query.Candidate;
import io.github.bigtableorm.query.Condition;
import io.github.bigtableorm.query.Update;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.InvalidDataAccessApiUsageException;

/**
 * Partial updates. One is first tried as a single request, under a guard that is enough for it to be right. Where no
 * such guard exists, or it does not hold, the columns that matter are read, and the write is guarded by what was seen.
 *
 * @param <T> the entity
 */
public final class Updates<T> {

    private final EntityBinding<T> entity;
    private final EntityLayout<T> layout;
    private final ReadFilters filters;
    private final RowWriter<T> writer;
    private final Migrations<T> migrations;
    private final @Nullable Slot lock;

    Updates(EntityBinding<T> entity, RowWriter<T> writer, Migrations<T> migrations) {
        this.entity = entity;
        this.layout = entity.layout();
        this.filters = entity.filters();
        this.writer = writer;
        this.migrations = migrations;
        this.lock = layout.columns().lock();
    }

    /** Gives false if the entity is absent or does not meet the condition. */
    public Operation<Boolean> update(Object id, Update<T> update) {
        return entity.operation("update", call -> new Run(call, id, update).start());
    }

    private final class Run {

        private final Call call;
        private final Object id;
        private final ByteString key;
        private final Update<T> update;
        private final Condition condition;
        private final RowChange change;
        private final boolean blind;

        /** Passes a cell that the update leaves standing. Null if the update stores a cell itself. */
        private final @Nullable Filter survivor;

        Run(Call call, Object id, Update<T> update) {
            this.call = call;
            this.key = layout.rowKey(id);
            this.id = layout.key().normalize(id);
            this.update = update;
            this.condition = entity.planner().condition(update.condition());
            this.change = entity.writer().change(key);
            require(!update.changes().isEmpty(), "changes nothing. Set or remove a property");
            require(
                    update.expectedVersion() == null || lock != null,
                    "expects a version, but there is no @Version. Add one, or use when()");
            require(
                    !update.creates() || update.condition().conjuncts().isEmpty(),
                    "both creates and has a condition. Keep one");
            Set<Slot> removed = new HashSet<>();
            Set<ColumnId> removedEntries = new HashSet<>();
            effective(update.changes()).forEach(each -> apply(each, removed, removedEntries));
            this.survivor = change.storesCell() || lock != null ? null : filters.survivor(removed, removedEntries);
            if (survivor == null && !change.storesCell() && lock == null) {
                // Too many columns to name in a guard.
                change.storeMarker();
            }
            this.blind = update.creates()
                    && change.storesCell()
                    && lock == null
                    && layout.patches().isEmpty();
            // Any other update is guarded by the format version. Writing it shows a backfill that the row has changed.
            if (!blind) {
                change.setFormat();
            }
        }

        /** Without those that a later one undoes. A List of versions is only ever appended to. */
        private List<Update.Change> effective(List<Update.Change> changes) {
            Set<Update.Change> later = new HashSet<>();
            List<Update.Change> kept = new ArrayList<>();
            for (Update.Change each : Lists.reverse(changes)) {
                if (layout.slot(each.property()).kind() == Slot.Kind.HISTORY
                        || (!later.contains(new Update.Change(each.property(), null, null))
                                && later.add(new Update.Change(each.property(), each.entryKey(), null)))) {
                    kept.add(each);
                }
            }
            return Lists.reverse(kept);
        }

        private void apply(Update.Change each, Set<Slot> removed, Set<ColumnId> removedEntries) {
            Slot slot = layout.slot(each.property());
            require(
                    slot.kind() != Slot.Kind.LOCK && slot.writable(),
                    "sets '" + slot.name() + "', which is not yours to set. Leave it out");
            Object value = each.value();
            require(
                    value != null || slot.kind() != Slot.Kind.HISTORY,
                    "removes '" + slot.name() + "', whose versions can only be added to. Use deleteVersions");
            if (each.entryKey() == null) {
                change.set(slot, value == null ? null : typed(slot, value));
                removed.add(slot);
            } else if (value != null) {
                change.put(slot, each.entryKey(), coerce(slot, value));
            } else {
                removedEntries.add(change.removeEntry(slot, each.entryKey()));
            }
        }

        /** A property named by a string takes any Object, and a value of another type would not read back. */
        private Object typed(Slot slot, Object value) {
            return switch (slot.kind()) {
                case VERSIONED -> version(slot, value);
                case HISTORY ->
                    (value instanceof List<?> list ? list : List.of(value))
                            .stream().map(each -> version(slot, each)).toList();
                case DYNAMIC ->
                    Maps.transformValues(
                            (Map<?, ?>) ValueOrder.coerce(value, Map.class, subject(slot)),
                            each -> coerce(slot, requireNonNull(each, "The value of an entry must not be null")));
                default ->
                    value instanceof Optional<?> optional
                            ? optional.map(each -> coerce(slot, each))
                            : coerce(slot, value);
            };
        }

        private Versioned<?> version(Slot slot, Object value) {
            if (!(value instanceof Versioned<?> version)) {
                return Versioned.of(coerce(slot, value));
            }
            Object inner = version.value();
            require(
                    inner == null || slot.valueClass().isInstance(inner),
                    "gives '" + slot.name() + "' a version of another type. Use "
                            + slot.valueClass().getSimpleName());
            return version;
        }

        private Object coerce(Slot slot, Object value) {
            return ValueOrder.coerce(value, slot.valueClass(), subject(slot));
        }

        private String subject(Slot slot) {
            return "Property '" + slot.name() + "'";
        }

        private void require(boolean holds, String problem) {
            if (!holds) {
                throw new InvalidDataAccessApiUsageException("This update of a " + layout.name() + " " + problem + ".");
            }
        }

        CompletableFuture<Boolean> start() {
            if (blind) {
                return writer.complete(call, change).thenCompose(call::mutate).thenApply(done -> true);
            }
            Guard guard = sufficientGuard();
            CompletableFuture<Boolean> direct = guard == null
                    ? completedFuture(false)
                    : writer.complete(call, versioned(update.expectedVersion()))
                            .thenCompose(write -> call.mutateIf(guard, write));
            return direct.thenCompose(applied ->
                    applied ? completedFuture(true) : Contention.retry(call, layout, key, attempt -> readAndWrite()));
        }

        /** Equal bytes are equal values, though not the other way round. Null if the server cannot test it. */
        private @Nullable Guard sufficientGuard() {
            if (!condition.onlyEqualities() || (lock != null && update.expectedVersion() == null)) {
                return null;
            }
            Guard guard = entity.formats()
                    .requireCurrent(new Guard().present(survivor != null ? survivor : filters.witness()));
            for (Map.Entry<Slot, Object> equality : condition.equalities().entrySet()) {
                ByteString bytes = filters.comparable(equality.getKey(), equality.getValue());
                if (bytes == null) {
                    return null;
                }
                guard.present(filters.newestIs(equality.getKey(), bytes));
            }
            if (lock != null) {
                writer.requireVersion(guard, update.expectedVersion());
            }
            return guard.fits() ? guard : null;
        }

        private RowChange versioned(@Nullable Number storedVersion) {
            RowChange attempt = change.copy();
            if (lock != null) {
                attempt.set(lock, EntityWriter.nextVersion(lock, storedVersion));
            }
            return attempt;
        }

        private CompletableFuture<Optional<Boolean>> readAndWrite() {
            Filter filter = filters.onlyIfCurrent(
                    lock == null ? condition.slots() : Sets.union(condition.slots(), Set.of(lock)));
            return migrations
                    .bringUpToDate(call, key, update.creates() ? Migrations.Purpose.CREATE : Migrations.Purpose.CHANGE)
                    .thenCompose(migration -> migration.present() ? call.readRow(key, filter) : completedFuture(null))
                    .thenCompose(stored -> stored != null
                                    && !layout.patches().isEmpty()
                                    && !entity.formats().isCurrent(stored)
                            ? completedFuture(Optional.empty())
                            : decide(stored, filter));
        }

        private CompletableFuture<Optional<Boolean>> decide(@Nullable StoredRow stored, Filter filter) {
            StoredRow row = entity.reader().visible(stored);
            Number version = row == null || lock == null
                    ? null
                    : (Number) entity.reader().property(lock, row);
            Long expected = update.expectedVersion();
            if (expected != null && (version == null || version.longValue() != expected)) {
                entity.meters().conflict();
                throw writer.conflict(key, expected);
            } else if (row == null ? !update.creates() : !condition.test().test(new Candidate(id, row))) {
                return completedFuture(Optional.of(false));
            }
            CompletableFuture<Boolean> applied;
            if (stored == null || row == null) {
                applied = writer.complete(call, keptAlive(versioned(null)))
                        .thenCompose(write -> call.mutateIf(new Guard().absent(filters.witness()), write));
            } else {
                applied = write(
                                stored,
                                filter,
                                unchanged(row, version).present(survivor != null ? survivor : filters.witness()),
                                versioned(version))
                        .thenCompose(done -> done || survivor == null
                                ? completedFuture(done)
                                : write(
                                        stored,
                                        filter,
                                        unchanged(row, version)
                                                .present(filters.witness())
                                                .absent(survivor),
                                        keptAlive(change.copy())));
            }
            return applied.thenApply(done -> {
                if (!done) {
                    entity.meters().conflict();
                }
                return done ? Optional.of(true) : Optional.empty();
            });
        }

        private RowChange keptAlive(RowChange attempt) {
            if (!attempt.storesCell()) {
                attempt.storePlaceholder();
            }
            return attempt;
        }

        private CompletableFuture<Boolean> write(StoredRow seen, Filter filter, Guard guard, RowChange attempt) {
            return writer.complete(call, attempt)
                    .thenCompose(write -> Contention.writeIfUnchanged(call, seen, filter, guard, write));
        }

        /** Holds while all that the decision was based on is as it was read. */
        private Guard unchanged(StoredRow row, @Nullable Number version) {
            Guard guard = entity.formats().requireCurrent(new Guard());
            for (Slot slot : condition.slots()) {
                long floor = layout.columns().floorMicros(slot.family(), System.currentTimeMillis());
                ByteString value = row.value(slot.index());
                if (slot.kind() != Slot.Kind.DYNAMIC) {
                    guard.unchanged(
                            slot.column(),
                            value == null ? null : new Cell(slot.column(), row.micros(slot.index()), value),
                            floor);
                    continue;
                }
                Collection<Cell> entries = entity.reader().entryCells(slot, row);
                for (ByteRange range : layout.columns().qualifiers(slot)) {
                    guard.unchanged(
                            slot.family(),
                            range,
                            entries.stream()
                                    .filter(cell -> range.contains(cell.column().qualifier()))
                                    .toList(),
                            floor);
                }
            }
            return lock == null ? guard : writer.requireVersion(guard, version);
        }
    }
}
