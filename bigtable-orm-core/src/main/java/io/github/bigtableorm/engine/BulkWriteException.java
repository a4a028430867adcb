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

    public BulkWriteException(String table, int total, List<Failure> failures) {
        super(
                "%d of %d writes to table '%s' failed: %s%s. The first cause: %s"
                        .formatted(
                                failures.size(),
                                total,
                                table,
                                Joiner.on(", ").join(Iterables.limit(failures, MAX_SHOWN)),
                                failures.size() > MAX_SHOWN ? " and more, see getFailures()" : "",
                                failures.get(0).cause.getMessage()),
                failures.get(0).cause);
        this.failures = List.copyOf(failures);
    }

    /** In the order in which the writes were given. */
    public List<Failure> getFailures() {
        return failures;
    }
}
