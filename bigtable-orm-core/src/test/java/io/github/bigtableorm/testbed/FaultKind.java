package io.github.bigtableorm.testbed;

/** The faults that {@link StrictProxy#injectFaults(double)} picks from. Each ends in UNAVAILABLE. */
public enum FaultKind {
    /** A write fails and is not applied. */
    BEFORE_WRITE,
    /** A write is applied and reported as failed. */
    AFTER_WRITE,
    /** A read breaks off inside a row. */
    STREAM_CUT,
    /** Some entries of a batch fail and are not applied. */
    BEFORE_ENTRY,
    /** Some entries of a batch are applied and reported as failed. */
    AFTER_ENTRY,
    /** A read or write gets no answer for a long time, and is not applied. */
    SILENCE
}
