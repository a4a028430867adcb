package io.github.bigtableorm.engine;

/** Counts what the engine does for one entity. Its methods are called on hot paths and on gRPC threads. */
public interface EntityMeters {

    EntityMeters NONE = new EntityMeters() {};

    /** Which way rows went. */
    enum Direction {
        READ,
        WRITTEN
    }

    default void rows(Direction direction, int count) {}

    /** A request for several rows was sent. */
    default void batch(Direction direction, int size) {}

    /** A conditional write found that the row had changed. */
    default void conflict() {}

    /** A row was brought to the current format in memory. */
    default void patched() {}
}
