package io.github.bigtableorm.benchmarks.scenario;

import java.util.Locale;

/** The kind of repository that a scenario calls. */
enum Face {
    BLOCKING,
    ASYNC,
    REACTIVE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
