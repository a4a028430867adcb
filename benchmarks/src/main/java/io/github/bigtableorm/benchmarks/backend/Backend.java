package io.github.bigtableorm.benchmarks.backend;

import java.util.Locale;

/** What stands at the other end of the client's connection. */
public enum Backend {
    /** Google's emulator, which does real work on the same cores. */
    EMULATOR,
    /** A server that sends back bytes it has ready. It ignores filters and has no conditional writes. */
    REPLAY,
    /** The replay server behind a proxy that adds 5 ms to each round trip. */
    DELAYED;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
