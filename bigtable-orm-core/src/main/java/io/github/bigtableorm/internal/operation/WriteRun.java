package io.github.bigtableorm.internal.operation;

import static com.google.cloud.bigtable.data.v2.models.Filters.FILTERS;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.google.bigtable.v2.Mutation;
import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import io.github.bigtableorm.engine.OutcomeUnknownException;
import io.github.bigtableorm.internal.call.Call;
import io.github.bigtableorm.internal.call.EntityBinding;
import io.github.bigtableorm.internal.row.Attempt;
import io.github.bigtableorm.internal.row.Cell;
import io.github.bigtableorm.internal.row.CellFilters;
import io.github.bigtableorm.internal.row.Fence;
import io.github.bigtableorm.internal.row.RowAddress;
import io.github.bigtableorm.internal.row.StoredRow;
import io.github.bigtableorm.internal.rpc.ErrorTranslator;
import io.github.bigtableorm.internal.rpc.Futures;
import io.github.bigtableorm.internal.rpc.WriteFailure;
import io.github.bigtableorm.internal.write.Evidence;
import io.github.bigtableorm.internal.write.KnownCells;
import io.github.bigtableorm.internal.write.Write;
import io.github.bigtableorm.internal.write.WritePlanner;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.dao.TransientDataAccessException;

/**
 * The way of every write: plan, stamp, send and, after a lost race or a failure, plan again. It ends with the write
 * applied once, with an error that means it was not, or with an {@link OutcomeUnknownException}.
 */
final class WriteRun {

    private static final long FIRST_PAUSE_MILLIS = 10;
    private static final long MAX_PAUSE_MILLIS = 1000;
    private static final long MAX_WAIT_MILLIS = 100;

    private final Call call;
    private final EntityBinding<?> entity;
    private final WritePlanner planner;
    private final Write write;
    private int lostRaces;
    private int failures;
    private long deadline;
    private long sentAt;
    private boolean alone;
    private boolean migrated;

    /** The failure of an earlier attempt that is being repeated without knowing what became of it. */
    private @Nullable WriteFailure inDoubt;

    private WriteRun(Call call, EntityBinding<?> entity, Write write) {
        this.call = call;
        this.entity = entity;
        this.planner = entity.writePlanner();
        this.write = write;
    }

    static CompletableFuture<WriteResult> run(Call call, EntityBinding<?> entity, Write write) {
        return new WriteRun(call, entity, write).start();
    }

    /** Starts with an attempt that was planned without reading. */
    static CompletableFuture<WriteResult> run(Call call, EntityBinding<?> entity, Write write, Attempt first) {
        return new WriteRun(call, entity, write).send(first);
    }

    /** Starts with a read of the whole row, which is known to be in an older format. */
    static CompletableFuture<WriteResult> migrate(Call call, EntityBinding<?> entity, RowAddress row) {
        return new WriteRun(call, entity, entity.writes().migrate(row)).readAndSend(true, null);
    }

    /** Goes on from a first attempt that failed in a batch, which was sent at the given {@link KnownCells#moment}. */
    static CompletableFuture<WriteResult> resume(
            Call call, EntityBinding<?> entity, Write write, Attempt attempt, long sentAt, WriteFailure failure) {
        WriteRun run = new WriteRun(call, entity, write);
        run.sentAt = sentAt;
        run.deadline = call.deadline();
        return run.failed(attempt, failure);
    }

    /** The result of a first attempt that was applied in a batch. */
    static WriteResult applied(EntityBinding<?> entity, Write write, Attempt attempt) {
        if (write.repeat() != Write.Repeat.FREELY) {
            entity.knownCells().wrote(attempt);
        }
        return new WriteResult(true, attempt.outcome(), attempt.seen(), false, 0);
    }

    private CompletableFuture<WriteResult> start() {
        if (failures == 0 && write.repeat() == Write.Repeat.AFTER_LOOKING && call.seemsUnavailable(write.row())) {
            // A read waits out the outage at no risk, and what it sees will tell what became of an attempt.
            deadline = call.deadline();
            failures++;
            // A caller that may not read must still be able to write.
            return look(CellFilters.NEWEST)
                    .exceptionallyCompose(error -> Futures.unwrap(error) instanceof TransientDataAccessException
                            ? failedFuture(error)
                            : completedFuture(List.of()))
                    .thenCompose(cells -> start());
        }
        Attempt attempt = planner.withoutReading(write);
        return attempt == null ? readAndSend(false, null) : send(attempt);
    }

    private CompletableFuture<WriteResult> readAndSend(boolean whole, @Nullable Fence fence) {
        return call.readRow(write.row(), whole ? FILTERS.pass() : planner.filter(write))
                .thenCompose(stored -> {
                    if (!whole && planner.needsWholeRow(write, stored)) {
                        return readAndSend(true, fence);
                    } else if (stored != null && write.repeat() == Write.Repeat.AFTER_LOOKING) {
                        entity.knownCells().saw(write.row(), stored.cells().stream());
                    }
                    return fence == null
                            ? follow(plan(stored, null), whole, null)
                            : Futures.attempt(() -> follow(plan(stored, fence), whole, fence))
                                    .handle((result, error) -> removeUnlessUsed(fence, result, error))
                                    .thenCompose(Function.identity());
                });
    }

    private WritePlanner.Plan plan(@Nullable StoredRow stored, @Nullable Fence fence) {
        try {
            return planner.afterReading(write, stored, fence);
        } catch (OptimisticLockingFailureException | DuplicateKeyException conflict) {
            entity.meters().conflict();
            throw conflict;
        }
    }

    private CompletableFuture<WriteResult> follow(WritePlanner.Plan plan, boolean whole, @Nullable Fence raised) {
        Attempt attempt = plan.attempt();
        if (attempt == null) {
            return completedFuture(result(null));
        } else if (!attempt.requiredGuard().isExact() && (raised == null || !raised.covers(attempt.requiredGuard()))) {
            Fence fence = Fence.random(
                    entity.model().columns().format(),
                    raised == null ? attempt.requiredGuard().onlyInexactProperty() : null);
            return housekeeping(fence.raise()).thenCompose(done -> readAndSend(whole, fence));
        }
        return plan.isRewrite() ? rewrite(attempt) : send(attempt);
    }

    /** A write of the whole entity removes the fence itself. One that is left behind does no harm. */
    private CompletableFuture<WriteResult> removeUnlessUsed(
            Fence fence, @Nullable WriteResult result, @Nullable Throwable error) {
        if (result != null && result.applied() && write.format() != Write.Format.CURRENT) {
            return completedFuture(result);
        }
        CompletableFuture<?> removed = error == null || ErrorTranslator.isRowsOwn(Futures.unwrap(error))
                ? housekeeping(fence.remove()).exceptionally(harmless -> result(null))
                : Futures.DONE;
        return removed.thenCompose(done -> error == null ? completedFuture(result) : failedFuture(error));
    }

    /** Whatever becomes of this request, the write itself has not been applied. */
    private CompletableFuture<WriteResult> housekeeping(Mutation mutation) {
        return beforeWriting(call, entity, entity.writes().housekeeping(write.row(), mutation));
    }

    /** Runs a write that only prepares for another, so that its failure leaves no doubt about that one. */
    static CompletableFuture<WriteResult> beforeWriting(Call call, EntityBinding<?> entity, Write preparation) {
        return run(call, entity, preparation)
                .exceptionallyCompose(error -> failedFuture(
                        Futures.unwrap(error) instanceof OutcomeUnknownException unknown
                                ? call.translate(requireNonNull(unknown.getCause()), false)
                                : error));
    }

    /** The next read shows whether a rewrite was applied, so a failure needs no look of its own. */
    private CompletableFuture<WriteResult> rewrite(Attempt rewrite) {
        return transmit(rewrite)
                .handle((applied, error) -> {
                    if (error == null) {
                        migrated |= applied;
                        return !applied ? lostRace() : write.edit().isEmpty() ? completedFuture(result(null)) : start();
                    } else if (Futures.unwrap(error) instanceof WriteFailure failure) {
                        migrated |= failure.fate() == WriteFailure.Fate.UNCLEAR;
                        return awaitTurn(rewrite, failure, nextPause(failure))
                                .thenCompose(paused -> readAndSend(true, null));
                    }
                    return CompletableFuture.<WriteResult>failedFuture(error);
                })
                .thenCompose(Function.identity());
    }

    private CompletableFuture<WriteResult> send(Attempt attempt) {
        long wait = attempt.millisToWait();
        if (wait > 0) {
            return Futures.repeat(() ->
                            call.delay(Math.min(MAX_WAIT_MILLIS, wait)).thenApply(waited -> attempt.millisToWait() > 0))
                    .thenCompose(waited -> send(attempt));
        }
        return transmit(attempt)
                .handle((applied, error) -> {
                    if (error == null) {
                        return applied ? completedFuture(result(attempt)) : guardFailed(attempt);
                    }
                    return Futures.unwrap(error) instanceof WriteFailure failure
                            ? failed(attempt, failure)
                            : CompletableFuture.<WriteResult>failedFuture(
                                    inDoubt == null ? error : call.unknown(inDoubt, Futures.unwrap(error)));
                })
                .thenCompose(Function.identity());
    }

    private CompletableFuture<Boolean> transmit(Attempt attempt) {
        if (failures == 0) {
            deadline = call.deadline();
        }
        sentAt = KnownCells.moment();
        return call.send(attempt.stamp(), alone, deadline);
    }

    private WriteResult result(@Nullable Attempt applied) {
        if (applied == null) {
            return new WriteResult(false, Map.of(), null, migrated, lostRaces);
        }
        return new WriteResult(true, applied(entity, write, applied).outcome(), applied.seen(), migrated, lostRaces);
    }

    private CompletableFuture<WriteResult> guardFailed(Attempt attempt) {
        if (attempt.followsRead()) {
            return lostRace();
        } else if (planner.guardsOnlyCondition(write)) {
            entity.meters().conflict();
            throw write.condition().refusal();
        }
        return readAndSend(false, null);
    }

    private CompletableFuture<WriteResult> lostRace() {
        entity.meters().conflict();
        failures = 0;
        return Contention.pause(call, write.row(), lostRaces++).thenCompose(paused -> readAndSend(false, null));
    }

    private CompletableFuture<WriteResult> failed(Attempt attempt, WriteFailure failure) {
        if (failure.fate() != WriteFailure.Fate.UNCLEAR) {
            return again(attempt, failure, nextPause(failure));
        }
        return switch (write.repeat()) {
            case NEVER -> failedFuture(call.unknown(failure, null));
            case FREELY -> {
                inDoubt = failure;
                yield again(attempt, failure, nextPause(failure));
            }
            case AFTER_LOOKING ->
                judge(attempt, nextPause(failure))
                        .handle((verdict, error) -> {
                            if (error != null || verdict == Evidence.Verdict.UNKNOWN) {
                                return CompletableFuture.<WriteResult>failedFuture(
                                        call.unknown(failure, error == null ? null : Futures.unwrap(error)));
                            } else if (verdict == Evidence.Verdict.NOT_APPLIED) {
                                return again(attempt, failure, 0);
                            }
                            return completedFuture(
                                    new WriteResult(true, attempt.outcome(), attempt.seen(), migrated, lostRaces));
                        })
                        .thenCompose(Function.identity());
        };
    }

    /** The pause comes before the look: a request that was cut off can end, and the next follows the look at once. */
    private CompletableFuture<Evidence.Verdict> judge(Attempt attempt, long pause) {
        Evidence evidence = new Evidence(entity.model().columns(), attempt, entity.knownCells(), sentAt);
        return call.delay(Math.min(pause, millisLeft() / 2))
                .thenCompose(paused -> look(evidence.filter()))
                .thenCompose(cells -> {
                    Evidence.Verdict verdict = evidence.judge(cells);
                    if (verdict != Evidence.Verdict.NOTHING_LEFT_TO_DO || attempt.guard() == null) {
                        return completedFuture(verdict);
                    } else if (attempt.edit().storesCell()) {
                        return completedFuture(Evidence.Verdict.UNKNOWN);
                    }
                    // The guard may have failed for cells that only patches know.
                    return call.readRow(write.row(), FILTERS.pass())
                            .thenApply(row -> row == null
                                            || entity.formats().isKnownCurrent(row)
                                            || entity.reader().visible(row) == null
                                    ? verdict
                                    : Evidence.Verdict.UNKNOWN);
                });
    }

    private CompletableFuture<List<Cell>> look(Filter filter) {
        return call.readCells(write.row(), filter, deadline).thenApply(cells -> {
            entity.knownCells().saw(write.row(), cells.stream().sorted(Cell.NEWEST_FIRST));
            return cells;
        });
    }

    /** Tries again, if there is a point in it, a write that is safe to send. */
    private CompletableFuture<WriteResult> again(Attempt attempt, WriteFailure failure, long pause) {
        return awaitTurn(attempt, failure, pause)
                .exceptionallyCompose(
                        error -> failedFuture(inDoubt == null ? error : call.unknown(inDoubt, Futures.unwrap(error))))
                .thenCompose(paused -> write.repeat() == Write.Repeat.FREELY ? send(attempt) : start());
    }

    private long nextPause(WriteFailure failure) {
        long most = Math.min(MAX_PAUSE_MILLIS, FIRST_PAUSE_MILLIS << Math.min(failures++, 10));
        return Math.max(
                failure.suggestedPauseMillis(), ThreadLocalRandom.current().nextLong(most / 2, most));
    }

    private long millisLeft() {
        return TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime()) - Call.GRACE_MILLIS;
    }

    /** Fails with the failure's own error unless there is reason and time to try again. */
    private CompletableFuture<Void> awaitTurn(Attempt attempt, WriteFailure failure, long pause) {
        if (failure.mayBeAnothers() && !alone && !failure.isPassing()) {
            alone = true;
            deadline = call.deadline();
            return Futures.DONE;
        } else if (!failure.isPassing() || millisLeft() <= pause) {
            return failedFuture(call.translate(failure, attempt.guard() != null || attempt.increment() != null));
        }
        return pause == 0 ? Futures.DONE : call.delay(pause);
    }
}
