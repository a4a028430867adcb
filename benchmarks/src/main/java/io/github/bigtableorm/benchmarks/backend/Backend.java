package io.github.bigtableorm.benchmarks.backend;

import java.time.Duration;
import java.util.Locale;

/** What stands at the other end of the client's connection. */
public enum Backend {
    /** A server that sends back bytes it has ready. It ignores filters, and takes every condition to hold. */
    REPLAY,
    /** Google's emulator, which does real work on the same cores. */
    EMULATOR,
    /** The replay server with a model of tablets. */
    TABLETS,
    /** The model with more tablets and shorter delays, so that nothing is tuned to one setting. */
    TABLETS_NEAR,
    /** As {@link #TABLETS}, with one tablet that is slow. */
    TABLETS_SLOW;

    public Tablets tablets() {
        return switch (this) {
            case REPLAY, EMULATOR -> Tablets.ONE;
            case TABLETS -> new Tablets(64, micros(4000), micros(1000), micros(50));
            case TABLETS_NEAR -> new Tablets(256, micros(1000), micros(200), micros(10));
            case TABLETS_SLOW -> TABLETS.tablets().withSlowTablet(Duration.ofMillis(200));
        };
    }

    private static Duration micros(long count) {
        return Duration.ofNanos(1000 * count);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
