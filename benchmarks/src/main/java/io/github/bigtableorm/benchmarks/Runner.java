package io.github.bigtableorm.benchmarks;

import com.google.common.base.Splitter;
import io.github.bigtableorm.benchmarks.backend.Backend;
import io.github.bigtableorm.benchmarks.backend.Connection;
import io.github.bigtableorm.benchmarks.backend.Servers;
import io.github.bigtableorm.benchmarks.measure.Result;
import io.github.bigtableorm.benchmarks.measure.Schedule;
import io.github.bigtableorm.benchmarks.report.Report;
import io.github.bigtableorm.benchmarks.scenario.Rig;
import io.github.bigtableorm.benchmarks.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Shares out the time among scenarios, and keeps one that fails or hangs from costing the others their results. */
final class Runner implements AutoCloseable {

    private static final long LONGEST_SHARE_SECONDS = 30;
    private static final Duration REHEARSAL = Duration.ofSeconds(8);

    record Run(Scenario scenario, Backend backend) {

        int weight() {
            return scenario.weight(backend);
        }

        /** The call that it times, as in "save" for "save/8-callers". */
        String family() {
            return Splitter.on('/').splitToList(scenario.name()).get(0);
        }
    }

    private final Options options;
    private final Duration grace;
    private final Report report;
    private final Set<String> warmFamilies = new HashSet<>();
    private Servers servers = new Servers();

    /** A scenario is given up when it has overrun its time by the grace. */
    Runner(Options options, Duration grace) throws IOException {
        this.options = options;
        this.grace = grace;
        this.report = new Report(options.quick(), options.observe());
    }

    Report run(List<Run> runs) throws IOException, InterruptedException {
        Files.createDirectories(options.out());
        long end = System.nanoTime() + options.budget().toNanos();
        double weightLeft = runs.stream().mapToInt(Run::weight).sum();
        for (Run run : runs) {
            rehearse(run);
            long start = System.nanoTime();
            // A scenario that overruns takes its time from those after it, not from the whole.
            long share = Math.min(TimeUnit.SECONDS.toNanos(Math.max(LONGEST_SHARE_SECONDS, run.weight())), (long)
                    (Math.max(0, end - start) * (run.weight() / weightLeft)));
            weightLeft -= run.weight();
            long nanos = options.seconds() != null ? options.seconds().toNanos() : options.quick() ? 0 : share;
            attempt(run, nanos)
                    .forEach(result -> System.err.println(report.add(run.scenario.name(), run.backend, result)));
            System.err.printf(
                    "  %s on %s took %.1f s%n", run.scenario.name(), run.backend, (System.nanoTime() - start) / 1e9);
            Files.writeString(options.out().resolve("results.md"), report.markdown());
            Files.writeString(options.out().resolve("ratios.svg"), report.chart());
        }
        return report;
    }

    /**
     * Calls that mostly wait are too few to get the client compiled, and a cold client flatters the side that sends
     * fewer requests. So their family runs on the replay server first, unreported if it was not chosen.
     */
    private void rehearse(Run run) throws IOException, InterruptedException {
        if (!warmFamilies.add(run.family())
                || options.quick()
                || run.backend.tablets().count() == 1) {
            return;
        }
        for (Scenario scenario : Scenario.all()) {
            Run rehearsal = new Run(scenario, Backend.REPLAY);
            if (rehearsal.weight() > 0 && rehearsal.family().equals(run.family())) {
                attempt(rehearsal, Math.min(REHEARSAL.toNanos(), TimeUnit.SECONDS.toNanos(rehearsal.weight())));
                return;
            }
        }
    }

    /** Gives no results if the scenario fails, which is then in the report. */
    private List<Result> attempt(Run run, long nanos) throws IOException, InterruptedException {
        String name = run.scenario.name();
        Schedule schedule = new Schedule(
                System.nanoTime() + nanos,
                options.quick() ? 1 : 3,
                options.jfr() ? options.out().resolve(name.replace('/', '-') + "-" + run.backend + ".jfr") : null);
        Connection connection = servers.connect(run.backend);
        FutureTask<List<Result>> task = new FutureTask<>(() -> {
            try (Rig rig = new Rig(connection, options.quick(), options.observe())) {
                return run.scenario.body().run(rig, schedule);
            }
        });
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        thread.start();
        // A recording is made after the scenario's time, and takes less than that again.
        Duration limit = grace.plusNanos(options.jfr() ? 2 * nanos : nanos);
        try {
            return task.get(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            fail(run, e.getCause() == null ? e : e.getCause());
        } catch (TimeoutException e) {
            TimeoutException hung = new TimeoutException("Not finished after " + limit.toSeconds() + " s");
            hung.setStackTrace(thread.getStackTrace());
            task.cancel(true);
            fail(run, hung);
        }
        return List.of();
    }

    /** What is left of the scenario would disturb the next, so it loses its servers and the JVMs that it started. */
    private void fail(Run run, Throwable cause) throws IOException {
        cause.printStackTrace(System.err);
        report.fail(run.scenario.name(), run.backend, cause);
        servers.close();
        ProcessHandle.current().children().forEach(ProcessHandle::destroy);
        servers = new Servers();
    }

    @Override
    public void close() throws IOException {
        servers.close();
    }
}
