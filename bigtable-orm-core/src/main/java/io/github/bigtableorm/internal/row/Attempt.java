package io.github.bigtableorm.internal.row;

import static java.util.Objects.requireNonNull;

import com.google.bigtable.v2.Mutation;
import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import io.github.bigtableorm.internal.model.Slot;
import io.github.bigtableorm.internal.model.Stamps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One request for a write: its edit, with the steps taken for this moment and for what is known of the row. */
public final class Attempt extends CellChanges {

    private final RowEdit edit;
    private final Stamps stamps;
    private final @Nullable Guard guard;
    private final boolean followsRead;
    private final @Nullable StoredRow seen;
    private Map<Slot, Long> lastVersions = Map.of();
    private long versionStamp;
    private long millis;
    private @Nullable Increment increment;

    /** What the server is to add to a counter by itself, in place of any mutation. */
    public record Increment(Slot counter, long amount) {}

    /**
     * Takes the edit's steps.
     *
     * @param guard null for an unconditional write
     * @param seen the entity's cells, if the row was read and holds the entity
     */
    public Attempt(RowEdit edit, Stamps stamps, @Nullable Guard guard, boolean followsRead, @Nullable StoredRow seen) {
        super(edit.appendOnly);
        this.edit = edit;
        this.stamps = stamps;
        this.guard = guard;
        this.followsRead = followsRead;
        this.seen = seen;
        for (RowEdit.Step step : edit.steps()) {
            step.addTo(this);
        }
    }

    public RowAddress row() {
        return edit.row();
    }

    public RowEdit edit() {
        return edit;
    }

    public Stamps stamps() {
        return stamps;
    }

    public @Nullable Guard guard() {
        return guard;
    }

    /** For a step that said it needs a guard. */
    public Guard requiredGuard() {
        return requireNonNull(guard);
    }

    public boolean followsRead() {
        return followsRead;
    }

    /** Null if the entity is absent, or the row was not read. */
    public @Nullable StoredRow seen() {
        return seen;
    }

    /**
     * The time of a new version, later than the given one. One stamp serves all columns. Under a guard it is the
     * column's newest, whatever the clocks say.
     */
    public long newVersion(Slot slot, long afterMillis) {
        if (lastVersions.isEmpty()) {
            lastVersions = new HashMap<>();
        }
        Long previous = lastVersions.get(slot);
        long after = Math.max(afterMillis, previous != null ? previous : newestSeen(slot));
        if (versionStamp <= after) {
            versionStamp = stamps.next(row(), after);
        }
        if (previous == null) {
            requireNoVersionFrom(slot, versionStamp);
        }
        lastVersions.put(slot, versionStamp);
        return versionStamp;
    }

    /** Whether a version that was once the newest can be left as it is. */
    public boolean keepsVersion(Slot slot, long versionMillis) {
        if (!edit.revertsStaleVersions) {
            return true;
        }
        boolean kept = newestSeen(slot) <= versionMillis;
        if (kept) {
            requireNoVersionFrom(slot, versionMillis + 1);
        }
        return kept;
    }

    private long newestSeen(Slot slot) {
        return seen == null ? 0 : seen.micros(slot.index()) / 1000;
    }

    private void requireNoVersionFrom(Slot slot, long fromMillis) {
        if (guard != null) {
            Filter later =
                    CellFilters.chain(CellFilters.column(slot.column()), CellFilters.times(fromMillis * 1000, 0));
            guard.preciseOrCoarse(1, precise -> precise.absent(later), coarse -> {});
        }
    }

    /** How long its versions must wait for the clock, so as not to lie further ahead than other hosts allow for. */
    public long millisToWait() {
        return lastVersions.isEmpty() ? 0 : stamps.storableFrom(row()) - stamps.now();
    }

    /** Also makes another edit of the row, which has no condition of its own. */
    public void include(RowEdit other) {
        other.properties.cells(0).forEach(cell -> set(cell.column(), cell.value()));
        other.steps().forEach(step -> step.addTo(this));
    }

    public void increment(Slot counter, long amount) {
        increment = new Increment(counter, amount);
    }

    public @Nullable Increment increment() {
        return increment;
    }

    /** Chooses the time of its plain cells, once. Refuses a write that the service would. */
    public Attempt stamp() {
        if (millis == 0) {
            checkSize(row(), size(), bytes());
            millis = stamps.now();
        }
        return this;
    }

    /** The time of its plain cells. */
    public long millis() {
        return millis;
    }

    /** The number of mutations. */
    public int size() {
        return edit.count + count;
    }

    /** The size of the key and the mutations in a request, at most. */
    public long bytes() {
        return row().key().size() + edit.bytes + bytes;
    }

    /** They are built on each call, so that a bulk write can leave the work to other threads. */
    public List<Mutation> mutations() {
        List<Mutation> all = new ArrayList<>(size());
        all.addAll(edit.mutations);
        all.addAll(mutations);
        edit.properties.addTo(all, millis, !appendOnly);
        edit.addCellsTo(all, millis);
        addCellsTo(all, millis);
        return all;
    }

    public com.google.cloud.bigtable.data.v2.models.Mutation toClientMutation() {
        return com.google.cloud.bigtable.data.v2.models.Mutation.fromProtoUnsafe(mutations());
    }

    /** The cells that it sets or adds to. */
    public Stream<Cell> cellsSet() {
        return mutations().stream()
                .filter(each -> each.hasSetCell() || each.hasAddToCell())
                .map(Mutations::cellOf);
    }

    /** The first plain property that it sets. */
    public @Nullable Cell firstProperty() {
        return edit.properties.first(millis);
    }

    @Override
    public Map<Integer, Object> outcome() {
        if (super.outcome().isEmpty()) {
            return edit.outcome();
        }
        Map<Integer, Object> all = new HashMap<>(edit.outcome());
        all.putAll(super.outcome());
        return all;
    }
}
