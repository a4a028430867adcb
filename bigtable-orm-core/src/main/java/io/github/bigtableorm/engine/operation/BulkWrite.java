package io.github.bigtableorm.engine.operation;

import io.github.bigtableorm.engine.BulkWriteException;
import io.github.bigtableorm.engine.BulkWriteException.Failure;
import io.github.bigtableorm.engine.Call;
import io.github.bigtableorm.engine.ErrorTranslator;
import io.github.bigtableorm.engine.Futures;
import io.github.bigtableorm.engine.MissingSchemaException;
import io.github.bigtableorm.engine.WriteBatch;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.dao.PermissionDeniedDataAccessException;

/** One run of many writes to different rows: in batches where they are blind, and otherwise side by side. */
final class BulkWrite {

    private static final int BATCHES_IN_FLIGHT = 8;
    private static final int ROWS_IN_FLIGHT = 64;

    /** After so many failures in a row that are not the rows' own, the rest is not sent: each would wait as long. */
    private static final int MAX_FAILURES_IN_A_ROW = 64;

    private final Call call;
    private final RowWriter<?> writer;
    private final List<PendingWrite> writes;
    private final SortedMap<Integer, Failure> failures = new TreeMap<>();
    private int next;
    private int failuresInARow;
    private @Nullable Throwable stoppedBy;

    private BulkWrite(Call call, RowWriter<?> writer, List<PendingWrite> writes) {
        this.call = call;
        this.writer = writer;
        this.writes = writes;
    }

    /** Gives the failures, by position. */
    static CompletableFuture<SortedMap<Integer, Failure>> send(
            Call call, RowWriter<?> writer, List<PendingWrite> writes) {
        return new BulkWrite(call, writer, writes).run();
    }

    /** A conflict is what callers catch, so if every failure is one, it carries the details as its cause. */
    static DataAccessException failure(String table, int total, Collection<Failure> failures) {
        BulkWriteException all = new BulkWriteException(table, total, List.copyOf(failures));
        return failures.stream().allMatch(failure -> failure.cause() instanceof OptimisticLockingFailureException)
                ? new OptimisticLockingFailureException(all.getMessage(), all)
                : all;
    }

    private CompletableFuture<SortedMap<Integer, Failure>> run() {
        boolean blind = writes.stream().allMatch(PendingWrite::isBlind);
        Iterator<Integer> starts = new Iterator<>() {
            @Override
            public boolean hasNext() {
                return next < writes.size() && stoppedBy == null;
            }

            @Override
            public Integer next() {
                return next;
            }
        };
        return (blind
                        ? Futures.pipeline(starts, BATCHES_IN_FLIGHT, this::sendBatch)
                        : Futures.pipeline(starts, ROWS_IN_FLIGHT, this::sendRow))
                .thenApply(done -> {
                    for (; stoppedBy != null && next < writes.size(); next++) {
                        failures.put(next, new Failure(writes.get(next).id(), stoppedBy, false));
                    }
                    return failures;
                });
    }

    private CompletableFuture<?> sendBatch(int start) {
        WriteBatch batch = new WriteBatch();
        while (next < writes.size() && batch.offer(writes.get(next).write())) {
            next++;
        }
        return call.mutateAll(batch).handle((failed, error) -> {
            for (int i = 0; i < batch.size(); i++) {
                settle(start + i, error != null ? error : failed.get(i), batch.wasSentExactlyOnce());
            }
            return true;
        });
    }

    private CompletableFuture<?> sendRow(int index) {
        next++;
        return Futures.attempt(() -> writer.send(call, writes.get(index))).handle((done, error) -> {
            settle(index, error, writes.get(index).guard() != null);
            return true;
        });
    }

    private void settle(int index, @Nullable Throwable error, boolean sentOnce) {
        if (error == null) {
            failuresInARow = 0;
            return;
        }
        Throwable cause = Futures.unwrap(error);
        if (cause instanceof CancellationException cancelled) {
            throw cancelled;
        }
        boolean refused = ErrorTranslator.isRefusal(cause);
        boolean systemic = !refused
                || cause instanceof MissingSchemaException
                || cause instanceof PermissionDeniedDataAccessException;
        // A fault of the row's own is refused every time, but rights and schemas can change between two attempts.
        boolean unchanged = refused && (sentOnce || !systemic);
        failures.put(index, new Failure(writes.get(index).id(), cause, !unchanged));
        failuresInARow = systemic ? failuresInARow + 1 : 0;
        if (failuresInARow >= MAX_FAILURES_IN_A_ROW) {
            stoppedBy = cause;
        }
    }
}
