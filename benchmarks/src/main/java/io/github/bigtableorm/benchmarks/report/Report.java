package io.github.bigtableorm.benchmarks.report;

import io.github.bigtableorm.benchmarks.backend.Backend;
import io.github.bigtableorm.benchmarks.measure.Result;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Collects the results of a run. */
public final class Report {

    private static final String HEADER = """
            | Scenario | Backend | Measure | Baseline | Repository | Result | Spread (rounds) | Target | Verdict | CPU µs/row, baseline / repository | Allocated kB/row, baseline / repository |
            |---|---|---|--:|--:|--:|--:|--:|---|--:|--:|
            """;

    private final String conditions;
    private final List<Line> lines = new ArrayList<>();
    private final List<String> failures = new ArrayList<>();

    public Report(boolean quick, boolean observed) throws IOException {
        this.conditions = Machine.describe() + " Observation was " + (observed ? "on." : "off.")
                + (quick ? " **This was a quick run, with small data and no warm-up: its figures mean little.**" : "");
    }

    /** Returns the result's line of the table. */
    public String add(String scenario, Backend backend, Result result) {
        Line line = new Line(scenario, backend, result);
        lines.add(line);
        return line.markdown();
    }

    public void fail(String scenario, Backend backend, Throwable cause) {
        failures.add("\n**%s failed on %s:** %s\n".formatted(scenario, backend, cause));
    }

    public boolean hasFailures() {
        return !failures.isEmpty();
    }

    public String markdown() {
        long targets =
                lines.stream().filter(line -> line.result().target() != null).count();
        long missed = lines.stream().filter(line -> line.result().isMissed()).count();
        return "%s\n\n%d of %d targets met.\n\n".formatted(conditions, targets - missed, targets)
                + HEADER
                + lines.stream().map(line -> line.markdown() + "\n").collect(Collectors.joining())
                + String.join("", failures);
    }

    public String chart() {
        return Chart.of(lines.stream()
                .filter(line -> line.result().kind() == Result.Kind.ADVANTAGE)
                .toList());
    }
}
