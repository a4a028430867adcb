package io.github.bigtableorm.internal.write;

import com.google.bigtable.v2.Mutation;
import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.common.collect.Sets;
import io.github.bigtableorm.convert.RowFormatException;
import io.github.bigtableorm.internal.column.ColumnMappers;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.Slot;
import io.github.bigtableorm.internal.model.Stamps;
import io.github.bigtableorm.internal.patch.PatchedRow;
import io.github.bigtableorm.internal.patch.RowFormats;
import io.github.bigtableorm.internal.read.EntityReader;
import io.github.bigtableorm.internal.row.Attempt;
import io.github.bigtableorm.internal.row.Fence;
import io.github.bigtableorm.internal.row.Guard;
import io.github.bigtableorm.internal.row.ReadFilters;
import io.github.bigtableorm.internal.row.RowEdit;
import io.github.bigtableorm.internal.row.StoredRow;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes a {@link Write} through migration and guard, to an attempt. One is first planned without reading, under a guard
 * that is enough for it to be right. Where there is no such guard, or it does not hold, the row is read, the write is
 * decided in memory, and the guard is that what was read is unchanged.
 */
public final class WritePlanner {

    private final EntityModel<?> model;
    private final ColumnMappers mappers;
    private final EntityReader<?> reader;
    private final EntityWriter<?> writer;
    private final ReadFilters filters;
    private final Existence existence;
    private final RowFormats formats;
    private final Stamps stamps;
    private final boolean patched;

    /**
     * What a read of the row led to.
     *
     * @param attempt null if the condition does not hold, or there is nothing to write
     * @param isRewrite whether it only brings the row to the current format, after which the write is planned again
     */
    public record Plan(@Nullable Attempt attempt, boolean isRewrite) {
        static final Plan NOTHING = new Plan(null, false);
    }

    public WritePlanner(
            ColumnMappers mappers,
            EntityReader<?> reader,
            EntityWriter<?> writer,
            ReadFilters filters,
            RowFormats formats,
            Stamps stamps) {
        this.model = reader.model();
        this.mappers = mappers;
        this.reader = reader;
        this.writer = writer;
        this.filters = filters;
        this.existence = new Existence(model, filters);
        this.formats = formats;
        this.stamps = stamps;
        this.patched = !model.patches().isEmpty();
    }

    /** Whether it needs neither a guard nor a read. */
    public boolean isUnconditional(Write write) {
        return !hasCondition(write) && write.edit().needs() == RowEdit.Needs.NOTHING && !checksFormat(write);
    }

    private static boolean hasCondition(Write write) {
        return !write.condition().equals(Precondition.NONE);
    }

    /** With no patches no row is older, and only a write that has a condition anyway looks for newer ones. */
    private boolean checksFormat(Write write) {
        return patched
                ? write.format() != Write.Format.ANY
                : write.format() == Write.Format.CURRENT && hasCondition(write);
    }

    /** Null if the row must be read first. */
    public @Nullable Attempt withoutReading(Write write) {
        if (isUnconditional(write)) {
            return new Attempt(write.edit(), stamps, null, false, null);
        }
        Guard guard = new Guard();
        if (write.edit().needs() == RowEdit.Needs.READ || !write.condition().addTo(guard)) {
            return null;
        }
        requireFormat(write, guard, !write.condition().needsEntity());
        Attempt attempt = new Attempt(write.edit(), stamps, guard, false, null);
        return guard.isExact() && guard.fits() ? attempt : null;
    }

    /** What an edit comes to where the entity is known to be absent. */
    public Attempt forNewRow(RowEdit edit) {
        return new Attempt(edit, stamps, new Guard(), true, null);
    }

    /** Whether a guard from {@link #withoutReading} fails only if the write's own condition does. */
    public boolean guardsOnlyCondition(Write write) {
        return write.condition().isRequired() && !patched && write.edit().readsNothing() && existence.isExact();
    }

    private void requireFormat(Write write, Guard guard, boolean orNoRow) {
        if (checksFormat(write)) {
            formats.require(guard, write.format() != Write.Format.CURRENT, orNoRow);
        }
    }

    /** What to read of the row. */
    public Filter filter(Write write) {
        RowEdit edit = write.edit();
        Set<Slot> values = Sets.union(write.condition().slots(), edit.slotsRead(true));
        return filters.forWrite(values, Sets.difference(edit.slotsRead(false), values), edit.otherReads());
    }

    /** Whether what {@link #filter} passed is too little, as patches may need any cell. */
    public boolean needsWholeRow(Write write, @Nullable StoredRow part) {
        return patched && checksFormat(write) && (part == null || !formats.isKnownCurrent(part));
    }

    /** Takes a fence that was raised before the row was read, if there is one. */
    public Plan afterReading(Write write, @Nullable StoredRow stored, @Nullable Fence fence) {
        Guard guard = new Guard();
        if (fence != null) {
            guard.present(fence.stands());
        }
        if (stored == null
                || !checksFormat(write)
                || formats.isKnownCurrent(stored)
                || (write.format() != Write.Format.CURRENT && formats.isKnownNewer(stored))) {
            requireFormat(write, guard, stored == null);
            return decide(write, reader.unpatched(stored), guard);
        } else if (write.format() == Write.Format.REPLACED) {
            return replacing(write, stored, guard);
        } else if (write.condition().isRequired() && formats.isKnownNewer(stored)) {
            throw write.condition().refusal();
        }
        PatchedRow row = formats.patch(stored);
        if (row == null) {
            requireStillAbsent(guard, stored);
            return decide(write, null, guard);
        }
        // A faulty patch must not be made permanent.
        reader.verify(stored.with(row.cells()));
        RowEdit rewrite = writer.edit(write.row());
        row.changes().forEach(rewrite::add);
        formats.markCurrent(rewrite);
        row.requireUnchanged(guard);
        return new Plan(new Attempt(rewrite, stamps, guard, true, null), true);
    }

    /** The write marks the row as current, so no backfill would come back for the columns that only patches know. */
    private Plan replacing(Write write, StoredRow stored, Guard guard) {
        List<Mutation> unmapped = List.of();
        try {
            PatchedRow row = formats.patch(stored);
            if (row == null) {
                requireStillAbsent(guard, stored);
            } else {
                unmapped = row.unmappedChanges();
                row.requireUnchanged(guard);
            }
        } catch (RowFormatException unreadable) {
            // Writing over such a row is how it is mended.
            formats.requireSameVersion(guard, stored);
        }
        Attempt attempt = new Attempt(write.edit(), stamps, guard, true, reader.unpatched(stored));
        unmapped.forEach(attempt::add);
        return new Plan(attempt, false);
    }

    private void requireStillAbsent(Guard guard, StoredRow stored) {
        existence.requireAbsent(guard, true);
        formats.requireStillAbsent(guard, stored);
    }

    private Plan decide(Write write, @Nullable StoredRow entity, Guard guard) {
        Precondition condition = write.condition();
        if (!condition.holds(entity)) {
            if (condition.isRequired()) {
                throw condition.refusal();
            }
            return Plan.NOTHING;
        } else if (hasCondition(write) && entity == null) {
            existence.requireAbsent(guard, true);
        } else if (hasCondition(write)) {
            existence.requirePresent(guard, entity);
            condition
                    .slots()
                    .forEach(slot -> guard.about(slot, () -> mappers.of(slot).requireUnchanged(guard, entity)));
        }
        Attempt attempt = new Attempt(write.edit(), stamps, guard, true, entity);
        return attempt.size() == 0 ? Plan.NOTHING : new Plan(attempt, false);
    }
}
