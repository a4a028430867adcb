package io.github.bigtableorm.engine;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.convert.RowWrite;
import io.github.bigtableorm.mapping.ServiceLimits;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** Writes to different rows that go in one request. Small batches in flight together beat one large one. */
public final class WriteBatch {

    private static final int MAX_ROWS = 500;
    private static final int MAX_BYTES = 4 << 20;

    final StreamActivity activity = new StreamActivity();

    private final Map<ByteString, RowWrite> writes = new LinkedHashMap<>();
    private int mutations;
    private long bytes;

    /** Adds a write unless it does not fit. The service applies two for one row in any order, so the second never does. */
    public boolean offer(RowWrite write) {
        boolean fits = writes.isEmpty()
                || (writes.size() < MAX_ROWS
                        && mutations + write.size() <= ServiceLimits.MUTATIONS
                        && bytes + write.bytes() <= MAX_BYTES);
        if (!fits || writes.putIfAbsent(write.key(), write) != null) {
            return false;
        }
        mutations += write.size();
        bytes += write.bytes();
        return true;
    }

    boolean isFull() {
        return writes.size() == MAX_ROWS;
    }

    public int size() {
        return writes.size();
    }

    /** If not, an attempt before the one that failed may have been applied. */
    public boolean wasSentExactlyOnce() {
        return activity.attempts() == 1;
    }

    Collection<RowWrite> writes() {
        return writes.values();
    }
}
