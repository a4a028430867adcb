package io.github.bigtableorm.migration;

import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.operation.Engine;
import io.github.bigtableorm.internal.operation.EntityOperations;
import io.github.bigtableorm.internal.operation.Migrations;
import io.github.bigtableorm.internal.operation.WriteResult;
import io.github.bigtableorm.internal.row.RowAddress;
import io.github.bigtableorm.internal.rpc.ErrorTranslator;
import io.github.bigtableorm.internal.rpc.Futures;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.InvalidDataAccessApiUsageException;

/** One scan of an entity's rows, which has the old ones rewritten as it goes. */
final class BackfillPass {

    private static final Log LOG = LogFactory.getLog(Backfill.class);

    /** So many failures in a row that are not the rows' own mean that the rest would fail too. */
    private static final int MAX_FAILURES_IN_A_ROW = 16;

    private final Engine engine;
    private final EntityOperations<?> operations;
    private final Backfill.Settings settings;
    private final CountDownLatch stop;
    private final Semaphore free;
    private final long started = System.nanoTime();
    private final List<BackfillReport.Failure> failures = new ArrayList<>();
    private long lastProgress = started;
    private long nextTurn = started;
    private volatile long seen;
    private long patched;
    private long retried;
    private long failed;
    private int failuresInARow;
    private volatile @Nullable Throwable fatal;

    BackfillPass(Engine engine, Class<?> entity, Backfill.Settings settings, CountDownLatch stop) {
        this.engine = engine;
        this.operations = operationsOf(engine, entity);
        this.settings = settings;
        this.stop = stop;
        this.free = new Semaphore(settings.parallelism());
    }

    static EntityOperations<?> operationsOf(Engine engine, Class<?> entity) {
        EntityOperations<?> operations = engine.operations(entity);
        EntityModel<?> model = operations.entity().model();
        if (model.isAppendOnly() && !model.patches().isEmpty()) {
            throw new InvalidDataAccessApiUsageException(
                    "A backfill would rewrite the rows of %s, but its @Table is appendOnly. Keep its patches, which reads apply in memory, or remove appendOnly."
                            .formatted(model.name()));
        }
        return operations;
    }

    BackfillReport run() {
        boolean finished = false;
        try {
            finished = operations.entity().model().patches().isEmpty() || (!stopped() && scan());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            if (!Thread.currentThread().isInterrupted()) {
                fatal = e;
            }
        } finally {
            free.acquireUninterruptibly(settings.parallelism());
        }
        BackfillReport report = report(finished);
        Throwable cause = fatal;
        if (cause != null) {
            BackfillException failure = new BackfillException(report, cause);
            LOG.error(failure.getMessage());
            throw failure;
        }
        LOG.info(report + (finished ? ". Finished." : ". Stopped; another run does the rest."));
        return report;
    }

    private boolean stopped() {
        return stop.getCount() == 0 || fatal != null || Thread.currentThread().isInterrupted();
    }

    private boolean scan() throws InterruptedException {
        try (Stream<Migrations.RowState> rows =
                engine.stream(operations.migrations().rows(settings.parallelism()))) {
            long count = 0;
            for (Iterator<Migrations.RowState> each = rows.iterator(); each.hasNext(); ) {
                Migrations.RowState row = each.next();
                if (stopped() || (!row.current() && !takeUp(row.row()))) {
                    return false;
                }
                seen = ++count;
                reportProgress();
            }
            return true;
        }
    }

    /** Waits for the rate limit and for a free place. Returns false if the backfill was stopped meanwhile. */
    private boolean takeUp(RowAddress key) throws InterruptedException {
        long now = System.nanoTime();
        if (stop.await(nextTurn - now, TimeUnit.NANOSECONDS)) {
            return false;
        }
        // Time spent on current rows earns no burst.
        nextTurn = Math.max(nextTurn, now) + (long) Math.min(1e9 / settings.rowsPerSecond(), 1e18);
        free.acquire();
        Futures.attempt(() -> engine.submit(operations.migrations().migrate(key, settings.dryRun())))
                .whenComplete((outcome, error) -> {
                    try {
                        if (error == null) {
                            succeeded(outcome);
                        } else {
                            failed(key, Futures.unwrap(error));
                        }
                    } finally {
                        free.release();
                    }
                });
        return true;
    }

    private synchronized void succeeded(WriteResult outcome) {
        patched += outcome.migrated() ? 1 : 0;
        retried += outcome.lostRaces();
        failuresInARow = 0;
    }

    private synchronized void failed(RowAddress row, Throwable cause) {
        if (failed++ < BackfillReport.MAX_FAILURES) {
            failures.add(new BackfillReport.Failure(row.key(), cause));
            LOG.warn("Backfill passes over " + row + ": " + cause.getMessage());
        }
        failuresInARow = ErrorTranslator.isRowsOwn(cause) ? 0 : failuresInARow + 1;
        if (failuresInARow >= MAX_FAILURES_IN_A_ROW) {
            fatal = cause;
        }
    }

    private void reportProgress() {
        long now = System.nanoTime();
        if (now - lastProgress >= TimeUnit.NANOSECONDS.convert(settings.progressInterval())) {
            lastProgress = now;
            BackfillReport report = report(false);
            LOG.info(report + " so far.");
            settings.listener().accept(report);
        }
    }

    private synchronized BackfillReport report(boolean finished) {
        return new BackfillReport(
                operations.entity().model().type(),
                settings.dryRun(),
                seen,
                patched,
                retried,
                failed,
                List.copyOf(failures),
                finished,
                Duration.ofNanos(System.nanoTime() - started));
    }
}
