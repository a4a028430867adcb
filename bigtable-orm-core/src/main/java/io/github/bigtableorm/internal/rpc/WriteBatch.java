package io.github.bigtableorm.internal.rpc;

import io.github.bigtableorm.internal.model.ServiceLimits;
import io.github.bigtableorm.internal.row.Attempt;
import io.github.bigtableorm.internal.row.RowAddress;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** Writes to different rows of one table that go in one request. Small batches in flight together beat one large one. */
public final class WriteBatch {

    private final int maxRows;
    private final int maxBytes;

    private final Map<RowAddress, Attempt> writes = new LinkedHashMap<>();
    private String table = "";
    private int mutations;
    private long bytes;

    public WriteBatch(int maxRows, int maxBytes) {
        this.maxRows = maxRows;
        this.maxBytes = maxBytes;
    }

    /** Adds a write unless it does not fit. The service applies two for one row in any order, so the second never does. */
    public boolean offer(Attempt write) {
        boolean fits = writes.isEmpty()
                || (writes.size() < maxRows
                        && mutations + write.size() <= ServiceLimits.MUTATIONS
                        && bytes + write.bytes() <= maxBytes
                        && table.equals(write.row().table()));
        if (!fits || writes.putIfAbsent(write.row(), write) != null) {
            return false;
        }
        table = write.row().table();
        mutations += write.size();
        bytes += write.bytes();
        return true;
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
