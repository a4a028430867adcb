package io.github.bigtableorm.internal.write;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.model.Stamps;
import io.github.bigtableorm.internal.row.Attempt;
import io.github.bigtableorm.internal.row.Cell;
import io.github.bigtableorm.internal.row.RowAddress;
import io.github.bigtableorm.internal.row.StoredRow;
import java.util.stream.Stream;

/**
 * Recent cells that this process wrote or read, with the moment from which it knew of each. Where hosts' clocks differ,
 * a timestamp does not tell whether a cell was there before an attempt was sent, but this does.
 *
 * <p>It keeps fingerprints in a table of fixed size, and forgets the oldest. Each is stored mixed with its time, so a
 * race between threads can only lose an entry, and needs no lock.
 */
public final class KnownCells {

    private static final KnownCells SYSTEM = new KnownCells(Stamps.SYSTEM);
    private static final long ORIGIN = System.nanoTime();
    private static final int ENTRIES = 1 << 17;
    private static final int WAYS = 4;
    private static final int HASHED_VALUE_BYTES = 64;

    /** One cell of a row is enough as a rule, and a wide row must not push out all others. */
    private static final int MAX_CELLS_OF_A_ROW = 64;

    private final Stamps stamps;
    private final long[] table = new long[2 * ENTRIES];

    private KnownCells(Stamps stamps) {
        this.stamps = stamps;
    }

    public static KnownCells of(Stamps stamps) {
        return stamps.equals(Stamps.SYSTEM) ? SYSTEM : new KnownCells(stamps);
    }

    /** The time, as {@link #knewAt} takes it. */
    public static long moment() {
        return System.nanoTime() - ORIGIN;
    }

    /** Notes a write that was applied. Within its own millisecond, the next write differs from it in any one cell. */
    public void wrote(Attempt attempt) {
        Cell first = attempt.firstProperty();
        if (first != null && stamps.now() != attempt.millis()) {
            add(attempt.row(), first);
        } else {
            saw(attempt.row(), attempt.cellsSet());
        }
    }

    /** Notes that an entity was read. */
    public void saw(StoredRow row) {
        Cell first = row.firstCell();
        if (first != null && isRecent(first)) {
            add(row.address(), first);
        }
    }

    public void saw(RowAddress row, Stream<Cell> cells) {
        cells.filter(this::isRecent).limit(MAX_CELLS_OF_A_ROW).forEach(cell -> add(row, cell));
    }

    private boolean isRecent(Cell cell) {
        return cell.micros() / 1000 >= stamps.now() - 2 * Stamps.MAX_SKEW_MILLIS;
    }

    private void add(RowAddress row, Cell cell) {
        long print = fingerprint(row, cell);
        int start = start(print);
        int oldest = start;
        for (int i = start; i < start + 2 * WAYS; i += 2) {
            if ((table[i] ^ table[i + 1]) == print) {
                return;
            }
            oldest = table[i + 1] < table[oldest + 1] ? i : oldest;
        }
        long now = moment();
        table[oldest] = print ^ now;
        table[oldest + 1] = now;
    }

    boolean knewAt(long moment, RowAddress row, Cell cell) {
        long print = fingerprint(row, cell);
        for (int i = start(print); i < start(print) + 2 * WAYS; i += 2) {
            long since = table[i + 1];
            if ((table[i] ^ since) == print && since < moment) {
                return true;
            }
        }
        return false;
    }

    private static int start(long print) {
        return 2 * WAYS * (int) ((print >>> 32) % (ENTRIES / WAYS));
    }

    private static long fingerprint(RowAddress row, Cell cell) {
        ByteString value = cell.value();
        long print = mix(row.table().hashCode(), row.key().hashCode());
        print = mix(mix(print, cell.column().hashCode()), cell.micros());
        return mix(
                mix(print, value.size()),
                value.substring(0, Math.min(value.size(), HASHED_VALUE_BYTES)).hashCode());
    }

    private static long mix(long print, long part) {
        long mixed = (print * 0x9E3779B97F4A7C15L + part) * 0xBF58476D1CE4E5B9L;
        return mixed ^ (mixed >>> 31);
    }
}
