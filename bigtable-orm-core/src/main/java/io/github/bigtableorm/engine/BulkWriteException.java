package io.github.bigtableorm.engine;

import com.google.common.base.Joiner;
import com.google.common.collect.Iterables;
import io.github.bigtableorm.internal.bytes.KeyText;
import java.util.List;
import org.springframework.dao.DataAccessException;

/** Some writes of a bulk operation failed. All others were applied. */
public final class BulkWriteException extends DataAccessException {

    private static final int MAX_SHOWN = 5;

    private final transient List<Failure> failures;
    private final long written;
    private final long failed;

    /**
     * One write that failed.
     *
     * @param mayHaveBeenApplied false if the row is certain to be unchanged
     */
    public record Failure(Object id, Throwable cause, boolean mayHaveBeenApplied) {
        @Override
        public String toString() {
            return KeyText.quote(id.toString()) + (mayHaveBeenApplied ? " (may have been applied)" : " (not applied)");
        }
    }

    /**
     * Describes a bulk call.
     *
     * @param failures at least the first
     * @param unread whether it stopped before the end of a stream
     */
    public BulkWriteException(String table, long written, long failed, List<Failure> failures, boolean unread) {
        super(
                "%d of %d writes to table '%s' failed: %s%s. %sThe first cause: %s"
                        .formatted(
                                failed,
                                written + failed,
                                table,
                                Joiner.on(", ").join(Iterables.limit(failures, MAX_SHOWN)),
                                failures.size() > MAX_SHOWN ? " and more, see getFailures()" : "",
                                unread ? "The rest of the stream was not written. " : "",
                                failures.get(0).cause.getMessage()),
                failures.get(0).cause);
        this.failures = List.copyOf(failures);
        this.written = written;
        this.failed = failed;
    }

    public long getWrittenCount() {
        return written;
    }

    public long getFailedCount() {
        return failed;
    }

    /** In the order in which the writes were given. Of a stream, 1,000 from its start. */
    public List<Failure> getFailures() {
        return failures;
    }
}
