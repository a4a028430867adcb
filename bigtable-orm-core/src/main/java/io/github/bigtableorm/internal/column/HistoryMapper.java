package io.github.bigtableorm.internal.column;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.codec.CellCodec;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.Slot;
import io.github.bigtableorm.internal.model.Stamps;
import io.github.bigtableorm.internal.model.VersionSource;
import io.github.bigtableorm.internal.row.Attempt;
import io.github.bigtableorm.internal.row.Cell;
import io.github.bigtableorm.internal.row.Mutations;
import io.github.bigtableorm.internal.row.RowAddress;
import io.github.bigtableorm.internal.row.RowEdit;
import io.github.bigtableorm.internal.row.StoredRow;
import io.github.bigtableorm.mapping.Versioned;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A column that keeps its versions. A write adds to them, and never deletes one. */
public abstract class HistoryMapper extends ColumnMapper {

    /**
     * A version that is encoded and waits for its attempt.
     *
     * @param millis its time or, for a new one, the time that it must come after
     */
    record Pending(@Nullable Object value, ByteString bytes, Timing timing, long millis) {}

    /** When a version is written. */
    enum Timing {
        /** Now, as the newest. */
        NEW,
        /** At its own time. */
        DATED,
        /** It is the newest already. Putting it back adds nothing, and restores it if the row was deleted meanwhile. */
        UNCHANGED
    }

    HistoryMapper(EntityModel<?> model, Slot slot, Stamps stamps) {
        super(model, slot, stamps);
    }

    /** Of the versions that the column keeps, the newest that pass a test, newest first; all for a count of 0. */
    public final List<Versioned<Object>> history(StoredRow row, Predicate<Cell> test, int count) {
        return kept(row).stream()
                .filter(test)
                .limit(count == 0 ? Long.MAX_VALUE : count)
                .map(cell -> version(row, cell.value(), cell.micros(), VersionSource.Role.COPY))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** The versions that the family keeps, newest first. The others may not have been collected yet. */
    public final List<Cell> kept(StoredRow row) {
        List<Cell> cells = row.versions(slot);
        int kept = model.columns().keptVersions(slot);
        return kept == 0 || cells.size() <= kept ? cells : cells.subList(0, kept);
    }

    final Versioned<Object> version(StoredRow row, ByteString bytes, long micros, VersionSource.Role role) {
        if (micros == row.micros(slot.index())) {
            stamps.observe(row.address(), micros / 1000);
        }
        return source(row.address(), bytes, role).version(decode(row, slot.column(), bytes), micros / 1000);
    }

    private VersionSource source(RowAddress row, ByteString bytes, VersionSource.Role role) {
        return new VersionSource(role, new VersionSource.Stored(slot, row.table(), row.key(), bytes));
    }

    /** Null gives the empty cell that marks the column as cleared. */
    final ByteString encodeVersion(RowAddress row, @Nullable Object value) {
        if (value == null && slot.codec().emptyIsValue()) {
            throw refusal(
                    row,
                    "null would be stored as an empty cell, which is a value in this encoding. To remove the value, call"
                            + " deleteVersions. To leave it as it is, save Versioned.empty(). To store nulls, use Encoding.JSON",
                    null);
        }
        return value == null ? ByteString.EMPTY : encode(row, value);
    }

    /**
     * Encodes a version, or gives null if it says nothing.
     *
     * @param ofCopy the timing of a version whose time the caller did not choose
     * @param ofCurrent the same, for one that was the newest of this very column
     */
    final @Nullable Pending pending(RowEdit edit, @Nullable Versioned<?> version, Timing ofCopy, Timing ofCurrent) {
        Object value = version == null ? null : version.value();
        Instant time = version == null ? null : version.timestamp();
        if (version != null && value == null && time == null) {
            return null;
        }
        RowAddress row = edit.row();
        ByteString bytes = encodeVersion(row, value);
        edit.willStore(slot.column(), bytes);
        if (version == null || time == null) {
            return new Pending(value, bytes, Timing.NEW, 0);
        }
        VersionSource source = VersionSource.of(version);
        VersionSource.Stored stored = source.cell();
        boolean sameSlot = stored != null && stored.slot().column().equals(slot.column());
        boolean samePlace = stored != null
                && sameSlot
                && stored.key().equals(row.key())
                && stored.table().equals(row.table());
        if (stored != null && changedInPlace(stored, value, stored.slot().equals(slot) ? bytes : null)) {
            return new Pending(value, bytes, Timing.NEW, time.toEpochMilli());
        }
        Timing timing = switch (source.role()) {
            case DATED -> Timing.DATED;
            case CURRENT -> samePlace ? ofCurrent : ofCopy;
            case COPY -> ofCopy;
        };
        if (source.role() != VersionSource.Role.DATED) {
            stamps.observe(row, time.toEpochMilli());
        }
        if (timing == Timing.NEW) {
            return new Pending(value, bytes, timing, 0);
        }
        // Another program may have spelled the value differently, and that cell must go back as it was.
        boolean asStored = stored != null && samePlace && stored.slot().encoding() == slot.encoding();
        return new Pending(value, stored != null && asStored ? stored.bytes() : bytes, timing, time.toEpochMilli());
    }

    /** Another writer may spell the same value differently, so unequal bytes are compared again as we would write them. */
    private static boolean changedInPlace(
            VersionSource.Stored stored, @Nullable Object value, @Nullable ByteString encoded) {
        if (value == null) {
            return false;
        }
        CellCodec<Object> codec = stored.slot().codec();
        ByteString now = encoded != null ? encoded : codec.encode(value);
        return !now.equals(stored.bytes()) && !now.equals(codec.encode(requireNonNull(codec.decode(stored.bytes()))));
    }

    /** Has each attempt write versions. */
    final void onEachAttempt(RowEdit edit, RowEdit.VersionStep step) {
        edit.reads(slot, false);
        edit.step(RowEdit.Needs.NOTHING, step);
    }

    /** Gives the version with its stamp. */
    final Versioned<Object> write(Attempt attempt, Pending version) {
        long millis = switch (version.timing) {
            case DATED -> version.millis;
            case NEW -> attempt.newVersion(slot, version.millis);
            case UNCHANGED ->
                attempt.keepsVersion(slot, version.millis) ? version.millis : attempt.newVersion(slot, version.millis);
        };
        attempt.add(Mutations.set(slot.column(), millis * 1000, version.bytes));
        VersionSource.Role role = version.timing == Timing.DATED ? datedRole() : VersionSource.Role.CURRENT;
        return source(attempt.row(), version.bytes, role).version(version.value, millis);
    }

    /** What a version is once it has been written at a time of its own. */
    VersionSource.Role datedRole() {
        return VersionSource.Role.DATED;
    }

    /** What an update was given, as a version of the column's type. */
    final Versioned<?> asVersion(Object value) {
        if (!(value instanceof Versioned<?> version)) {
            return Versioned.of(coerce(value));
        } else if (version.value() != null && !slot.valueClass().isInstance(version.value())) {
            throw badUpdate("gives '%s' a version of another type. Use "
                    + slot.valueClass().getSimpleName());
        }
        return version;
    }

    @Override
    public void export(StoredRow row, Snapshot<?> snapshot) {}

    /** The versions that an export gives the column, newest first. */
    abstract List<?> versionsIn(Snapshot<?> snapshot);

    /** Whether an empty version can stand for the absence of a value. */
    boolean canBeCleared() {
        return !slot.codec().emptyIsValue();
    }

    /** Where the last export has no times, what to write depends on what is stored. At first it assumes nothing is. */
    @Override
    public final void restore(RowEdit edit, List<? extends Snapshot<?>> snapshots) {
        List<RestoredVersions> all = new ArrayList<>();
        for (int i = 0; i < snapshots.size(); i++) {
            RestoredVersions versions = new RestoredVersions(this, edit, versionsIn(snapshots.get(i)));
            if (versions.hasTimestamp() || i == snapshots.size() - 1) {
                all.add(versions);
            }
        }
        boolean dependsOnRow = !all.get(0).hasTimestamp();
        edit.reads(slot, dependsOnRow);
        edit.step(dependsOnRow ? RowEdit.Needs.GUARD : RowEdit.Needs.NOTHING, attempt -> {
            StoredRow seen = attempt.seen();
            List<Cell> cells = seen != null && dependsOnRow ? seen.versions(slot) : List.of();
            if (dependsOnRow) {
                requireUnchanged(attempt.requiredGuard(), seen);
            }
            for (RestoredVersions versions : all) {
                cells = versions.writeTo(attempt, cells);
            }
        });
    }
}
