package io.github.bigtableorm.benchmarks.measure;

import org.jspecify.annotations.Nullable;

/**
 * One line of the report.
 *
 * @param measure what was measured, such as "p99"
 * @param baseline the baseline's own figure, with its unit
 * @param figure what the target applies to; not a number if the work did not finish
 * @param cpu microseconds a row, the baseline's and ours, or empty
 * @param allocation kilobytes a row, likewise
 */
public record Result(
        String measure,
        String baseline,
        String ours,
        Spread figure,
        Kind kind,
        @Nullable Target target,
        String cpu,
        String allocation) {

    public enum Kind {
        /** How many times better ours is. */
        ADVANTAGE,
        /** The same, where the baseline is not hand-written code but the library at another job. */
        OWN_RATIO,
        /** How many times longer a larger job takes. */
        GROWTH,
        /** How many milliseconds longer ours takes. */
        EXTRA_MILLIS
    }

    /** Says which of a scenario's cases was measured. */
    public Result of(String subject) {
        return new Result(measure + ", " + subject, baseline, ours, figure, kind, target, cpu, allocation);
    }

    public boolean isMissed() {
        return target != null && !target.isMetBy(figure.median());
    }
}
