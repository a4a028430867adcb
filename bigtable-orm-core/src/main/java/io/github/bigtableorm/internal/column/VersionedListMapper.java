package io.github.bigtableorm.internal.column;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.Slot;
import io.github.bigtableorm.internal.model.Stamps;
import io.github.bigtableorm.internal.model.VersionSource;
import io.github.bigtableorm.internal.row.Guard;
import io.github.bigtableorm.internal.row.RowEdit;
import io.github.bigtableorm.internal.row.StoredRow;
import io.github.bigtableorm.internal.rpc.Pending;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.query.Update;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A List of {@link Versioned}: the newest versions of a column, newest first. It is written whole. */
final class VersionedListMapper extends HistoryMapper {

    VersionedListMapper(EntityModel<?> model, Slot slot, Stamps stamps) {
        super(model, slot, stamps);
    }

    @Override
    public Object read(StoredRow row) {
        return history(row, cell -> true, model.columns().readVersions(slot));
    }

    @Override
    public void save(RowEdit edit, @Nullable Object property) {
        if (property == null) {
            return;
        }
        // New versions are stamped from the end of the list.
        List<Pending> oldestFirst = new ArrayList<>();
        for (Object version : Lists.reverse((List<?>) property)) {
            Pending pending = pending(edit, (Versioned<?>) version, Timing.DATED, Timing.DATED);
            if (pending != null) {
                oldestFirst.add(pending);
            }
        }
        int shown = model.columns().readVersions(slot);
        onEachAttempt(edit, attempt -> {
            NavigableMap<Instant, Versioned<?>> saved = new TreeMap<>();
            for (Pending pending : oldestFirst) {
                Versioned<?> version = write(attempt, pending);
                saved.put(requireNonNull(version.timestamp()), version);
            }
            attempt.results(
                    slot,
                    saved.descendingMap().values().stream()
                            .limit(shown == 0 ? Long.MAX_VALUE : shown)
                            .collect(Collectors.toCollection(ArrayList::new)));
        });
    }

    @Override
    VersionSource.Role datedRole() {
        return VersionSource.Role.COPY;
    }

    @Override
    public void update(RowEdit edit, List<Update.Change> changes) {
        for (Update.Change change : changes) {
            refuseEntry(change);
            Object value = change.value();
            if (value == null) {
                throw badUpdate("removes '%s', whose versions can only be added to. Use deleteVersions");
            }
            save(
                    edit,
                    (value instanceof List<?> list ? list : List.of(value))
                            .stream().map(this::asVersion).toList());
        }
    }

    @Override
    public void requireUnchanged(Guard guard, @Nullable StoredRow row) {
        requireVersions(guard, row, model.columns().readVersions(slot));
    }

    @Override
    List<?> versionsIn(Snapshot<?> snapshot) {
        return valueIn(snapshot) instanceof List<?> versions ? versions : List.of();
    }

    @Override
    boolean canBeCleared() {
        return false;
    }
}
