package io.github.bigtableorm.internal.rpc;

import io.github.bigtableorm.internal.model.ServiceLimits;
import io.github.bigtableorm.internal.row.Attempt;
import io.github.bigtableorm.internal.row.RowAddress;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** Writes to different rows of one table that go in one request. Small batches in flight together beat one large one. */
public final class WriteBatch {

    private static final int MAX_ROWS = 500;
    private static final int MAX_BYTES = 4 << 20;

    private final Map<RowAddress, Attempt> writes = new LinkedHashMap<>();
    private String table = "";
    private int mutations;
    private long bytes;

    /** Adds a write unless it does not fit. The service applies two for one row in any order, so the second never does. */
    public boolean offer(Attempt write) {
        boolean fits = writes.isEmpty()
                || (writes.size() < MAX_ROWS
                        && mutations + write.size() <= ServiceLimits.MUTATIONS
                        && bytes + write.bytes() <= MAX_BYTES
                        && table.equals(write.row().table()));
        if (!fits || writes.putIfAbsent(write.row(), write) != null) {
            return false;
        }
        table = write.row().table();
        mutations += write.size();
        bytes += write.bytes();
        return true;
    }

    public boolean isFull() {
        return writes.size() == MAX_ROWS;
    }

    public int size() {
        return writes.size();
    }

    public String table() {
        return table;
    }

    Collection<Attempt> writes() {
        return writes.values();
    }
}
