package io.github.bigtableorm.model;

/** How hard a round presses: its hosts, the threads on each, and the share of requests that meet a fault. */
record Load(int hosts, int threads, double faultRate) {

    static final Load CONTENDED = new Load(3, 2, 0.1);

    /** Nothing races or fails, so a history that is refused here is wrong whatever the timing. */
    static final Load SERIAL = new Load(1, 1, 0);
}
