package io.github.bigtableorm.internal.rpc;

import com.google.api.gax.rpc.ResponseObserver;
import com.google.api.gax.rpc.StreamController;
import io.github.bigtableorm.internal.row.StoredRow;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one request. It reads ahead up to a bound and hands rows over in batches, since waking the consumer for
 * each row costs more than decoding it.
 */
public final class RowStream implements ResponseObserver<StoredRow>, Pending {

    private static final int BUFFER_BYTES = 4 << 20;
    private static final int MIN_BUFFER_BYTES = 64 << 10;
    private static final int BATCH_ROWS = 256;

    final StreamActivity activity = new StreamActivity();

    private final long silenceNanos;
    private final long outageNanos;
    private final int maxBytes;
    private final long batchRows;

    private @Nullable StreamController controller;
    private List<StoredRow> rows = new ArrayList<>();
    private long bytes;
    private boolean paused;
    private boolean ended;
    private @Nullable Throwable failure;
    private @Nullable CompletableFuture<List<StoredRow>> waiter;
    private long heardAt;
    private long connectedAt;

    /** A server may be silent for longer than it may be out of reach. */
    public RowStream(long silenceNanos, long outageNanos, long limit, int streams) {
        this.outageNanos = outageNanos;
        this.silenceNanos = silenceNanos;
        this.maxBytes = Math.max(MIN_BUFFER_BYTES, BUFFER_BYTES / streams);
        // A short read is handed over whole, so that it ends by itself and need not be cancelled.
        this.batchRows = limit > 0 && limit <= 4 * BATCH_ROWS ? limit + 1 : BATCH_ROWS;
    }

    @Override
    public void onStart(StreamController started) {
        started.disableAutoInboundFlowControl();
        boolean aborted;
        synchronized (this) {
            controller = started;
            aborted = ended;
        }
        if (aborted) {
            started.cancel();
        } else {
            started.request(1);
        }
    }

    /** It asks for one row at a time, as the size of one says nothing of the next. */
    @Override
    public void onResponse(StoredRow row) {
        boolean due;
        StreamController source;
        synchronized (this) {
            if (ended) {
                return;
            }
            rows.add(row);
            bytes += row.bytes();
            paused = bytes >= maxBytes;
            source = paused ? null : controller;
            due = waiter != null && isBatchFull();
        }
        if (source != null) {
            source.request(1);
        }
        if (due) {
            advance(false);
        }
    }

    private boolean isBatchFull() {
        return rows.size() >= batchRows || bytes >= maxBytes / 2;
    }

    @Override
    public void onComplete() {
        end(null);
    }

    @Override
    public void onError(Throwable error) {
        end(error);
    }

    private void end(@Nullable Throwable error) {
        synchronized (this) {
            if (!ended) {
                ended = true;
                failure = error;
            }
        }
        advance(true);
    }

    public CompletableFuture<List<StoredRow>> next() {
        CompletableFuture<List<StoredRow>> batch = new CompletableFuture<>();
        synchronized (this) {
            waiter = batch;
            heardAt = System.nanoTime();
            connectedAt = heardAt;
        }
        advance(false);
        return batch;
    }

    /** Serves the waiter if there is reason to, and asks for more rows if there is room; both outside the lock. */
    private void advance(boolean flush) {
        CompletableFuture<List<StoredRow>> served = null;
        List<StoredRow> batch = List.of();
        Throwable error = null;
        StreamController source = null;
        synchronized (this) {
            if (waiter != null && (ended || isBatchFull() || (flush && !rows.isEmpty()))) {
                served = waiter;
                batch = rows;
                error = rows.isEmpty() ? failure : null;
                waiter = null;
                rows = new ArrayList<>(batch.size());
                bytes = 0;
            }
            if (!ended && paused && bytes < maxBytes) {
                paused = false;
                source = controller;
            }
        }
        if (served != null) {
            Futures.settle(served, batch, error);
        }
        if (source != null) {
            source.request(1);
        }
    }

    /** Hands over the rows of a slow stream, and gives up on a silent one. A slow consumer is never a reason. */
    @Override
    public void tick(long now) {
        boolean silent;
        synchronized (this) {
            if (activity.takeHeard()) {
                heardAt = now;
            }
            if (heardAt == now || activity.isOpenSince(now - outageNanos / 2)) {
                connectedAt = now;
            }
            silent = waiter != null
                    && rows.isEmpty()
                    && (now - heardAt > silenceNanos || now - connectedAt > outageNanos);
        }
        if (silent) {
            abort(new TimeoutException(activity.describeSilence()));
        } else {
            advance(true);
        }
    }

    @Override
    public synchronized boolean isAwaited() {
        return waiter != null;
    }

    @Override
    public void abort(Throwable cause) {
        StreamController open;
        synchronized (this) {
            open = ended ? null : controller;
            ended = true;
            failure = cause;
            rows = new ArrayList<>();
        }
        if (open != null) {
            open.cancel();
        }
        advance(true);
    }
}
