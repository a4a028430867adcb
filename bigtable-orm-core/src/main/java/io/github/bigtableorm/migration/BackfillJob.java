package io.github.bigtableorm.migration;

import io.github.bigtableorm.internal.operation.Engine;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;

/** A backfill that runs on a thread of its own. */
public final class BackfillJob implements AutoCloseable {

    private final CountDownLatch stop = new CountDownLatch(1);
    private final CompletableFuture<List<BackfillReport>> reports;

    BackfillJob(Engine engine, List<Class<?>> entities, Backfill.Settings settings) {
        entities.forEach(entity -> BackfillPass.operationsOf(engine, entity));
        this.reports = CompletableFuture.supplyAsync(
                () -> entities.stream()
                        .map(entity -> new BackfillPass(engine, entity, settings, stop).run())
                        .toList(),
                task -> {
                    Thread thread = new Thread(task, "bigtable-backfill");
                    thread.setDaemon(true);
                    thread.start();
                });
    }

    /** One report for each entity, once the job has finished or stopped. It fails with a {@link BackfillException}. */
    public CompletableFuture<List<BackfillReport>> reports() {
        return reports.copy();
    }

    /** Has the job take up no more rows, and returns at once. */
    public void stop() {
        stop.countDown();
    }

    /** Stops the job and waits for the rows that it is working on. */
    @Override
    public void close() {
        stop();
        reports.exceptionally(logged -> List.of()).join();
    }
}
