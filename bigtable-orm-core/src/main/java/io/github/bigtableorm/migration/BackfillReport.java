package io.github.bigtableorm.migration;

import com.google.protobuf.ByteString;
import java.time.Duration;
import java.util.List;

/**
 * What a backfill of one entity has done.
 *
 * @param seen rows scanned whose key has the entity's form
 * @param patched rows that this run rewrote or, in a dry run, would have
 * @param retried how often a row had to be read again because another writer got in between
 * @param failed rows that could not be rewritten, or whose write was not confirmed
 * @param failures the first {@value #MAX_FAILURES} of those
 * @param finished whether the scan reached its end
 */
public record BackfillReport(
        Class<?> entity,
        boolean dryRun,
        long seen,
        long patched,
        long retried,
        long failed,
        List<Failure> failures,
        boolean finished,
        Duration elapsed) {

    public static final int MAX_FAILURES = 100;

    /** A row that was not rewritten, and why. */
    public record Failure(ByteString rowKey, Throwable cause) {}

    /** Whether every row was looked at and none failed. */
    public boolean isComplete() {
        return finished && failed == 0;
    }

    @Override
    public String toString() {
        return "%s of %s: %d rows seen, %d %s, %d retried, %d failed, in %d s"
                .formatted(
                        dryRun ? "Dry run" : "Backfill",
                        entity.getSimpleName(),
                        seen,
                        patched,
                        dryRun ? "to patch" : "patched",
                        retried,
                        failed,
                        elapsed.toSeconds());
    }
}
