package io.github.bigtableorm.internal.row;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.bytes.ByteRange;
import io.github.bigtableorm.internal.model.ColumnId;
import io.github.bigtableorm.internal.model.ColumnLayout;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.Slot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where each column of an entity goes in a {@link StoredRow}. */
public final class RowShape {

    private final ColumnLayout columns;
    private final @Nullable ColumnId[] byIndex;
    private final Map<String, Map<ByteString, Integer>> indexes = new HashMap<>();
    private final List<Slot> dynamic = new ArrayList<>();
    private final boolean keepsUnmapped;

    /** At one more than a column's index, the index of the column that follows it in stored order. */
    private final int[] successors;

    public RowShape(EntityModel<?> model) {
        this.columns = model.columns();
        // A patch may want any cell: what the entity maps now says nothing of what it mapped then.
        this.keepsUnmapped = !model.patches().isEmpty();
        this.byIndex = new ColumnId[model.access().size() + 2];
        for (Slot slot : columns.slots()) {
            if (slot.kind() == Slot.Kind.DYNAMIC) {
                dynamic.add(slot);
            } else {
                place(slot.index(), slot.column());
            }
        }
        place(markerIndex(), columns.marker());
        place(formatIndex(), columns.format());
        this.successors = new int[byIndex.length + 1];
        int previous = -1;
        for (Slot slot : columns.slots().stream()
                .filter(slot -> slot.kind() != Slot.Kind.DYNAMIC)
                .sorted(Comparator.comparing(Slot::family)
                        .thenComparing(slot -> slot.column().qualifier(), ByteRange::compare))
                .toList()) {
            successors[previous + 1] = slot.index();
            previous = slot.index();
        }
    }

    private void place(int index, ColumnId column) {
        byIndex[index] = column;
        indexes.computeIfAbsent(column.family(), family -> new HashMap<>()).put(column.qualifier(), index);
    }

    int size() {
        return byIndex.length;
    }

    public int markerIndex() {
        return byIndex.length - 2;
    }

    public int formatIndex() {
        return byIndex.length - 1;
    }

    ColumnId column(int index) {
        return requireNonNull(byIndex[index]);
    }

    /** As {@link #indexOf}, given that of the cell before. Cells mostly come in order, so it tries the next first. */
    int indexAfter(int previous, String family, ByteString qualifier) {
        int guess = successors[previous + 1];
        ColumnId column = byIndex[guess];
        return column != null
                        && column.qualifier().equals(qualifier)
                        && column.family().equals(family)
                ? guess
                : indexOf(family, qualifier);
    }

    /** Negative unless it is a fixed column. */
    private int indexOf(String family, ByteString qualifier) {
        Map<ByteString, Integer> inFamily = indexes.get(family);
        Integer index = inFamily == null ? null : inFamily.get(qualifier);
        return index == null ? -1 : index;
    }

    boolean keepsUnindexed(String family, ByteString qualifier) {
        return keepsUnmapped || isDynamic(family, qualifier);
    }

    public boolean isDynamic(String family, ByteString qualifier) {
        for (Slot slot : dynamic) {
            if (columns.owns(slot, family, qualifier)) {
                return true;
            }
        }
        return false;
    }

    public StoredRow rowOf(RowAddress address, Collection<Cell> cells) {
        StoredRow row = new StoredRow(this, address.table(), address.key());
        for (Cell cell : cells) {
            ColumnId column = cell.column();
            row.add(
                    indexOf(column.family(), column.qualifier()),
                    column.family(),
                    column.qualifier(),
                    cell.micros(),
                    cell.value());
        }
        return row;
    }
}
