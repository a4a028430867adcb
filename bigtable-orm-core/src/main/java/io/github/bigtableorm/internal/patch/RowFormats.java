package io.github.bigtableorm.internal.patch;

import static com.google.cloud.bigtable.data.v2.models.Filters.FILTERS;

import com.google.bigtable.v2.Mutation;
import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.convert.RowFormatException;
import io.github.bigtableorm.internal.bytes.ByteRange;
import io.github.bigtableorm.internal.bytes.KeyText;
import io.github.bigtableorm.internal.model.ColumnId;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.PatchChain;
import io.github.bigtableorm.internal.model.Slot;
import io.github.bigtableorm.internal.model.Stamps;
import io.github.bigtableorm.internal.row.Cell;
import io.github.bigtableorm.internal.row.CellFilters;
import io.github.bigtableorm.internal.row.Fence;
import io.github.bigtableorm.internal.row.Guard;
import io.github.bigtableorm.internal.row.Mutations;
import io.github.bigtableorm.internal.row.RowEdit;
import io.github.bigtableorm.internal.row.RowShape;
import io.github.bigtableorm.internal.row.StoredRow;
import io.github.bigtableorm.mapping.RowPatch;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells a row's format version, and brings the row to the current one in memory. */
public final class RowFormats {

    private static final Pattern VERSION = Pattern.compile("[1-9][0-9]{0,8}");
    private static final ByteString FIRST = bytesOf(1);

    private final EntityModel<?> model;
    private final RowShape shape;
    private final ByteString current;
    private final Stamps stamps;
    private final Runnable onPatched;
    private final Mutation deleteFormat;
    private final Mutation deleteFences;
    private final Filter newest;
    private final boolean showsOlderVersions;

    public RowFormats(EntityModel<?> model, RowShape shape, Stamps stamps, Runnable onPatched) {
        this.model = model;
        this.shape = shape;
        this.current = bytesOf(model.patches().current());
        this.stamps = stamps;
        this.onPatched = onPatched;
        this.showsOlderVersions = !model.patches().isEmpty()
                && model.columns().slots().stream()
                        .anyMatch(slot -> model.columns().readVersions(slot) != 1);
        this.deleteFormat = Mutations.delete(model.columns().format());
        this.deleteFences = Fence.removeAll(model.columns().format());
        this.newest = CellFilters.chain(CellFilters.column(model.columns().format()), CellFilters.NEWEST);
    }

    private static ByteString bytesOf(int version) {
        return ByteString.copyFromUtf8(Integer.toString(version));
    }

    /** The row must have been read with its format column. */
    public int versionOf(StoredRow row) {
        ByteString stored = row.value(shape.formatIndex());
        if (stored == null || stored.isEmpty()) {
            return 1;
        } else if (stored.equals(current)) {
            return model.patches().current();
        } else if (!VERSION.matcher(stored.toStringUtf8()).matches()) {
            throw new RowFormatException(
                    "Column %s in %s holds %s, which is no format version. If the column is yours, set another reservedPrefix on the @Table of %s."
                            .formatted(model.columns().format(), row.address(), KeyText.quote(stored), model.name()),
                    null);
        }
        return Integer.parseInt(stored.toStringUtf8());
    }

    public boolean isCurrent(StoredRow row) {
        return versionOf(row) == model.patches().current();
    }

    /** As {@link #isCurrent}, but false rather than an error if the version makes no sense. */
    public boolean isKnownCurrent(StoredRow row) {
        ByteString stored = row.value(shape.formatIndex());
        return (stored == null || stored.isEmpty()) ? model.patches().isEmpty() : stored.equals(current);
    }

    /** Whether a newer release has written the row, perhaps to columns that this one does not know. */
    public boolean isKnownNewer(StoredRow row) {
        ByteString stored = row.value(shape.formatIndex());
        return stored != null
                && VERSION.matcher(stored.toStringUtf8()).matches()
                && versionOf(row) > model.patches().current();
    }

    /** Has an edit leave the row at this code's version. Version 1 is stored as no cell. */
    public void markCurrent(RowEdit edit) {
        if (model.patches().isEmpty()) {
            edit.clear(deleteFormat);
        } else {
            edit.clear(deleteFences);
            edit.set(model.columns().format(), current);
        }
    }

    /** As {@link #markCurrent}, for an edit of some properties. Without patches the row may be a newer release's. */
    public void markPartlyWritten(RowEdit edit, Collection<Slot> written) {
        removeFences(edit, written);
        if (!model.patches().isEmpty()) {
            edit.set(model.columns().format(), current);
        }
    }

    /** For an edit that leaves the format version as it is. */
    public void removeFences(RowEdit edit, Collection<Slot> written) {
        Fence.removeFor(model.columns().format(), written).forEach(edit::clear);
    }

    /** Adds to a guard that the row is at the current version or, as far as that is allowed, newer or without any cell. */
    public void require(Guard guard, boolean orNewer, boolean orNoRow) {
        if (model.patches().isEmpty()) {
            long floor = model.columns().floorMicros(model.columns().format().family(), stamps.now());
            Filter unexpired = floor == 0 ? newest : CellFilters.chain(newest, CellFilters.times(floor, 0));
            guard.absent(CellFilters.chain(unexpired, CellFilters.valuesBut(List.of(ByteString.EMPTY, current))));
            return;
        }
        Filter fitting = CellFilters.values(ByteRange.only(current));
        if (orNewer) {
            List<ByteString> older = new ArrayList<>(List.of(ByteString.EMPTY, FIRST));
            model.patches().patches().forEach(patch -> older.add(bytesOf(patch.fromVersion())));
            fitting = CellFilters.valuesBut(older);
        }
        if (orNoRow) {
            guard.absent(FILTERS.condition(CellFilters.chain(newest, fitting)).otherwise(CellFilters.FIRST_CELL));
        } else {
            guard.present(CellFilters.chain(newest, fitting));
        }
    }

    /** Adds to a guard that no write has marked the row since it was read. */
    public void requireSameVersion(Guard guard, StoredRow row) {
        ByteString stored = row.value(shape.formatIndex());
        ColumnId column = model.columns().format();
        guard.newestIs(
                CellFilters.column(column),
                stored == null ? null : new Cell(column, row.micros(shape.formatIndex()), stored));
    }

    /**
     * For a whole row that holds nothing of the entity: adds to a guard that no older release has since created it, in
     * columns that only the patches know.
     */
    public void requireStillAbsent(Guard guard, StoredRow row) {
        PatchedRow probe = unpatched(row);
        apply(probe, versionOf(row));

        probe.requireUnchanged(guard);
    }

    private PatchedRow unpatched(StoredRow row) {
        return new PatchedRow(model, row.address(), row.cells(), stamps.now());
    }

    /** Whether any property shows more than the newest version of a column that patches may have filled. */
    public boolean mayNeedOlderVersions() {
        return showsOlderVersions;
    }

    /** The columns whose older versions an old row lacks, if it was read with the entity's filter. */
    public Set<ColumnId> columnsNeedingVersions(@Nullable StoredRow row) {
        if (row == null || !showsOlderVersions || isKnownCurrent(row)) {
            return Set.of();
        }
        try {
            PatchedRow patched = unpatched(row);
            apply(patched, versionOf(row));
            return patched.sourcesOfOlderVersions();
        } catch (RowFormatException unreadable) {
            // Whoever decodes the row reports it.
            return Set.of();
        }
    }

    /** Applies the patches to a whole row that is not current. Null if the row holds nothing of the entity. */
    public @Nullable PatchedRow patch(StoredRow row) {
        PatchedRow patched = unpatched(row);
        if (!apply(patched, versionOf(row))) {
            return null;
        } else if (!holdsEntity(patched)) {
            ColumnId placeholder = model.columns().placeholder();
            patched.set(placeholder.family(), placeholder.qualifier(), ByteString.EMPTY);
        }

        onPatched.run();
        return patched;
    }

    /** Returns whether the row is the entity's. */
    private boolean apply(PatchedRow row, int version) {
        PatchChain chain = model.patches();
        boolean holdsEntity = holdsEntity(row);
        ColumnId stray = version == 1 && !model.sharesRows() ? row.strayFormat() : null;
        if (stray != null) {
            throw new RowFormatException(
                    ("The format version of %s is in %s, not in %s, so patches would run twice. Keep '%s' as the family on the"
                                    + " @Table of %s or, if that column is another entity's, set sharedRow = true.")
                            .formatted(row.address(), stray, model.columns().format(), stray.family(), model.name()),
                    null);
        } else if (version > chain.current()) {
            throw refusal(
                    row,
                    version,
                    "newer than this code, which knows up to " + chain.current()
                            + ". Deploy the release that has the later RowPatch");
        } else if (version < chain.oldest()) {
            if (!holdsEntity && (model.sharesRows() || hasNoData(row))) {
                return false;
            }
            throw refusal(
                    row,
                    version,
                    "older than the first RowPatch, which starts from " + chain.oldest()
                            + ". Restore the earlier patches and run the backfill"
                            + (holdsEntity
                                    ? ""
                                    : " or, if the row is another program's, set sharedRow = true on @Table"));
        }
        for (RowPatch<?> patch : chain.patches()
                .subList(version - chain.oldest(), chain.patches().size())) {
            try {
                patch.apply(row);
            } catch (RuntimeException e) {
                if (!holdsEntity && !row.touchedAnyCell()) {
                    return false;
                }
                throw new RowFormatException(
                        "%s failed on %s: %s. Make the patch handle such rows."
                                .formatted(PatchChain.nameOf(patch), row.address(), e),
                        e);
            }
        }
        return holdsEntity || row.usedAnyCell();
    }

    private boolean hasNoData(PatchedRow row) {
        return row.cells().stream()
                .allMatch(cell -> cell.column().equals(model.columns().format()));
    }

    private boolean holdsEntity(PatchedRow row) {
        return holdsEntity(shape.rowOf(row.address(), row.cells()));
    }

    private RowFormatException refusal(PatchedRow row, int version, String why) {
        return new RowFormatException(
                "The %s in %s has format version %d, which is %s.".formatted(model.name(), row.address(), version, why),
                null);
    }

    /** Whether any cell is in a column of the entity's. */
    public boolean holdsEntity(StoredRow row) {
        for (int i = 0; i < shape.markerIndex(); i++) {
            if (row.value(i) != null) {
                return true;
            }
        }
        return (row.value(shape.markerIndex()) != null && model.ownsMarker())
                || row.others().stream()
                        .anyMatch(cell -> shape.isDynamic(
                                cell.column().family(), cell.column().qualifier()));
    }
}
