package io.github.bigtableorm.migration;

import io.github.bigtableorm.internal.operation.Engine;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.template.BigtableTemplate;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.springframework.util.Assert;

/**
 * Rewrites the rows of an entity that are in an older format. A row is rewritten only if nobody changed it meanwhile,
 * so a backfill can run beside the application and beside other backfills, and can be stopped and run again.
 *
 * <p>Instances are immutable: each setting returns a new one.
 */
public final class Backfill {

    private final Engine engine;
    private final Settings settings;

    record Settings(
            int parallelism,
            double rowsPerSecond,
            boolean dryRun,
            Duration progressInterval,
            Consumer<BackfillReport> listener) {}

    public Backfill(BigtableTemplate template) {
        this(
                Engine.of(template.getEngine()),
                new Settings(8, Double.POSITIVE_INFINITY, false, Duration.ofSeconds(10), report -> {}));
    }

    private Backfill(Engine engine, Settings settings) {
        this.engine = engine;
        this.settings = settings;
    }

    /** How many key ranges are scanned, and how many rows rewritten, at once. The default is 8. */
    public Backfill parallelism(int parallelism) {
        Assert.isTrue(parallelism > 0, "The parallelism must be at least 1");
        return new Backfill(
                engine,
                new Settings(
                        parallelism,
                        settings.rowsPerSecond,
                        settings.dryRun,
                        settings.progressInterval,
                        settings.listener));
    }

    /** The most old rows to take up in a second. Rows that are already current do not count. By default, no limit. */
    public Backfill rowsPerSecond(double rowsPerSecond) {
        Assert.isTrue(rowsPerSecond > 0, "The rate must be above 0");
        return new Backfill(
                engine,
                new Settings(
                        settings.parallelism,
                        rowsPerSecond,
                        settings.dryRun,
                        settings.progressInterval,
                        settings.listener));
    }

    /** A dry run patches and decodes each old row, and reports as a real one would, but writes nothing. */
    public Backfill dryRun(boolean dryRun) {
        return new Backfill(
                engine,
                new Settings(
                        settings.parallelism,
                        settings.rowsPerSecond,
                        dryRun,
                        settings.progressInterval,
                        settings.listener));
    }

    /** How often progress is logged and handed to the listener, which runs on the backfill's thread. */
    public Backfill onProgress(Duration interval, Consumer<BackfillReport> listener) {
        Assert.isTrue(!interval.isNegative(), "The interval must not be negative");
        return new Backfill(
                engine,
                new Settings(settings.parallelism, settings.rowsPerSecond, settings.dryRun, interval, listener));
    }

    /**
     * Runs on this thread, until done or interrupted. A row that cannot be patched is counted and passed over.
     *
     * @throws BackfillException if the table cannot be scanned, or row after row fails for a reason not its own
     */
    public BackfillReport run(Class<?> entity) {
        return new BackfillPass(engine, entity, settings, new CountDownLatch(1)).run();
    }

    /** As {@link #run}, for each entity of the mapping context that has patches and is not {@code appendOnly}, in turn. */
    public List<BackfillReport> runAll() {
        return patchedEntities().stream().map(this::run).toList();
    }

    /** Runs in the background, for the given entities in turn. */
    public BackfillJob start(Class<?>... entities) {
        return new BackfillJob(engine, List.of(entities), settings);
    }

    /** Runs in the background, for the entities of {@link #runAll}. */
    public BackfillJob startAll() {
        return new BackfillJob(engine, patchedEntities(), settings);
    }

    private List<Class<?>> patchedEntities() {
        return engine.mappingContext().layouts().stream()
                .filter(model -> model.formatVersion() > 1 && !model.isAppendOnly())
                .<Class<?>>map(EntityLayout::type)
                .toList();
    }
}
