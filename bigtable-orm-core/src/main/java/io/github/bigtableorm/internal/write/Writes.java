package io.github.bigtableorm.internal.write;

import com.google.bigtable.v2.Mutation;
import io.github.bigtableorm.internal.column.ColumnMappers;
import io.github.bigtableorm.internal.column.CounterMapper;
import io.github.bigtableorm.internal.column.LockMapper;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.Slot;
import io.github.bigtableorm.internal.patch.RowFormats;
import io.github.bigtableorm.internal.row.Guard;
import io.github.bigtableorm.internal.row.Mutations;
import io.github.bigtableorm.internal.row.ReadFilters;
import io.github.bigtableorm.internal.row.RowAddress;
import io.github.bigtableorm.internal.row.RowEdit;
import io.github.bigtableorm.internal.row.StoredRow;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.util.Assert;

/**
 * Makes each kind of write of one entity, except for {@link UpdateWrites updates}.
 *
 * @param <T> the entity
 */
public final class Writes<T> {

    private final EntityModel<T> model;
    private final ColumnMappers mappers;
    private final EntityWriter<T> writer;
    private final Existence existence;
    private final RowFormats formats;
    private final @Nullable LockMapper lock;
    private final boolean saveReplacesAll;

    public Writes(
            EntityModel<T> model,
            ColumnMappers mappers,
            EntityWriter<T> writer,
            ReadFilters filters,
            RowFormats formats) {
        this.model = model;
        this.mappers = mappers;
        this.writer = writer;
        this.existence = new Existence(model, filters);
        this.formats = formats;
        this.lock = mappers.lock();
        this.saveReplacesAll = model.columns().slots().stream().allMatch(Slot::isRewrittenBySave);
    }

    /** A save, on condition of the entity's {@code @Version} if it has one. */
    public Write save(EncodedEntity<? extends T> encoded) {
        return lock == null ? overwrite(encoded) : locked(encoded.id(), encoded.edit(), lock, encoded.entity());
    }

    /** A save or a restore, whatever is stored. */
    public Write overwrite(EncodedEntity<?> encoded) {
        if (model.isAppendOnly()) {
            return new Write(encoded.id(), encoded.edit(), Precondition.NONE, Write.Format.ANY, Write.Repeat.FREELY);
        }
        Write.Format format = saveReplacesAll && !model.sharesRows() ? Write.Format.REPLACED : Write.Format.NOT_OLDER;
        return unconditional(encoded.id(), encoded.edit(), format);
    }

    public Write insert(EncodedEntity<?> encoded) {
        RowEdit edit = encoded.edit().revertingStaleVersions();
        return new Write(encoded.id(), edit, new Absent(edit.row()), Write.Format.CURRENT, Write.Repeat.NEVER);
    }

    public Write deleteById(Object id, RowAddress row) {
        Write.Format format = model.ownsRows()
                ? Write.Format.ANY
                : model.sharesRows() ? Write.Format.NOT_OLDER : Write.Format.REPLACED;
        return unconditional(id, writer.removal(row), format);
    }

    /** A delete, on condition of the entity's {@code @Version} if it has one. */
    public Write delete(String table, T entity) {
        Assert.notNull(entity, "The entity must not be null");
        Object id = model.idOf(entity);
        RowAddress row = new RowAddress(table, model.rowKey(id));
        return lock == null ? deleteById(id, row) : locked(id, writer.removal(row), lock, entity);
    }

    /**
     * A delete of an entity that a query found, on condition that it still matches.
     *
     * @param tested the slots that must still be as they were found, or else the row is read again
     * @param slots those to read then
     */
    public Write deleteMatch(Object id, StoredRow found, Predicate<StoredRow> test, Set<Slot> tested, Set<Slot> slots) {
        Precondition matches = new Precondition() {
            @Override
            public boolean holds(@Nullable StoredRow entity) {
                return entity != null && test.test(entity);
            }

            @Override
            public Set<Slot> slots() {
                return slots;
            }

            @Override
            public boolean addTo(Guard guard) {
                existence.requirePresent(guard, found);
                tested.forEach(slot -> mappers.of(slot).requireUnchanged(guard, found));
                return true;
            }

            @Override
            public boolean needsEntity() {
                return true;
            }
        };
        return new Write(
                id, writer.removal(found.address()), matches, Write.Format.CURRENT, Write.Repeat.AFTER_LOOKING);
    }

    public Write increment(Object id, RowAddress row, CounterMapper counter, long amount) {
        RowEdit edit = writer.edit(row);
        counter.increment(edit, amount);
        if (!model.patches().isEmpty()) {
            formats.markPartlyWritten(edit, List.of(counter.slot()));
        }
        return new Write(id, edit, Precondition.NONE, Write.Format.CURRENT, Write.Repeat.NEVER);
    }

    /** Deletes the versions from a time up to but not including another. An end of 0 is no end. */
    public Write deleteVersions(Object id, RowAddress row, Slot slot, long fromMicros, long toMicros) {
        RowEdit edit = writer.edit(row);
        edit.add(Mutations.delete(slot.column(), fromMicros, toMicros));
        formats.removeFences(edit, List.of(slot));
        return unconditional(id, edit, Write.Format.CURRENT);
    }

    /** Changes nothing but the row's format, if that is old. */
    public Write migrate(RowAddress row) {
        return unconditional(row.key(), writer.edit(row), Write.Format.CURRENT);
    }

    /** A mutation that changes nothing that a read of the entity can see. */
    public Write housekeeping(RowAddress row, Mutation mutation) {
        RowEdit edit = writer.edit(row);
        edit.add(mutation);
        return new Write(row.key(), edit, Precondition.NONE, Write.Format.ANY, Write.Repeat.FREELY);
    }

    private static Write unconditional(Object id, RowEdit edit, Write.Format format) {
        return new Write(id, edit, Precondition.NONE, format, Write.Repeat.AFTER_LOOKING);
    }

    /** An entity with no version must not take a newer release's row, whose version may lie elsewhere, for a new one. */
    private Write locked(Object id, RowEdit edit, LockMapper lock, T entity) {
        Object version = lock.normalize(model.access().get(entity, lock.slot().index()));
        Write.Format format = version == null ? Write.Format.CURRENT : Write.Format.NOT_OLDER;
        return new Write(
                id,
                edit.revertingStaleVersions(),
                new AtVersion(lock, edit.row(), version),
                format,
                Write.Repeat.NEVER);
    }

    private record AtVersion(
            LockMapper lock, RowAddress row, @Nullable Object version) implements Precondition {

        @Override
        public boolean holds(@Nullable StoredRow entity) {
            return lock.has(entity, version);
        }

        @Override
        public Set<Slot> slots() {
            return Set.of(lock.slot());
        }

        @Override
        public boolean addTo(Guard guard) {
            lock.require(guard, version);
            return true;
        }

        @Override
        public boolean needsEntity() {
            return version != null;
        }

        @Override
        public boolean isRequired() {
            return true;
        }

        @Override
        public DataAccessException refusal() {
            return lock.conflict(row, version);
        }
    }

    private final class Absent implements Precondition {

        private final RowAddress row;

        Absent(RowAddress row) {
            this.row = row;
        }

        @Override
        public boolean holds(@Nullable StoredRow entity) {
            return entity == null;
        }

        @Override
        public boolean addTo(Guard guard) {
            existence.requireAbsent(guard, false);
            return true;
        }

        @Override
        public boolean isRequired() {
            return true;
        }

        @Override
        public DataAccessException refusal() {
            return new DuplicateKeyException("A %s already exists in %s. %s."
                    .formatted(
                            model.name(),
                            row,
                            lock == null ? "Use save to replace it" : "Load it and save it to change it"));
        }
    }
}
