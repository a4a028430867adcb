package io.github.bigtableorm.internal.row;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.model.ColumnId;
import io.github.bigtableorm.internal.model.Slot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The cells of one row, not yet decoded. The newest cell of each fixed column sits at its property's index; all other
 * cells are in a list. It never changes once assembled, so callers that asked for the same row can share it.
 */
public final class StoredRow {

    private final RowShape shape;
    private final String table;
    private final ByteString key;
    private final @Nullable ByteString[] values;
    private final long[] timestamps;
    private List<Cell> others = List.of();
    private int bytes;
    private boolean past;

    StoredRow(RowShape shape, String table, ByteString key) {
        this.shape = shape;
        this.table = table;
        this.key = key;
        this.values = new ByteString[shape.size()];
        this.timestamps = new long[shape.size()];
        this.bytes = key.size() + 12 * shape.size();
    }

    /** Stands for rows that a scan passed over, up to the given key. */
    static StoredRow scanMarker(RowShape shape, ByteString key) {
        StoredRow marker = new StoredRow(shape, "", key);
        marker.bytes = -1;
        return marker;
    }

    boolean isScanMarker() {
        return bytes < 0;
    }

    /** Takes the column's index in the shape. Returns false if the cell is of no use to the entity and was dropped. */
    boolean add(int index, String family, ByteString qualifier, long micros, ByteString value) {
        if (index < 0 && !shape.keepsUnindexed(family, qualifier)) {
            return false;
        }
        bytes += value.size() + 48;
        ByteString newest = index < 0 ? null : values[index];
        if (index < 0 || (newest != null && micros < timestamps[index])) {
            bytes += qualifier.size() + 96;
            addOther(new Cell(index < 0 ? new ColumnId(family, qualifier) : shape.column(index), micros, value));
        } else if (newest == null || micros > timestamps[index] || !value.isEmpty()) {
            // Two branches of a filter may send one cell, one of them without its value.
            if (newest != null && micros > timestamps[index]) {
                addOther(new Cell(shape.column(index), timestamps[index], newest));
            }
            values[index] = value;
            timestamps[index] = micros;
        }
        return true;
    }

    private void addOther(Cell cell) {
        if (others.isEmpty()) {
            others = new ArrayList<>();
        }
        others.add(cell);
    }

    public String table() {
        return table;
    }

    public RowAddress address() {
        return new RowAddress(table, key);
    }

    public ByteString key() {
        return key;
    }

    /** Roughly the memory that it takes. */
    public int bytes() {
        return bytes;
    }

    /** The newest value of a fixed column. */
    public @Nullable ByteString value(int index) {
        return values[index];
    }

    /** The timestamp of {@link #value}, in microseconds. */
    public long micros(int index) {
        return timestamps[index];
    }

    /** The newest cell of a fixed column. */
    public @Nullable Cell newest(Slot slot) {
        return cell(slot.index());
    }

    private @Nullable Cell cell(int index) {
        ByteString value = values[index];
        return value == null ? null : new Cell(shape.column(index), timestamps[index], value);
    }

    /** The newest cell of the first column that it has. */
    public @Nullable Cell firstCell() {
        for (int i = 0; i < values.length; i++) {
            if (values[i] != null) {
                return cell(i);
            }
        }
        return others.isEmpty() ? null : others.get(0);
    }

    /** The older versions of fixed columns, and the cells of all other columns. */
    public List<Cell> others() {
        return others;
    }

    /** All versions of a fixed column, newest first. A filter's branches may each have sent the same one. */
    public List<Cell> versions(Slot slot) {
        List<Cell> versions = new ArrayList<>(1 + others.size());
        ByteString newest = values[slot.index()];
        if (newest == null) {
            return versions;
        }
        versions.add(new Cell(slot.column(), timestamps[slot.index()], newest));
        List<Cell> sorted = new ArrayList<>(others);
        sorted.sort(Cell.NEWEST_FIRST);
        for (Cell cell : sorted) {
            if (cell.column().equals(slot.column())
                    && cell.micros() < versions.get(versions.size() - 1).micros()) {
                versions.add(cell);
            }
        }
        return versions;
    }

    public List<Cell> cells() {
        List<Cell> cells = new ArrayList<>();
        for (int i = 0; i < values.length; i++) {
            Cell cell = cell(i);
            if (cell != null) {
                cells.add(cell);
            }
        }
        cells.addAll(others);
        return cells;
    }

    /** The row with only the cells that pass a test. */
    public StoredRow retaining(Predicate<Cell> test) {
        return with(cells().stream().filter(test).toList());
    }

    /** As {@link #retaining}, for a test that leaves versions on top which are no longer the newest. */
    public StoredRow inThePast(Predicate<Cell> test) {
        StoredRow row = retaining(test);
        row.past = true;
        return row;
    }

    public boolean isPast() {
        return past;
    }

    /** The same row with other cells. */
    public StoredRow with(Collection<Cell> cells) {
        return shape.rowOf(address(), cells);
    }
}
