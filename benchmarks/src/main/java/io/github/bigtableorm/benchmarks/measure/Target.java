package io.github.bigtableorm.benchmarks.measure;

/** A bound on a figure. */
public record Target(double bound, boolean isMinimum) {

    public static Target atLeast(double bound) {
        return new Target(bound, true);
    }

    public static Target atMost(double bound) {
        return new Target(bound, false);
    }

    public boolean isMetBy(double figure) {
        return isMinimum ? figure >= bound : figure <= bound;
    }
}
