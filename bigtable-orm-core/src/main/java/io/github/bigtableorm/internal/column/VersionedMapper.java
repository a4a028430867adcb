package io.github.bigtableorm.internal.column;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.Slot;
import io.github.bigtableorm.internal.model.Stamps;
import io.github.bigtableorm.internal.model.VersionSource;
import io.github.bigtableorm.internal.row.RowEdit;
import io.github.bigtableorm.internal.row.StoredRow;
import io.github.bigtableorm.internal.rpc.Pending;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.query.Update;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link Versioned}: the newest version of a column, with its time. */
final class VersionedMapper extends HistoryMapper {

    VersionedMapper(EntityModel<?> model, Slot slot, Stamps stamps) {
        super(model, slot, stamps);
    }

    @Override
    public Object read(StoredRow row) {
        ByteString newest = row.value(slot.index());
        VersionSource.Role role = row.isPast() ? VersionSource.Role.COPY : VersionSource.Role.CURRENT;
        return newest == null ? Versioned.empty() : version(row, newest, row.micros(slot.index()), role);
    }

    @Override
    public void save(RowEdit edit, @Nullable Object property) {
        add(edit, (Versioned<?>) property, Timing.UNCHANGED);
    }

    /** An update names the property, so its value is meant to be current even if it once was. */
    @Override
    public void update(RowEdit edit, List<Update.Change> changes) {
        changes.forEach(this::refuseEntry);
        Object value = changes.get(changes.size() - 1).value();
        add(edit, value == null ? null : asVersion(value), Timing.NEW);
    }

    private void add(RowEdit edit, @Nullable Versioned<?> version, Timing ofCurrent) {
        Pending pending = pending(edit, version, Timing.NEW, ofCurrent);
        if (pending != null) {
            onEachAttempt(edit, attempt -> attempt.results(slot, write(attempt, pending)));
        }
    }

    @Override
    List<?> versionsIn(Snapshot<?> snapshot) {
        return Collections.singletonList(valueIn(snapshot));
    }
}
