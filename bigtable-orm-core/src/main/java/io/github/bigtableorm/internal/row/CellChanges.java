package io.github.bigtableorm.internal.row;

import com.google.bigtable.v2.Mutation;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.model.ColumnId;
import io.github.bigtableorm.internal.model.ServiceLimits;
import io.github.bigtableorm.internal.model.Slot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.dao.InvalidDataAccessApiUsageException;

/**
 * Changes to the cells of one row. Plain cells get their time only when they are sent: each is set at that millisecond
 * and its column's later cells are deleted, so the write that arrives last wins, whatever any clock says.
 */
public abstract class CellChanges {

    /** A mutation's tag and length in a request, at most. */
    private static final int FRAMING_BYTES = 5;

    /** What a cell's two mutations take in a request besides their family, qualifier and value, at most. */
    private static final int CELL_FRAMING_BYTES = 64;

    final boolean appendOnly;
    List<Mutation> mutations = List.of();
    List<PlainCell> cells = List.of();
    int count;
    long bytes;
    private boolean storesCell;
    private Map<Integer, Object> outcome = Map.of();

    record PlainCell(ColumnId column, ByteString value, boolean deletesLater) {}

    CellChanges(boolean appendOnly) {
        this.appendOnly = appendOnly;
    }

    public void add(Mutation mutation) {
        if (mutations.isEmpty()) {
            mutations = new ArrayList<>(2);
        }
        mutations.add(mutation);
        count++;
        bytes += mutation.getSerializedSize() + FRAMING_BYTES;
        storesCell |= mutation.hasSetCell() || mutation.hasAddToCell();
    }

    /** Adds a delete of what an earlier write may have left. A row that is written once has nothing of the kind. */
    public void clear(Mutation delete) {
        if (!appendOnly) {
            add(delete);
        }
    }

    /** Gives a plain column a value. */
    public void set(ColumnId column, ByteString value) {
        set(new PlainCell(column, value, !appendOnly));
    }

    /** As {@link #set(ColumnId, ByteString)}, where no later cell could hide this one. */
    public void setAlone(ColumnId column, ByteString value) {
        set(new PlainCell(column, value, false));
    }

    private void set(PlainCell cell) {
        if (cells.isEmpty()) {
            cells = new ArrayList<>(2);
        }
        cells.add(cell);
        tally(cell.column, cell.value, cell.deletesLater ? 2 : 1);
    }

    /** Makes these cells, newest first, the only ones of their column from the oldest of them on. */
    public void restore(List<Cell> versions) {
        Cell oldest = versions.get(versions.size() - 1);
        clear(Mutations.delete(oldest.column(), oldest.micros(), 0));
        versions.forEach(cell -> add(Mutations.set(cell.column(), cell.micros(), cell.value())));
    }

    void tally(ColumnId column, ByteString value, int mutationCount) {
        count += mutationCount;
        bytes += sizeOf(column, value);
        storesCell = true;
    }

    static long sizeOf(ColumnId column, ByteString value) {
        return value.size()
                + 2L * (column.family().length() + column.qualifier().size())
                + CELL_FRAMING_BYTES;
    }

    /** Whether it writes a cell. */
    public boolean storesCell() {
        return storesCell;
    }

    /** Notes the value that a property has once the write is applied. */
    public void results(Slot slot, Object value) {
        if (outcome.isEmpty()) {
            outcome = new HashMap<>();
        }
        outcome.put(slot.index(), value);
    }

    /** What the write changes in the entity, by property index. */
    public Map<Integer, Object> outcome() {
        return outcome;
    }

    void forgetOutcome() {
        outcome = Map.of();
    }

    void addCellsTo(List<Mutation> all, long millis) {
        for (PlainCell cell : cells) {
            all.add(Mutations.set(cell.column, millis * 1000, cell.value));
            if (cell.deletesLater) {
                all.add(Mutations.deleteAfter(cell.column, millis));
            }
        }
    }

    /** Refuses a write that the service would. */
    static void checkSize(RowAddress row, int count, long bytes) {
        if (count > ServiceLimits.MUTATIONS || bytes > ServiceLimits.WRITE_BYTES) {
            throw new InvalidDataAccessApiUsageException(
                    ("Writing %s takes %d mutations and %d bytes, but one write may have 100,000 mutations and 200 MiB."
                                    + " Spread the data over more rows, or write it in parts with update.")
                            .formatted(row, count, bytes));
        }
    }
}
