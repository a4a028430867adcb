package io.github.bigtableorm.benchmarks.measure;

import org.jspecify.annotations.Nullable;

/** A figure that can be read off a round. */
public enum Metric {
    THROUGHPUT("throughput", "%,.0f rows/s"),
    P50("p50", "%,.3f ms"),
    P99("p99", "%,.3f ms"),
    RECEIVED("bytes received", "%,.0f B/call");

    final String label;
    final String format;

    Metric(String label, String format) {
        this.label = label;
        this.format = format;
    }

    double of(Sample sample) {
        return switch (this) {
            case THROUGHPUT -> sample.rows() * 1e9 / sample.nanos();
            case P50 -> sample.p50Nanos() / 1e6;
            case P99 -> sample.p99Nanos() / 1e6;
            case RECEIVED -> (double) sample.receivedBytes() / sample.calls();
        };
    }

    /** Above 1 where ours is the better. */
    double advantage(Sample baseline, Sample ours) {
        return this == THROUGHPUT ? of(ours) / of(baseline) : of(baseline) / of(ours);
    }

    public Goal atLeast(double ratio) {
        return new Goal(this, Target.atLeast(ratio));
    }

    public Goal noWorseThan(double factor) {
        return atLeast(1 / factor);
    }

    public Goal reported() {
        return new Goal(this, null);
    }

    /** A metric to report, and its target if it has one. */
    public record Goal(Metric metric, @Nullable Target target) {}
}
