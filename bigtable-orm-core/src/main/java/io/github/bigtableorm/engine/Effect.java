package io.github.bigtableorm.engine;

/** What a request does, which decides what its failure means. */
enum Effect {
    READ,
    /** A write that may safely be repeated. */
    WRITE,
    /** An addition to an aggregate. */
    WRITE_ONCE,
    /** A conditional write or an increment, which only some app profiles allow. */
    TRANSACTION;

    boolean isRepeatable() {
        return this == READ || this == WRITE;
    }
}
