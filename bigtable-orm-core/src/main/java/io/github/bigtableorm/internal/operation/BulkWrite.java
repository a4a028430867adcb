package io.github.bigtableorm.internal.operation;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.github.bigtableorm.engine.BulkWriteException;
import io.github.bigtableorm.engine.OutcomeUnknownException;
import io.github.bigtableorm.internal.call.Call;
import io.github.bigtableorm.internal.call.EntityBinding;
import io.github.bigtableorm.internal.row.Attempt;
import io.github.bigtableorm.internal.rpc.ErrorTranslator;
import io.github.bigtableorm.internal.rpc.Futures;
import io.github.bigtableorm.internal.rpc.WriteBatch;
import io.github.bigtableorm.internal.rpc.WriteFailure;
import io.github.bigtableorm.internal.write.KnownCells;
import io.github.bigtableorm.internal.write.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.OptimisticLockingFailureException;

/**
 * Many writes to different rows. If all are unconditional their first attempts go in batches, and otherwise they run
 * side by side.
 */
final class BulkWrite {

    private static final int BATCHES_IN_FLIGHT = 8;
    private static final int ROWS_IN_FLIGHT = 64;

    /** After so many failures in a row that are not the rows' own, the rest is not sent: each would wait as long. */
    private static final int MAX_FAILURES_IN_A_ROW = 64;

    private final Call call;
    private final EntityBinding<?> entity;
    private final List<Write> writes;
    private final ObjIntConsumer<WriteResult> results;
    private final SortedMap<Integer, BulkWriteException.Failure> failures = new TreeMap<>();
    private int next;
    private @Nullable Attempt leftOver;
    private int failuresInARow;
    private @Nullable Throwable stoppedBy;

    private BulkWrite(Call call, EntityBinding<?> entity, List<Write> writes, ObjIntConsumer<WriteResult> results) {
        this.call = call;
        this.entity = entity;
        this.writes = writes;
        this.results = results;
    }

    /** Hands on the result of each write that has one, with its position, and then fails if any has none. */
    static CompletableFuture<Void> run(
            Call call, EntityBinding<?> entity, List<Write> writes, ObjIntConsumer<WriteResult> results) {
        return new BulkWrite(call, entity, writes, results).run();
    }

    private CompletableFuture<Void> run() {
        boolean batched = writes.stream().allMatch(entity.writePlanner()::isUnconditional);
        return Futures.workers(
                        batched ? BATCHES_IN_FLIGHT : ROWS_IN_FLIGHT,
                        () -> next < writes.size() && stoppedBy == null,
                        batched ? this::sendBatch : this::sendRow)
                .thenRun(this::finish);
    }

    private CompletableFuture<?> sendRow() {
        int index = next++;
        return settle(index, () -> WriteRun.run(call, entity, writes.get(index)));
    }

    private CompletableFuture<?> sendBatch() {
        int start = next;
        WriteBatch batch = new WriteBatch();
        List<Attempt> attempts = new ArrayList<>();
        for (; next < writes.size(); next++) {
            Attempt attempt = leftOver != null
                    ? leftOver
                    : requireNonNull(entity.writePlanner().withoutReading(writes.get(next)));
            leftOver = attempt;
            if (attempt.millisToWait() > 0 || !batch.offer(attempt)) {
                break;
            }
            leftOver = null;
            attempts.add(attempt.stamp());
        }
        if (attempts.isEmpty()) {
            Attempt waiting = requireNonNull(leftOver);
            int index = next++;
            leftOver = null;
            return settle(index, () -> WriteRun.run(call, entity, writes.get(index), waiting));
        }
        long sentAt = KnownCells.moment();
        return call.send(batch)
                .handle((failed, error) -> {
                    List<Integer> unfinished = new ArrayList<>();
                    for (int i = 0; i < attempts.size(); i++) {
                        if (error != null) {
                            fail(start + i, error);
                        } else if (failed.containsKey(i)) {
                            unfinished.add(i);
                        } else {
                            succeed(start + i, WriteRun.applied(entity, writes.get(start + i), attempts.get(i)));
                        }
                    }
                    return Futures.pipeline(
                            unfinished.iterator(),
                            ROWS_IN_FLIGHT,
                            i -> settle(
                                    start + i,
                                    () -> resume(start + i, attempts.get(i), sentAt, requireNonNull(failed.get(i)))));
                })
                .thenCompose(Function.identity());
    }

    private CompletableFuture<WriteResult> resume(int index, Attempt attempt, long sentAt, WriteFailure failure) {
        if (stoppedBy == null) {
            return WriteRun.resume(call, entity, writes.get(index), attempt, sentAt, failure);
        }
        return failedFuture(
                failure.fate() == WriteFailure.Fate.UNCLEAR
                        ? call.unknown(failure, null)
                        : call.translate(failure, false));
    }

    private CompletableFuture<?> settle(int index, Supplier<CompletableFuture<WriteResult>> run) {
        return Futures.attempt(run).handle((result, error) -> {
            if (error == null) {
                succeed(index, result);
            } else {
                fail(index, error);
            }
            return true;
        });
    }

    private void succeed(int index, WriteResult result) {
        failuresInARow = 0;
        results.accept(result, index);
    }

    private void fail(int index, Throwable error) {
        Throwable cause = Futures.unwrap(error);
        if (cause instanceof CancellationException cancelled) {
            throw cancelled;
        }
        failures.put(
                index,
                new BulkWriteException.Failure(
                        writes.get(index).id(), cause, cause instanceof OutcomeUnknownException));
        failuresInARow = ErrorTranslator.isRowsOwn(cause) ? 0 : failuresInARow + 1;
        if (failuresInARow >= MAX_FAILURES_IN_A_ROW) {
            stoppedBy = cause;
        }
    }

    /** A conflict is what callers catch, so if every failure is one, it carries the details as its cause. */
    private void finish() {
        for (; stoppedBy != null && next < writes.size(); next++) {
            failures.put(next, new BulkWriteException.Failure(writes.get(next).id(), stoppedBy, false));
        }
        if (!failures.isEmpty()) {
            BulkWriteException all =
                    new BulkWriteException(call.table(), writes.size(), List.copyOf(failures.values()));
            throw failures.values().stream()
                            .allMatch(failure -> failure.cause() instanceof OptimisticLockingFailureException)
                    ? new OptimisticLockingFailureException(all.getMessage(), all)
                    : all;
        }
    }
}
