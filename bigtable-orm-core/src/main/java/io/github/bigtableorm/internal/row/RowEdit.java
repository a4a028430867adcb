package io.github.bigtableorm.internal.row;

import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.model.ColumnId;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.Slot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a write does to one row, encoded once. Whatever depends on the time or on what is stored is a step, which is
 * taken afresh for each {@link Attempt}.
 */
public final class RowEdit extends CellChanges {

    private final RowAddress row;
    final PropertyCells properties;
    private List<Step> steps = List.of();
    private Map<Slot, Boolean> reads = Map.of();
    private List<Filter> otherReads = List.of();
    private Set<Slot> replacedMaps = Set.of();
    private Needs needs = Needs.NOTHING;

    boolean revertsStaleVersions;
    private int stepCount;
    private long stepBytes;

    /** A part of a write that is worked out for each attempt. */
    @FunctionalInterface
    public interface Step {
        void addTo(Attempt attempt);
    }

    /** What the steps need, from least to most. */
    public enum Needs {
        NOTHING,
        /** They assume something of the row, and add that to the guard. */
        GUARD,
        /** They cannot be taken before the row is read. */
        READ
    }

    public RowEdit(EntityModel<?> model, LaterCellDeletes deletes, RowAddress row) {
        super(model.isAppendOnly());
        this.row = row;
        this.properties = new PropertyCells(deletes, model.columns().slots().size());
    }

    public RowAddress row() {
        return row;
    }

    /** Gives a plain property a value. */
    public void set(Slot slot, ByteString value) {
        properties.add(slot, value);
        tally(slot.column(), value, appendOnly ? 1 : 2);
    }

    public void step(Needs needed, Step step) {
        if (steps.isEmpty()) {
            steps = new ArrayList<>(2);
        }
        steps.add(step);
        needs = needed.compareTo(needs) > 0 ? needed : needs;
    }

    /** Announces a cell that a step will write, so that too large a write is refused before anything is sent. */
    public void willStore(ColumnId column, ByteString value) {
        stepCount++;
        stepBytes += sizeOf(column, value);
    }

    @Override
    public boolean storesCell() {
        return stepCount > 0 || super.storesCell();
    }

    /** If the row is read, a step wants a slot's cells: with their values, or only their qualifiers and times. */
    public void reads(Slot slot, boolean values) {
        if (reads.isEmpty()) {
            reads = new HashMap<>();
        }
        reads.merge(slot, values, Boolean::logicalOr);
    }

    /** If the row is read, a step wants what this passes. */
    public void reads(Filter filter) {
        otherReads = List.of(filter);
    }

    /** Notes that no entry of a map outlasts the write, but those that it sets. */
    public void replaces(Slot map) {
        replacedMaps = Sets.union(replacedMaps, Set.of(map));
    }

    /** Under the caller's own condition, a loaded version that is no longer the newest is meant to be so again. */
    public RowEdit revertingStaleVersions() {
        revertsStaleVersions = true;
        return this;
    }

    /** Also writes the column versions of earlier edits of the row, which this one otherwise replaces. */
    public void keepVersionsOf(Collection<RowEdit> earlier) {
        List<Step> all = new ArrayList<>();
        for (RowEdit edit : earlier) {
            edit.steps.stream().filter(VersionStep.class::isInstance).forEach(all::add);
            edit.reads.forEach(this::reads);
            stepCount += edit.stepCount;
            stepBytes += edit.stepBytes;
        }
        all.add(CellChanges::forgetOutcome);
        all.addAll(steps);
        steps = all;
        checkSize();
    }

    /** A step that adds versions, which a later write does not replace. */
    @FunctionalInterface
    public interface VersionStep extends Step {}

    /** Takes less memory, while it waits with many others. */
    public void pack() {
        properties.pack();
    }

    /** Refuses a write that the service would. */
    public void checkSize() {
        checkSize(row, size(), bytes());
    }

    /** About the number of mutations. */
    public int size() {
        return count + stepCount;
    }

    /** About its size in a request. */
    public long bytes() {
        return row.key().size() + bytes + stepBytes;
    }

    List<Step> steps() {
        return steps;
    }

    public Needs needs() {
        return needs;
    }

    public Set<Slot> slotsRead(boolean withValues) {
        return Maps.filterValues(reads, values -> values == withValues).keySet();
    }

    /** If so, no step adds to a guard either. */
    public boolean readsNothing() {
        return reads.isEmpty() && otherReads.isEmpty();
    }

    public boolean isEmpty() {
        return count == 0 && steps.isEmpty();
    }

    public List<Filter> otherReads() {
        return otherReads;
    }

    public Set<Slot> replacedMaps() {
        return replacedMaps;
    }
}
