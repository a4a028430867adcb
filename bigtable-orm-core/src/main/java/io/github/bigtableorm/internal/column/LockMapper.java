package io.github.bigtableorm.internal.column;

import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.bytes.ByteRange;
import io.github.bigtableorm.internal.key.ValueOrder;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.Slot;
import io.github.bigtableorm.internal.model.Stamps;
import io.github.bigtableorm.internal.row.CellFilters;
import io.github.bigtableorm.internal.row.Guard;
import io.github.bigtableorm.internal.row.RowAddress;
import io.github.bigtableorm.internal.row.RowEdit;
import io.github.bigtableorm.internal.row.StoredRow;
import io.github.bigtableorm.query.Update;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.OptimisticLockingFailureException;

/** The {@code @Version} of optimistic locking: a number that counts writes, or a UUID that is new for each. */
public final class LockMapper extends PlainMapper {

    private static final ByteString JSON_NULL = ByteString.copyFromUtf8("null");

    LockMapper(EntityModel<?> model, Slot slot, Stamps stamps) {
        super(model, slot, stamps);
    }

    /** Writes the version after the given one. */
    @Override
    public void save(RowEdit edit, @Nullable Object version) {
        Object next = next(version);
        write(edit, next);
        edit.results(slot, next);
    }

    @Override
    public void update(RowEdit edit, List<Update.Change> changes) {
        throw badUpdate("sets '%s', which is not yours to set. Leave it out");
    }

    /** Writes the version after the stored one, whichever that is. */
    public void advance(RowEdit edit) {
        if (slot.valueClass() == UUID.class) {
            save(edit, null);
            return;
        }
        edit.reads(slot, true);
        edit.willStore(slot.column(), ByteString.EMPTY);
        edit.step(RowEdit.Needs.READ, attempt -> {
            StoredRow seen = attempt.seen();
            requireUnchanged(attempt.requiredGuard(), seen);
            attempt.set(slot.column(), encode(attempt.row(), next(seen == null ? null : read(seen))));
        });
    }

    /** An int wraps round, past the 0 that would mean a new entity. */
    private Object next(@Nullable Object version) {
        if (slot.valueClass() == UUID.class) {
            return UUID.randomUUID();
        }
        long next = version instanceof Number number && number.longValue() != -1 ? number.longValue() + 1 : 1;
        return slot.valueClass() == Long.class ? (Object) next : (Object) (int) next;
    }

    /** A version as the property's type has it. Null stands for none, as 0 does in a primitive. */
    public @Nullable Object normalize(@Nullable Object version) {
        Object typed = version == null ? null : ValueOrder.coerce(version, slot.valueClass(), "The version");
        return Objects.equals(typed, wrap(null)) ? null : typed;
    }

    /** Whether a row has a {@link #normalize normalized} version. A new entity has none, nor has one from before locking. */
    public boolean has(@Nullable StoredRow row, @Nullable Object version) {
        return Objects.equals(row == null ? null : normalize(read(row)), version);
    }

    /** Adds to a guard what {@link #has} tests. */
    public void require(Guard guard, @Nullable Object version) {
        Filter newest = CellFilters.chain(unexpired(CellFilters.column(slot.column())), CellFilters.NEWEST);
        if (version != null) {
            guard.present(CellFilters.chain(
                    newest, CellFilters.values(ByteRange.only(slot.codec().encode(version)))));
            return;
        }
        Object zero = wrap(null);
        ByteString none = zero == null ? JSON_NULL : slot.codec().encode(zero);
        guard.absent(CellFilters.chain(newest, CellFilters.valuesBut(List.of(ByteString.EMPTY, JSON_NULL, none))));
    }

    public OptimisticLockingFailureException conflict(RowAddress row, @Nullable Object version) {
        if (version == null) {
            return new OptimisticLockingFailureException(
                    "This %s has no version, but one is already stored in %s. Load that one and change it."
                            .formatted(model.name(), row));
        }
        return new OptimisticLockingFailureException(
                "The %s in %s is not at version %s: it has been changed or deleted, or was never stored. Load it again and reapply the change or, for a new entity, leave '%s' %s."
                        .formatted(model.name(), row, version, slot.name(), wrap(null)));
    }
}
