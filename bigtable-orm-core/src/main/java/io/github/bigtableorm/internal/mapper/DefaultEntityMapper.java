package io.github.bigtableorm.internal.mapper;

import static java.util.Objects.requireNonNull;

import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.cloud.bigtable.data.v2.models.Row;
import com.google.cloud.bigtable.data.v2.models.RowMutation;
import com.google.cloud.bigtable.data.v2.models.RowMutationEntry;
import com.google.cloud.bigtable.data.v2.models.TableId;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.convert.EntityMapper;
import io.github.bigtableorm.internal.column.ColumnMappers;
import io.github.bigtableorm.internal.model.Callbacks;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.Stamps;
import io.github.bigtableorm.internal.patch.PatchedRow;
import io.github.bigtableorm.internal.patch.RowFormats;
import io.github.bigtableorm.internal.read.EntityReader;
import io.github.bigtableorm.internal.row.Attempt;
import io.github.bigtableorm.internal.row.Cell;
import io.github.bigtableorm.internal.row.ReadFilters;
import io.github.bigtableorm.internal.row.RowAddress;
import io.github.bigtableorm.internal.row.RowShape;
import io.github.bigtableorm.internal.row.StoredRowAdapter;
import io.github.bigtableorm.internal.write.EntityWriter;
import io.github.bigtableorm.internal.write.UpdateWrites;
import io.github.bigtableorm.internal.write.Write;
import io.github.bigtableorm.internal.write.WritePlanner;
import io.github.bigtableorm.internal.write.Writes;
import io.github.bigtableorm.mapping.EntityLayout;
import java.util.Collection;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.InvalidDataAccessApiUsageException;

/**
 * The parts that map one entity.
 *
 * @param <T> the entity
 */
public class DefaultEntityMapper<T> implements EntityMapper<T> {

    private final EntityModel<T> model;
    private final Stamps stamps;
    private final RowShape shape;
    private final RowFormats formats;
    private final ReadFilters filters;
    private final ColumnMappers mappers;
    private final EntityReader<T> reader;
    private final EntityWriter<T> writer;
    private final Writes<T> writes;
    private final UpdateWrites<T> updateWrites;
    private final WritePlanner writePlanner;

    public DefaultEntityMapper(EntityLayout<T> layout) {
        this(EntityModel.of(layout), Stamps.SYSTEM, Callbacks.NONE, () -> {});
    }

    protected DefaultEntityMapper(EntityModel<T> model, Stamps stamps, Callbacks callbacks, Runnable onPatched) {
        this.model = model;
        this.stamps = stamps;
        this.shape = new RowShape(model);
        this.formats = new RowFormats(model, shape, stamps, onPatched);
        this.filters = new ReadFilters(model, stamps);
        this.mappers = new ColumnMappers(model, stamps);
        this.reader = new EntityReader<>(model, mappers, formats, stamps, callbacks);
        this.writer = new EntityWriter<>(model, mappers, formats, callbacks);
        this.writes = new Writes<>(model, mappers, writer, filters, formats);
        this.updateWrites = new UpdateWrites<>(model, mappers, writer, filters, formats, callbacks);
        this.writePlanner = new WritePlanner(mappers, reader, writer, filters, formats, stamps);
    }

    @Override
    public EntityLayout<T> layout() {
        return model;
    }

    public EntityModel<T> model() {
        return model;
    }

    @Override
    public RowMutation toMutation(T entity) {
        Attempt save = unconditionalSave(entity);
        return RowMutation.create(TableId.of(save.row().table()), save.row().key(), save.toClientMutation());
    }

    @Override
    public RowMutationEntry toEntry(T entity) {
        return entryOf(unconditionalSave(entity));
    }

    @Override
    public RowMutationEntry toEntryForNewRow(T entity) {
        return entryOf(writePlanner
                .forNewRow(writer.encode(model.table(), entity).edit())
                .stamp());
    }

    private static RowMutationEntry entryOf(Attempt attempt) {
        return RowMutationEntry.createFromMutationUnsafe(attempt.row().key(), attempt.toClientMutation());
    }

    private Attempt unconditionalSave(T entity) {
        Write save = writes.save(writer.encode(model.table(), entity));
        if (!writePlanner.isUnconditional(save)) {
            throw new InvalidDataAccessApiUsageException(
                    ("Saving a %s takes a condition, as it has a @Version, patches, or a map that shares its family. Save it"
                                    + " with a template or, if the row is new, use toEntryForNewRow.")
                            .formatted(model.name()));
        }
        return requireNonNull(writePlanner.withoutReading(save)).stamp();
    }

    @Override
    public Filter filter() {
        return filters.entity();
    }

    @Override
    public Optional<T> fromRow(@Nullable Row row) {
        model.requireParseableKey("fromRow");
        Object id = row == null ? null : model.key().decode(row.getKey());
        return row == null || id == null ? Optional.empty() : fromCells(id, row.getKey(), Cell.allOf(row));
    }

    public Optional<T> fromCells(Object id, ByteString key, Collection<Cell> cells) {
        return Optional.ofNullable(reader.visible(shape.rowOf(new RowAddress(model.table(), key), cells)))
                .map(row -> reader.read(row, id));
    }

    /** A row for patches to work on. */
    public PatchedRow rawRow(ByteString key, Collection<Cell> cells) {
        return new PatchedRow(model, new RowAddress(model.table(), key), cells, stamps.now());
    }

    /** Has the client assemble the rows of a table. */
    public StoredRowAdapter rowAdapter(String table) {
        return new StoredRowAdapter(table, shape, filters);
    }

    public RowFormats formats() {
        return formats;
    }

    public ReadFilters filters() {
        return filters;
    }

    public ColumnMappers mappers() {
        return mappers;
    }

    public EntityReader<T> reader() {
        return reader;
    }

    public EntityWriter<T> writer() {
        return writer;
    }

    public Writes<T> writes() {
        return writes;
    }

    public UpdateWrites<T> updateWrites() {
        return updateWrites;
    }

    public WritePlanner writePlanner() {
        return writePlanner;
    }
}
