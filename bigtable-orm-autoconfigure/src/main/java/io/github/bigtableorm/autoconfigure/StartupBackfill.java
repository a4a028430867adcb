package io.github.bigtableorm.autoconfigure;

import io.github.bigtableorm.migration.Backfill;
import io.github.bigtableorm.migration.BackfillJob;
import io.github.bigtableorm.migration.BackfillReport;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.SmartLifecycle;
import org.springframework.util.Assert;

/** Runs the backfill from when the application starts until it is done or the application stops. */
final class StartupBackfill implements SmartLifecycle {

    private final BigtableProperties.Migration settings;
    private final ObjectProvider<Backfill> backfill;
    private volatile @Nullable BackfillJob job;

    StartupBackfill(BigtableProperties.Migration settings, ObjectProvider<Backfill> backfill) {
        this.settings = settings;
        this.backfill = backfill;
    }

    @Override
    public boolean isAutoStartup() {
        return settings.onStartup();
    }

    @Override
    public void start() {
        // An explicit start of the context also starts what does not start by itself.
        if (!settings.onStartup()) {
            return;
        }
        if (settings.awaitCompletion()) {
            for (BackfillReport report : backfill.getObject().runAll()) {
                Assert.state(report.isComplete(), () -> report + ". Mend the rows or the patch, and start again.");
            }
        } else {
            job = backfill.getObject().startAll();
        }
    }

    @Override
    public void stop() {
        BackfillJob running = job;
        job = null;
        if (running != null) {
            running.close();
        }
    }

    @Override
    public boolean isRunning() {
        return job != null;
    }

    /** Before the web server, so that an awaited backfill is over when the first request comes. */
    @Override
    public int getPhase() {
        return 0;
    }
}
