package io.github.bigtableorm.internal.column;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.Slot;
import io.github.bigtableorm.internal.model.Stamps;
import io.github.bigtableorm.internal.model.VersionSource;
import io.github.bigtableorm.internal.row.RowEdit;
import io.github.bigtableorm.internal.row.StoredRow;
import io.github.bigtableorm.internal.rpc.Pending;
import io.github.bigtableorm.mapping.Versioned;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A property of a plain type for which each save adds a version. */
final class PlainWithHistoryMapper extends HistoryMapper {

    PlainWithHistoryMapper(EntityModel<?> model, Slot slot, Stamps stamps) {
        super(model, slot, stamps);
    }

    @Override
    public @Nullable Object read(StoredRow row) {
        ByteString newest = row.value(slot.index());
        return wrap(
                newest == null
                        ? null
                        : version(row, newest, row.micros(slot.index()), VersionSource.Role.COPY)
                                .value());
    }

    @Override
    public void save(RowEdit edit, @Nullable Object property) {
        Object value = unwrap(property);
        Pending pending =
                requireNonNull(pending(edit, value == null ? null : Versioned.of(value), Timing.NEW, Timing.NEW));
        onEachAttempt(edit, attempt -> write(attempt, pending));
    }

    @Override
    public void export(StoredRow row, Snapshot<?> snapshot) {
        if (row.value(slot.index()) != null) {
            snapshot.timestamps().put(slot.name(), time(row.micros(slot.index())));
        }
    }

    @Override
    List<?> versionsIn(Snapshot<?> snapshot) {
        Object value = valueIn(snapshot);
        Instant time = snapshot.timestamps().get(slot.name());
        if (time != null) {
            return List.of(Versioned.of(value, time));
        }
        return value == null ? List.of() : List.of(Versioned.of(value));
    }
}
