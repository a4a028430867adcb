package io.github.bigtableorm.engine;

import org.springframework.dao.UncategorizedDataAccessException;

/** A failure of the service or its client that fits no other category. A write may have been applied. */
public final class UncategorizedBigtableException extends UncategorizedDataAccessException {

    public UncategorizedBigtableException(String message, Throwable cause) {
        super(message, cause);
    }
}
