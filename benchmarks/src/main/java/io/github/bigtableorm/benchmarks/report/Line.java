package io.github.bigtableorm.benchmarks.report;

import io.github.bigtableorm.benchmarks.backend.Backend;
import io.github.bigtableorm.benchmarks.measure.Result;
import io.github.bigtableorm.benchmarks.measure.Spread;
import io.github.bigtableorm.benchmarks.measure.Target;

/** A result, and where it came from. */
record Line(String scenario, Backend backend, Result result) {

    String markdown() {
        Spread figure = result.figure();
        Target target = result.target();
        return "| "
                + String.join(
                        " | ",
                        scenario,
                        backend.toString(),
                        result.measure(),
                        result.baseline(),
                        result.ours(),
                        Double.isNaN(figure.median()) ? "" : "**" + show(figure.median()) + "**",
                        figure.rounds() < 2
                                ? ""
                                : "%s to %s (%d)".formatted(show(figure.min()), show(figure.max()), figure.rounds()),
                        target == null ? "" : (target.isMinimum() ? "≥ " : "≤ ") + show(target.bound()),
                        target == null ? "" : result.isMissed() ? "**missed**" : "met",
                        result.cpu(),
                        result.allocation())
                + " |";
    }

    private String show(double figure) {
        return result.kind() == Result.Kind.EXTRA_MILLIS ? "%+.0f ms".formatted(figure) : times(figure);
    }

    /** A ratio, with enough digits that a very small one does not read as zero. */
    static String times(double ratio) {
        return (ratio < 0.05 ? "%.2gx" : "%.2fx").formatted(ratio);
    }
}
