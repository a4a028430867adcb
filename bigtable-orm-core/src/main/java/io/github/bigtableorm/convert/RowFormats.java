package io.github.bigtableorm.convert;

import static com.google.cloud.bigtable.data.v2.models.Filters.FILTERS;

import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.key.ByteRange;
import io.github.bigtableorm.key.KeyText;
import io.github.bigtableorm.mapping.ColumnId;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.mapping.PatchChain;
import io.github.bigtableorm.mapping.RowPatch;
import io.github.bigtableorm.mapping.ServiceLimits;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/** Tells a row's format version, and brings the row to the current one in memory. */
public final class RowFormats {

    private static final Pattern VERSION = Pattern.compile("[1-9][0-9]{0,8}");
    private static final ByteString FIRST = bytesOf(1);

    private final EntityLayout<?> layout;
    private final RowShape shape;
    private final ByteString current;
    private final Runnable onPatched;
    private final Supplier<Filter> newer = SingletonSupplier.of(this::newerVersion);
    private volatile boolean probed;
    private volatile boolean reachesBeyondEntity;

    public RowFormats(EntityLayout<?> layout, RowShape shape, Runnable onPatched) {
        this.layout = layout;
        this.shape = shape;
        this.current = current(layout);
        this.onPatched = onPatched;
    }

    static ByteString current(EntityLayout<?> layout) {
        return bytesOf(layout.patches().current());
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
            return layout.patches().current();
        } else if (!VERSION.matcher(stored.toStringUtf8()).matches()) {
            throw new RowFormatException(
                    "Column %s in %s holds %s, which is no format version. If the column is yours, set another reservedPrefix on the @Table of %s."
                            .formatted(
                                    layout.columns().format(),
                                    layout.describe(row.key()),
                                    KeyText.quote(stored),
                                    layout.name()),
                    null);
        }
        return Integer.parseInt(stored.toStringUtf8());
    }

    public boolean isCurrent(StoredRow row) {
        return versionOf(row) == layout.patches().current();
    }

    /** As {@link #isCurrent}, but false rather than an error if the version makes no sense. */
    public boolean isKnownCurrent(StoredRow row) {
        ByteString stored = row.value(shape.formatIndex());
        return stored == null ? layout.patches().current() == 1 : stored.equals(current);
    }

    /** Holds while the row is at the current version. */
    public Guard requireCurrent(Guard guard) {
        Filter format = CellFilters.chain(CellFilters.column(layout.columns().format()), CellFilters.NEWEST);
        return layout.patches().isEmpty()
                ? guard.absent(CellFilters.chain(
                        format,
                        CellFilters.anyOf(ByteRange.except(current).stream()
                                .map(CellFilters::values)
                                .toList())))
                : guard.present(CellFilters.chain(format, CellFilters.values(ByteRange.only(current))));
    }

    /** Holds unless a newer release has written the row, perhaps to columns that this one does not know. */
    public Guard notNewer(Guard guard) {
        return guard.absent(newer.get());
    }

    private Filter newerVersion() {
        String digits = "\\C{" + current.size() + "}";
        return CellFilters.frozen(CellFilters.chain(
                CellFilters.column(layout.columns().format()),
                CellFilters.NEWEST,
                CellFilters.anyOf(List.of(
                        CellFilters.chain(
                                FILTERS.value().regex(digits),
                                FILTERS.value().range().startOpen(current)),
                        FILTERS.value().regex(digits + "\\C+")))));
    }

    /** Holds unless an older release has saved the row. */
    public Guard notOlder() {
        List<ByteRange> versions = ByteRange.intersect(ByteRange.except(ByteString.EMPTY), ByteRange.except(FIRST));
        for (RowPatch<?> patch : layout.patches().patches()) {
            versions = ByteRange.intersect(versions, ByteRange.except(bytesOf(patch.fromVersion())));
        }
        return new Guard()
                .present(CellFilters.chain(
                        CellFilters.column(layout.columns().format()),
                        CellFilters.NEWEST,
                        CellFilters.anyOf(
                                versions.stream().map(CellFilters::values).toList())));
    }

    /** Whether the row has a cell for its version. Version 1 needs none. */
    public boolean statesVersion(StoredRow row) {
        return row.value(shape.formatIndex()) != null;
    }

    /** Gives a row of version 1 a cell that says so. */
    public RowWrite stateFirstVersion(ByteString key) {
        return RowWrite.of(
                layout, key, List.of(Mutations.set(layout.columns().format(), Mutations.SERVER_TIME, FIRST)));
    }

    /**
     * For a row that holds nothing of the entity: holds until an older release creates it in columns that only the
     * patches know. It leaves room for a test of the entity's present columns.
     */
    public Guard stillAbsent(ByteString key, @Nullable StoredRow row) {
        if (row == null && !layout.sharesRows()) {
            return new Guard().absent(FILTERS.pass());
        }
        StoredRow seen = row != null ? row : shape.rowOf(key, List.of());
        PatchedRow probe = new PatchedRow(layout, key, seen.cells());
        apply(probe, versionOf(seen));
        return probe.guard(ServiceLimits.FILTER_BYTES / 2);
    }

    /**
     * Whether the patches have been seen to use columns that the entity does not map, on an empty row or on one that
     * was read. If not, a save of the whole entity leaves them nothing to do.
     */
    public boolean reachBeyondEntity(ByteString anyKey) {
        if (!probed) {
            for (RowPatch<?> patch : layout.patches().patches()) {
                PatchedRow probe = new PatchedRow(layout, anyKey, List.of());
                try {
                    patch.apply(probe);
                    learnFrom(probe);
                } catch (RuntimeException needsRealCells) {
                    reachesBeyondEntity = true;
                }
            }
            probed = true;
        }
        return reachesBeyondEntity;
    }

    private void learnFrom(PatchedRow row) {
        if (!reachesBeyondEntity && row.reachedBeyondEntity()) {
            reachesBeyondEntity = true;
        }
    }

    /** Applies the patches to a whole row that is not current. Null if the row holds nothing of the entity. */
    public @Nullable PatchedRow patch(StoredRow row) {
        PatchedRow patched = new PatchedRow(layout, row.key(), row.cells());
        if (!apply(patched, versionOf(row))) {
            return null;
        } else if (!holdsEntity(patched)) {
            ColumnId placeholder = layout.columns().placeholder();
            patched.set(placeholder.family(), placeholder.qualifier(), ByteString.EMPTY);
        }
        learnFrom(patched);
        onPatched.run();
        return patched;
    }

    /** Returns whether the row is the entity's. */
    private boolean apply(PatchedRow row, int version) {
        PatchChain chain = layout.patches();
        boolean holdsEntity = holdsEntity(row);
        ColumnId stray = version == 1 && !layout.sharesRows() ? row.strayFormat() : null;
        if (stray != null) {
            throw new RowFormatException(
                    ("The format version of %s is in %s, not in %s, so patches would run twice. Keep '%s' as the family on the"
                                    + " @Table of %s or, if that column is another entity's, set sharedRow = true.")
                            .formatted(
                                    layout.describe(row.key()),
                                    stray,
                                    layout.columns().format(),
                                    stray.family(),
                                    layout.name()),
                    null);
        } else if (version > chain.current()) {
            throw refusal(
                    row,
                    version,
                    "newer than this code, which knows up to " + chain.current()
                            + ". Deploy the release that has the later RowPatch");
        } else if (version < chain.oldest()) {
            if (!holdsEntity && (layout.sharesRows() || hasNoData(row))) {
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
                                .formatted(PatchChain.nameOf(patch), layout.describe(row.key()), e),
                        e);
            }
        }
        return holdsEntity || row.usedAnyCell();
    }

    private boolean hasNoData(PatchedRow row) {
        return row.cells().stream()
                .allMatch(cell -> cell.column().equals(layout.columns().format()));
    }

    private boolean holdsEntity(PatchedRow row) {
        return holdsEntity(shape.rowOf(row.key(), row.cells()));
    }

    private RowFormatException refusal(PatchedRow row, int version, String why) {
        return new RowFormatException(
                "The %s in %s has format version %d, which is %s."
                        .formatted(layout.name(), layout.describe(row.key()), version, why),
                null);
    }

    /** Whether any cell is in a column of the entity's. */
    public boolean holdsEntity(StoredRow row) {
        for (int i = 0; i < shape.markerIndex(); i++) {
            if (row.value(i) != null) {
                return true;
            }
        }
        return (row.value(shape.markerIndex()) != null && layout.ownsMarker())
                || row.others().stream()
                        .anyMatch(cell -> shape.isDynamic(
                                cell.column().family(), cell.column().qualifier()));
    }
}
