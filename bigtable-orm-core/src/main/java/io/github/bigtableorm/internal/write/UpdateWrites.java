package io.github.bigtableorm.internal.write;

import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.common.collect.Sets;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.column.ColumnMappers;
import io.github.bigtableorm.internal.column.DynamicColumnsMapper;
import io.github.bigtableorm.internal.column.LockMapper;
import io.github.bigtableorm.internal.model.Callbacks;
import io.github.bigtableorm.internal.model.ColumnId;
import io.github.bigtableorm.internal.model.ColumnLayout;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.Slot;
import io.github.bigtableorm.internal.patch.RowFormats;
import io.github.bigtableorm.internal.plan.Candidate;
import io.github.bigtableorm.internal.plan.Condition;
import io.github.bigtableorm.internal.plan.CriteriaNode;
import io.github.bigtableorm.internal.row.Guard;
import io.github.bigtableorm.internal.row.ReadFilters;
import io.github.bigtableorm.internal.row.RowAddress;
import io.github.bigtableorm.internal.row.RowEdit;
import io.github.bigtableorm.internal.row.StoredRow;
import io.github.bigtableorm.query.Update;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.InvalidDataAccessApiUsageException;

/**
 * Makes the write for a partial update.
 *
 * @param <T> the entity
 */
public final class UpdateWrites<T> {

    private final EntityModel<T> model;
    private final ColumnMappers mappers;
    private final EntityWriter<T> writer;
    private final ReadFilters filters;
    private final Existence existence;
    private final RowFormats formats;
    private final Callbacks callbacks;
    private final @Nullable LockMapper lock;

    public UpdateWrites(
            EntityModel<T> model,
            ColumnMappers mappers,
            EntityWriter<T> writer,
            ReadFilters filters,
            RowFormats formats,
            Callbacks callbacks) {
        this.model = model;
        this.mappers = mappers;
        this.writer = writer;
        this.filters = filters;
        this.existence = new Existence(model, filters);
        this.formats = formats;
        this.callbacks = callbacks;
        this.lock = mappers.lock();
    }

    /** Takes the update's condition, bound to the entity. */
    public Write of(String table, Object id, Update<T> update, Condition condition) {
        RowEdit edit = writer.edit(new RowAddress(table, model.rowKey(id)));
        require(
                !model.isAppendOnly(),
                "would overwrite a row, but its @Table is appendOnly. Save a new entity, or remove appendOnly");
        require(!update.changes().isEmpty(), "changes nothing. Set or remove a property");
        require(
                update.expectedVersion() == null || lock != null,
                "expects a version, but there is no @Version. Add one, or use when()");
        require(
                !update.creates() || CriteriaNode.conjuncts(update.condition()).isEmpty(),
                "both creates and has a condition. Keep one");

        Map<Slot, List<Update.Change>> changes = new LinkedHashMap<>();
        for (Update.Change change : update.changes()) {
            Slot slot = model.slot(change.property());
            require(slot.writable(), "sets '" + slot.name() + "', which is not yours to set. Leave it out");
            changes.computeIfAbsent(slot, first -> new ArrayList<>(1)).add(change);
        }
        changes.forEach((slot, ofSlot) -> mappers.of(slot).update(edit, ofSlot));
        Set<Slot> written = new HashSet<>(changes.keySet());
        RowEdit onCreation = writer.edit(edit.row());
        for (UpdateAuditor auditor : callbacks.ofType(UpdateAuditor.class)) {
            UpdateAuditor.Marks marks = auditor.marks(model.type());
            audit(edit, marks.modified(), written);
            audit(onCreation, update.creates() ? marks.created() : Map.of(), written);
        }
        Object expected = update.expectedVersion();
        if (lock != null && expected != null) {
            lock.save(edit, lock.normalize(expected));
        } else if (lock != null) {
            lock.advance(edit);
        }
        boolean unconditional = update.creates() && edit.storesCell() && lock == null && !onCreation.storesCell();
        if (!edit.storesCell()) {
            keepInExistence(edit, changes);
        }
        if (onCreation.storesCell()) {
            edit.step(RowEdit.Needs.GUARD, attempt -> {
                if (attempt.followsRead() && attempt.seen() == null) {
                    attempt.include(onCreation);
                }
            });
        }
        formats.markPartlyWritten(edit, written);
        edit.checkSize();
        return unconditional
                ? new Write(id, edit, Precondition.NONE, Write.Format.CURRENT, Write.Repeat.AFTER_LOOKING)
                : new Write(
                        id,
                        edit,
                        new Applies(model.key().normalize(id), edit.row(), update, condition),
                        Write.Format.CURRENT,
                        Write.Repeat.NEVER);
    }

    /** What the update sets by itself is left as it says. */
    private void audit(RowEdit edit, Map<String, Object> marks, Set<Slot> written) {
        marks.forEach((property, value) -> {
            Slot slot = model.columns().slot(property);
            if (slot != null && slot.writable() && written.add(slot)) {
                mappers.of(slot).update(edit, List.of(new Update.Change(property, null, value)));
            }
        });
    }

    /** An update that only removes must not take the entity's last cell. Before the row is read, the guess is that it will not. */
    private void keepInExistence(RowEdit edit, Map<Slot, List<Update.Change>> removals) {
        Set<Slot> slots = new HashSet<>();
        Set<ColumnId> entries = new HashSet<>();
        removals.forEach((slot, changes) -> changes.forEach(change -> {
            if (change.entryKey() == null) {
                slots.add(slot);
            } else {
                entries.add(((DynamicColumnsMapper) mappers.of(slot)).entryColumn(edit.row(), change.entryKey()));
            }
        }));
        Filter remaining = filters.anyCellBut(slots, entries);
        ColumnLayout columns = model.columns();
        Predicate<ColumnId> remains = column -> !slots.contains(columns.ownerOf(column)) && !entries.contains(column);
        edit.reads(remaining != null ? remaining : filters.entity());
        edit.step(remaining != null ? RowEdit.Needs.GUARD : RowEdit.Needs.READ, attempt -> {
            Guard guard = attempt.requiredGuard();
            if (remaining != null && !attempt.followsRead()) {
                guard.present(remaining);
            } else if (!existence.requireOneOf(guard, attempt.seen(), remains)) {
                if (remains.test(columns.placeholder())) {
                    guard.absent(filters.unexpired(columns.placeholder()));
                }
                attempt.setAlone(columns.placeholder(), ByteString.EMPTY);
            }
        });
    }

    private void require(boolean holds, String problem) {
        if (!holds) {
            throw new InvalidDataAccessApiUsageException("This update of a " + model.name() + " " + problem + ".");
        }
    }

    /** The entity exists or may be created, has the expected version, and meets the criteria. */
    private final class Applies implements Precondition {

        private final Object id;
        private final RowAddress row;
        private final Update<T> update;
        private final Condition condition;

        Applies(Object id, RowAddress row, Update<T> update, Condition condition) {
            this.id = id;
            this.row = row;
            this.update = update;
            this.condition = condition;
        }

        @Override
        public boolean holds(@Nullable StoredRow entity) {
            Object expected = update.expectedVersion();
            if (lock != null && expected != null && (entity == null || !lock.has(entity, lock.normalize(expected)))) {
                throw lock.conflict(row, expected);
            }
            return entity == null ? update.creates() : condition.test().test(new Candidate(id, entity));
        }

        @Override
        public Set<Slot> slots() {
            return lock == null || update.expectedVersion() == null
                    ? condition.slots()
                    : Sets.union(condition.slots(), Set.of(lock.slot()));
        }

        /** Equal bytes are equal values, though not the other way round. */
        @Override
        public boolean addTo(Guard guard) {
            if (!condition.onlyEqualities() || !existence.requirePresent(guard, null)) {
                return false;
            }
            for (Map.Entry<Slot, Object> equality : condition.equalities().entrySet()) {
                ByteString bytes = filters.comparable(equality.getKey(), equality.getValue());
                if (bytes == null) {
                    return false;
                }
                guard.present(filters.newestIs(equality.getKey(), bytes));
            }
            if (lock != null && update.expectedVersion() != null) {
                lock.require(guard, lock.normalize(update.expectedVersion()));
            }
            return true;
        }

        @Override
        public boolean needsEntity() {
            return true;
        }
    }
}
