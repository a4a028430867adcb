package io.github.bigtableorm.engine;

import org.springframework.dao.NonTransientDataAccessException;

/**
 * A conditional write or an increment was sent and no answer came, so it may or may not have been applied. It was not
 * repeated, and repeating it blindly is not safe: read the row to find out.
 */
public final class OutcomeUnknownException extends NonTransientDataAccessException {

    public OutcomeUnknownException(String message, Throwable cause) {
        super(message, cause);
    }
}
