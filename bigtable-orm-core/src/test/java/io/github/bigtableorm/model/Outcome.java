package io.github.bigtableorm.model;

import io.github.bigtableorm.engine.BulkWriteException;
import io.github.bigtableorm.engine.OutcomeUnknownException;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.dao.OptimisticLockingFailureException;

/** What a caller was told about one row. */
enum Outcome {
    DONE,
    /** The row did not meet the write's condition. */
    REFUSED,
    /** Applied once before the call returned, or not at all. */
    UNKNOWN,
    /** Not applied, and nothing was learnt about the row. */
    FAILED;

    static Outcome of(Throwable failure, String id) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof OutcomeUnknownException) {
                return UNKNOWN;
            }
            if (cause instanceof BulkWriteException bulk) {
                return bulk.getFailures().stream()
                        .filter(each -> each.id().equals(id))
                        .map(each -> each.mayHaveBeenApplied() ? UNKNOWN : notApplied(each.cause()))
                        .findFirst()
                        .orElse(DONE);
            }
        }
        return notApplied(failure);
    }

    private static Outcome notApplied(Throwable failure) {
        if (failure instanceof OptimisticLockingFailureException) {
            return failure.getMessage().contains("Gave up") ? FAILED : REFUSED;
        }
        if (!(failure instanceof DataAccessException)) {
            throw new AssertionError("A write failed in a way that no fault explains", failure);
        }
        return failure instanceof DuplicateKeyException ? REFUSED : FAILED;
    }
}
