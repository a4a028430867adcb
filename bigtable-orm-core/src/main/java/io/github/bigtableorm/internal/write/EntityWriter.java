package io.github.bigtableorm.internal.write;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.convert.BeforeConvertCallback;
import io.github.bigtableorm.convert.BeforeSaveCallback;
import io.github.bigtableorm.internal.column.ColumnMapper;
import io.github.bigtableorm.internal.column.ColumnMappers;
import io.github.bigtableorm.internal.column.Snapshot;
import io.github.bigtableorm.internal.model.Callbacks;
import io.github.bigtableorm.internal.model.ColumnLayout;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.Slot;
import io.github.bigtableorm.internal.patch.RowFormats;
import io.github.bigtableorm.internal.row.Cell;
import io.github.bigtableorm.internal.row.LaterCellDeletes;
import io.github.bigtableorm.internal.row.Mutations;
import io.github.bigtableorm.internal.row.RowAddress;
import io.github.bigtableorm.internal.row.RowEdit;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * Encodes whole entities.
 *
 * @param <T> the entity
 */
public final class EntityWriter<T> {

    private final EntityModel<T> model;
    private final ColumnLayout columns;
    private final ColumnMappers mappers;
    private final ColumnMapper[] writable;
    private final RowFormats formats;
    private final Callbacks callbacks;
    private final LaterCellDeletes laterCellDeletes;

    public EntityWriter(EntityModel<T> model, ColumnMappers mappers, RowFormats formats, Callbacks callbacks) {
        this.model = model;
        this.columns = model.columns();
        this.mappers = mappers;
        this.writable = mappers.all().stream()
                .filter(mapper -> mapper.slot().writable())
                .toArray(ColumnMapper[]::new);
        this.formats = formats;
        this.callbacks = callbacks;
        this.laterCellDeletes = new LaterCellDeletes(model);
    }

    /** An edit that changes nothing yet. */
    public RowEdit edit(RowAddress row) {
        return new RowEdit(model, laterCellDeletes, row);
    }

    /** Runs the callbacks, fills the id and encodes. A mutable entity gets its id now, and the rest on success. */
    public <S extends T> EncodedEntity<S> encode(String table, S given) {
        Assert.notNull(given, "The entity must not be null");
        S entity = withId(callbacks.call(BeforeConvertCallback.class, given, table));
        if (callbacks.has(BeforeSaveCallback.class)) {
            entity = withId(callbacks.call(BeforeSaveCallback.class, entity, table));
        }
        Object id = idOf(entity);
        RowEdit edit = edit(new RowAddress(table, model.rowKey(id)));
        for (ColumnMapper mapper : writable) {
            mapper.save(edit, model.access().get(entity, mapper.slot().index()));
        }
        return finish(entity, id, edit, null);
    }

    /** As {@link #encode}, for later and on any thread, on behalf of the thread that calls this. */
    public Function<T, EncodedEntity<T>> encoderForCaller(String table) {
        List<Executor> asCaller = callbacks.captureCaller();
        return entity ->
                asCaller.isEmpty() ? encode(table, entity) : Callbacks.within(asCaller, () -> encode(table, entity));
    }

    /**
     * Encodes the last of some exports of one row as it is: with its counters, lock version and timestamps, with the
     * timestamped versions of the earlier ones, and with no callbacks.
     */
    public EncodedEntity<T> restore(String table, List<Snapshot<T>> snapshots) {
        Snapshot<T> last = snapshots.get(snapshots.size() - 1);
        T entity = withId(last.entity());
        Object id = idOf(entity);
        RowEdit edit = edit(new RowAddress(table, model.rowKey(id)));
        for (ColumnMapper mapper : mappers.all()) {
            Slot slot = mapper.slot();
            List<Snapshot<T>> naming = slot.writable()
                    ? snapshots
                    : snapshots.stream()
                            .filter(each -> !each.untouched().contains(slot.name()))
                            .toList();
            if (!naming.isEmpty()) {
                mapper.restore(edit, naming);
            }
        }
        return finish(entity, id, edit, last.timestamps().get(model.idName()));
    }

    /** An entity with nothing to store exists through its placeholder. */
    private <S extends T> EncodedEntity<S> finish(
            S entity, Object id, RowEdit edit, @Nullable Instant placeholderTime) {
        if (!edit.storesCell() && placeholderTime != null) {
            edit.restore(
                    List.of(new Cell(columns.placeholder(), ColumnMapper.micros(placeholderTime), ByteString.EMPTY)));
        } else if (!edit.storesCell()) {
            edit.setAlone(columns.placeholder(), ByteString.EMPTY);
        }
        formats.markCurrent(edit);
        edit.checkSize();
        return new EncodedEntity<>(entity, id, edit);
    }

    private Object idOf(T entity) {
        return requireNonNull(model.access().get(entity, model.idIndex()));
    }

    @SuppressWarnings("ReferenceEquality")
    private <S extends T> S withId(S entity) {
        Object given = model.access().get(entity, model.idIndex());
        Object id = given != null ? model.key().normalize(given) : model.generateId(entity);
        return id == given ? entity : model.access().with(entity, Map.of(model.idIndex(), id));
    }

    /** Removes the row or, where that may hold other data, the entity's own columns. */
    RowEdit removal(RowAddress row) {
        RowEdit edit = edit(row);
        if (model.ownsRows()) {
            edit.add(Mutations.DELETE_ROW);
            return edit;
        }
        mappers.all().forEach(mapper -> mapper.delete(edit));
        if (model.ownsMarker()) {
            edit.add(Mutations.delete(columns.marker()));
        }
        edit.add(Mutations.delete(columns.format()));
        return edit;
    }
}
