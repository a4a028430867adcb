package io.github.bigtableorm.internal.column;

import static java.util.Objects.requireNonNull;

import com.google.bigtable.v2.Mutation;
import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.common.base.Defaults;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.codec.Encoding;
import io.github.bigtableorm.convert.CellDecodingException;
import io.github.bigtableorm.internal.bytes.KeyText;
import io.github.bigtableorm.internal.key.ValueOrder;
import io.github.bigtableorm.internal.model.ColumnId;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.ServiceLimits;
import io.github.bigtableorm.internal.model.Slot;
import io.github.bigtableorm.internal.model.Stamps;
import io.github.bigtableorm.internal.row.Cell;
import io.github.bigtableorm.internal.row.CellFilters;
import io.github.bigtableorm.internal.row.Guard;
import io.github.bigtableorm.internal.row.Mutations;
import io.github.bigtableorm.internal.row.RowAddress;
import io.github.bigtableorm.internal.row.RowEdit;
import io.github.bigtableorm.internal.row.StoredRow;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.query.Update;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import tools.jackson.core.JacksonException;

/** Moves one property to and from its cells. Each kind of column has a subclass, and {@link ColumnMappers} picks it. */
public abstract class ColumnMapper {

    final EntityModel<?> model;
    final Slot slot;
    final Stamps stamps;
    final Mutation deleteColumn;

    ColumnMapper(EntityModel<?> model, Slot slot, Stamps stamps) {
        this.model = model;
        this.slot = slot;
        this.stamps = stamps;
        this.deleteColumn = Mutations.delete(slot.column());
    }

    public Slot slot() {
        return slot;
    }

    /** The property's value in a row that has no expired cells and needs no patch. */
    public abstract @Nullable Object read(StoredRow row);

    /** Adds what a save of the whole entity writes for the property. */
    public abstract void save(RowEdit edit, @Nullable Object property);

    /** Adds what an update's changes to the property come to. Their values may be of any type. */
    public void update(RowEdit edit, List<Update.Change> changes) {
        changes.forEach(this::refuseEntry);
        Object value = unwrap(changes.get(changes.size() - 1).value());
        save(edit, value == null ? null : coerce(value));
    }

    /** Adds what deletes the property's cells from a row that holds other data too. */
    public void delete(RowEdit edit) {
        edit.add(deleteColumn);
    }

    /** Adds the times that the property's value does not show. */
    public void export(StoredRow row, Snapshot<?> snapshot) {
        if (expires() && row.value(slot.index()) != null) {
            snapshot.timestamps().put(slot.name(), time(row.micros(slot.index())));
        }
    }

    /** Adds what puts the property back as the last of some exports of the row found it. */
    public abstract void restore(RowEdit edit, List<? extends Snapshot<?>> snapshots);

    /** Adds to a guard that the property's cells are still as they were read. */
    public void requireUnchanged(Guard guard, @Nullable StoredRow row) {
        guard.newestIs(unexpired(CellFilters.column(slot.column())), row == null ? null : row.newest(slot));
    }

    /** As {@link #requireUnchanged}, for the newest so many versions; all for 0. */
    final void requireVersions(Guard guard, @Nullable StoredRow row, int count) {
        List<Cell> versions = row == null ? List.of() : row.versions(slot);
        List<Cell> seen = count == 0 || versions.size() <= count ? versions : versions.subList(0, count);
        Filter cells = CellFilters.chain(unexpired(CellFilters.column(slot.column())), CellFilters.versions(count));
        guard.preciseOrCoarse(
                seen.size(), precise -> precise.cellsAre(cells, seen), coarse -> coarse.asMany(cells, seen));
    }

    final Filter unexpired(Filter cells) {
        long floor = model.columns().floorMicros(slot.family(), stamps.now());
        return floor == 0 ? cells : CellFilters.chain(cells, CellFilters.times(floor, 0));
    }

    final boolean expires() {
        return model.columns().expires(slot.family());
    }

    /** The property's value in an exported entity. */
    @SuppressWarnings("unchecked")
    final @Nullable Object valueIn(Snapshot<?> snapshot) {
        return unwrap(((EntityModel<Object>) model).access().get(snapshot.entity(), slot.index()));
    }

    static @Nullable Object unwrap(@Nullable Object property) {
        return property instanceof Optional<?> optional ? optional.orElse(null) : property;
    }

    /** A value as the property's own type holds it: in an Optional, or as zero in place of null. */
    final @Nullable Object wrap(@Nullable Object value) {
        if (slot.propertyType() == Optional.class) {
            return Optional.ofNullable(value);
        }
        return value != null ? value : Defaults.defaultValue(slot.propertyType());
    }

    static Instant time(long micros) {
        return Instant.ofEpochMilli(micros / 1000);
    }

    /** Refuses a time that Bigtable cannot hold. */
    public static long micros(Instant time) {
        return requireNonNull(Versioned.of(null, time).timestamp()).toEpochMilli() * 1000;
    }

    /** A property named by a string takes any Object, and a value of another type would not read back. */
    final Object coerce(Object value) {
        return ValueOrder.coerce(value, slot.valueClass(), "Property '" + slot.name() + "'");
    }

    final void refuseEntry(Update.Change change) {
        if (change.entryKey() != null) {
            throw badUpdate("names an entry of '%s', but it has no entries. Only @DynamicColumns do");
        }
    }

    /** The problem has a place for the property's name. */
    final InvalidDataAccessApiUsageException badUpdate(String problem) {
        return new InvalidDataAccessApiUsageException(
                "This update of a " + model.name() + " " + problem.formatted(slot.name()) + ".");
    }

    /** The bytes of one cell. Refuses what could not be stored or read back. */
    final ByteString encode(RowAddress row, Object value) {
        ByteString bytes;
        try {
            bytes = slot.codec().encode(value);
        } catch (RuntimeException e) {
            throw refusal(row, String.valueOf(e.getMessage()), e);
        }
        if (bytes.size() > ServiceLimits.CELL_BYTES) {
            throw refusal(
                    row,
                    "its " + bytes.size() + " bytes are over Bigtable's limit of 100 MiB for a cell. Split the value",
                    null);
        } else if (bytes.isEmpty() && !slot.codec().emptyIsValue()) {
            throw refusal(
                    row,
                    "its codec gave no bytes, which would read back as null. Have emptyIsValue() return true",
                    null);
        }
        return bytes;
    }

    final InvalidDataAccessApiUsageException refusal(RowAddress row, String problem, @Nullable Throwable cause) {
        return new InvalidDataAccessApiUsageException(
                "Cannot write %s.%s to %s: %s.".formatted(model.name(), slot.name(), row, problem), cause);
    }

    /** The value of one cell. */
    public final @Nullable Object decode(StoredRow row, ColumnId column, ByteString bytes) {
        try {
            return bytes.isEmpty() && !slot.codec().emptyIsValue()
                    ? null
                    : slot.codec().decode(bytes);
        } catch (RuntimeException e) {
            List<Encoding> fitting = model.codecs().encodingsThatFit(bytes, slot.valueType());
            throw new CellDecodingException(
                    "Column %s in %s cannot be read into %s.%s as %s %s: %s. %s"
                            .formatted(
                                    column,
                                    row.address(),
                                    model.name(),
                                    slot.name(),
                                    slot.encoding() != null
                                            ? slot.encoding()
                                            : slot.codec().getClass().getSimpleName(),
                                    slot.valueClass().getSimpleName(),
                                    KeyText.quote(String.valueOf(
                                            e instanceof JacksonException json
                                                    ? json.getOriginalMessage()
                                                    : e.getMessage())),
                                    fitting.isEmpty()
                                            ? "Change the property's type, or convert the cell with a RowPatch."
                                            : fitting.stream()
                                                    .map(each -> "Encoding." + each)
                                                    .collect(Collectors.joining(" or ", "The bytes would fit ", "."))),
                    e);
        }
    }
}
