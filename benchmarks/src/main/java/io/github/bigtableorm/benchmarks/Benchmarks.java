package io.github.bigtableorm.benchmarks;

import io.github.bigtableorm.benchmarks.Runner.Run;
import io.github.bigtableorm.benchmarks.backend.Backend;
import io.github.bigtableorm.benchmarks.backend.Servers;
import io.github.bigtableorm.benchmarks.report.Report;
import io.github.bigtableorm.benchmarks.scenario.Rig;
import io.github.bigtableorm.benchmarks.scenario.Scenario;
import io.github.bigtableorm.benchmarks.soak.Soak;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.springframework.util.Assert;

/** Runs the chosen scenarios. A missed target is reported; only a scenario that fails makes the run fail. */
public final class Benchmarks {

    /** Longer than any scenario overruns on a busy machine. */
    private static final Duration GRACE = Duration.ofMinutes(3);

    private Benchmarks() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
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
            runs.forEach(run -> System.out.println(run.scenario().name() + " " + run.backend()));
            return;
        }
        boolean passed = options.soak() != null ? soak(options.soak(), options) : compare(runs, options);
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

    private static boolean soak(Duration length, Options options) throws IOException {
        try (Servers servers = new Servers();
                Rig rig = new Rig(servers.connect(Backend.EMULATOR), options.quick(), options.observe())) {
            return new Soak(rig).run(length);
        }
    }

    private static boolean compare(List<Run> runs, Options options) throws IOException, InterruptedException {
        try (Runner runner = new Runner(options, GRACE)) {
            Report report = runner.run(runs);
            System.out.println(report.markdown());
            System.err.println("Wrote results.md and ratios.svg to " + options.out());
            return !report.hasFailures();
        }
    }
}
