package io.github.bigtableorm.benchmarks;

import io.github.bigtableorm.benchmarks.backend.Backend;
import io.github.bigtableorm.benchmarks.backend.Servers;
import io.github.bigtableorm.benchmarks.measure.Schedule;
import io.github.bigtableorm.benchmarks.report.Report;
import io.github.bigtableorm.benchmarks.scenario.Rig;
import io.github.bigtableorm.benchmarks.scenario.Scenario;
import io.github.bigtableorm.benchmarks.soak.Soak;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.springframework.util.Assert;

/** Runs the chosen scenarios. A missed target is reported; only a scenario that fails makes the run fail. */
public final class Benchmarks {

    private static final Duration FULL_RUN = Duration.ofMinutes(15);
    private static final Duration LONGEST_SHARE = Duration.ofSeconds(30);

    private record Run(Scenario scenario, Backend backend) {}

    private Benchmarks() {}

    public static void main(String[] arguments) throws IOException {
        Locale.setDefault(Locale.ROOT);
        Logger.getLogger("").setLevel(Level.WARNING);
        if (List.of(arguments).contains("--help")) {
            System.out.println(Options.USAGE);
            return;
        }
        Options options;
        List<Run> runs;
        try {
            options = Options.parse(arguments);
            runs = choose(options);
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage() + "\n" + Options.USAGE);
            System.exit(2);
            return;
        }
        if (options.list()) {
            runs.forEach(run -> System.out.println(run.scenario.name() + " " + run.backend));
            return;
        }
        boolean passed;
        try (Servers servers = new Servers()) {
            passed = options.soak() != null ? soak(servers, options.soak(), options) : compare(servers, runs, options);
        }
        System.exit(passed ? 0 : 1);
    }

    private static List<Run> choose(Options options) {
        List<Run> runs = Scenario.all().stream()
                .filter(scenario -> options.only().matcher(scenario.name()).find())
                .flatMap(scenario -> scenario.backends().stream()
                        .filter(options.backends()::contains)
                        .limit(options.quick() ? 1 : Long.MAX_VALUE)
                        .map(backend -> new Run(scenario, backend)))
                .toList();
        Assert.isTrue(!runs.isEmpty(), "No scenario has such a name on those backends. Try --list.");
        return runs;
    }

    private static boolean soak(Servers servers, Duration length, Options options) {
        try (Rig rig = new Rig(servers.connect(Backend.EMULATOR), options.quick(), options.observe())) {
            return new Soak(rig).run(length);
        }
    }

    private static boolean compare(Servers servers, List<Run> runs, Options options) throws IOException {
        Files.createDirectories(options.out());
        Report report = new Report(options.quick(), options.observe());
        long end = System.nanoTime() + FULL_RUN.toNanos();
        double weightLeft =
                runs.stream().mapToInt(run -> run.scenario.weight(run.backend)).sum();
        for (Run run : runs) {
            String name = run.scenario.name();
            int weight = run.scenario.weight(run.backend);
            // A scenario that overruns takes its time from those after it, not from the whole.
            long share = Math.min(Math.max(LONGEST_SHARE.toNanos(), TimeUnit.SECONDS.toNanos(weight)), (long)
                    ((end - System.nanoTime()) * (weight / weightLeft)));
            weightLeft -= weight;
            long start = System.nanoTime();
            Schedule schedule = new Schedule(
                    start + (options.seconds() != null ? options.seconds().toNanos() : options.quick() ? 0 : share),
                    options.quick() ? 1 : 3,
                    options.jfr() ? options.out().resolve(name.replace('/', '-') + "-" + run.backend + ".jfr") : null);
            try (Rig rig = new Rig(servers.connect(run.backend), options.quick(), options.observe())) {
                run.scenario
                        .body()
                        .run(rig, schedule)
                        .forEach(result -> System.err.println(report.add(name, run.backend, result)));
            } catch (IOException | RuntimeException e) {
                e.printStackTrace(System.err);
                report.fail(name, run.backend, e);
            }
            System.err.printf("  %s on %s took %.1f s%n", name, run.backend, (System.nanoTime() - start) / 1e9);
        }
        System.out.println(report.markdown());
        Files.writeString(options.out().resolve("results.md"), report.markdown());
        Files.writeString(options.out().resolve("ratios.svg"), report.chart());
        System.err.println("Wrote results.md and ratios.svg to " + options.out());
        return !report.hasFailures();
    }
}
