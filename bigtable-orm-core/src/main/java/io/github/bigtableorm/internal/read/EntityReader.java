package io.github.bigtableorm.internal.read;

import io.github.bigtableorm.convert.AfterLoadCallback;
import io.github.bigtableorm.internal.column.ColumnMapper;
import io.github.bigtableorm.internal.column.ColumnMappers;
import io.github.bigtableorm.internal.column.Snapshot;
import io.github.bigtableorm.internal.model.Callbacks;
import io.github.bigtableorm.internal.model.ColumnLayout;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.Slot;
import io.github.bigtableorm.internal.model.Stamps;
import io.github.bigtableorm.internal.patch.PatchedRow;
import io.github.bigtableorm.internal.patch.RowFormats;
import io.github.bigtableorm.internal.row.StoredRow;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataRetrievalFailureException;

/**
 * Decodes stored rows.
 *
 * @param <T> the entity
 */
public final class EntityReader<T> {

    private final EntityModel<T> model;
    private final ColumnLayout columns;
    private final ColumnMappers mappers;
    private final ColumnMapper[] inOrder;
    private final RowFormats formats;
    private final Stamps stamps;
    private final Callbacks callbacks;

    public EntityReader(
            EntityModel<T> model, ColumnMappers mappers, RowFormats formats, Stamps stamps, Callbacks callbacks) {
        this.model = model;
        this.columns = model.columns();
        this.mappers = mappers;
        this.inOrder = mappers.all().toArray(ColumnMapper[]::new);
        this.formats = formats;
        this.stamps = stamps;
        this.callbacks = callbacks;
    }

    public EntityModel<T> model() {
        return model;
    }

    /** The row as the entity sees it, patched and without expired cells, or null if the entity is not in it. */
    public @Nullable StoredRow visible(@Nullable StoredRow stored) {
        if (stored == null || formats.isCurrent(stored)) {
            return unpatched(stored);
        }
        PatchedRow patched = formats.patch(stored);
        return patched == null ? null : unpatched(stored.with(patched.cells()));
    }

    /** As {@link #visible}, with the cells taken as they are, whatever the row's format. */
    public @Nullable StoredRow unpatched(@Nullable StoredRow stored) {
        StoredRow row = stored;
        if (row != null && columns.expires()) {
            long now = stamps.now();
            row = row.retaining(
                    cell -> cell.micros() >= columns.floorMicros(cell.column().family(), now));
        }
        return row != null && formats.holdsEntity(row) ? row : null;
    }

    /** The entity in a {@link #visible} row. */
    public T read(StoredRow row, Object id) {
        @Nullable Object[] values = new Object[model.access().size()];
        values[model.idIndex()] = id;
        for (ColumnMapper mapper : inOrder) {
            values[mapper.slot().index()] = mapper.read(row);
        }
        T entity;
        try {
            entity = model.access().create(values);
        } catch (ReflectiveOperationException e) {
            Throwable cause = e.getCause() != null ? e.getCause() : e;
            throw new DataRetrievalFailureException(
                    "Cannot create a %s from %s: %s. Correct the row, or have a RowPatch do so."
                            .formatted(model.name(), row.address(), cause),
                    cause);
        }
        return callbacks.call(AfterLoadCallback.class, entity, row.table());
    }

    /** The value of one property in a {@link #visible} row. */
    public @Nullable Object property(Slot slot, StoredRow row) {
        return mappers.of(slot).read(row);
    }

    /** Throws unless every property can be decoded from a row. */
    public void verify(StoredRow row) {
        for (ColumnMapper mapper : inOrder) {
            mapper.read(row);
        }
    }

    /** The entity in a {@link #visible} row, with the timestamps that it takes to put it back as it is. */
    public Snapshot<T> snapshot(StoredRow row, Object id) {
        Snapshot<T> snapshot = new Snapshot<>(read(row, id), new LinkedHashMap<>(), new LinkedHashMap<>(), Set.of());
        for (ColumnMapper mapper : inOrder) {
            mapper.export(row, snapshot);
        }
        if (columns.expires(columns.placeholder().family())) {
            row.cells().stream()
                    .filter(cell -> cell.column().equals(columns.placeholder())
                            && cell.value().isEmpty())
                    .findFirst()
                    .ifPresent(cell ->
                            snapshot.timestamps().put(model.idName(), Instant.ofEpochMilli(cell.micros() / 1000)));
        }
        return snapshot;
    }
}
