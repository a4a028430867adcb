package io.github.bigtableorm.engine;

/** How far a stream of writes has come. */
public interface BulkProgress {

    /** The entities or ids that are done. */
    long written();

    /** Those that failed, or may have. */
    long failed();
}
