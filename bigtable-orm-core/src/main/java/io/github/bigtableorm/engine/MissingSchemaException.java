package io.github.bigtableorm.engine;

import org.jspecify.annotations.Nullable;
import org.springframework.dao.InvalidDataAccessResourceUsageException;

/** A table or a column family that an entity needs does not exist. */
public final class MissingSchemaException extends InvalidDataAccessResourceUsageException {

    public MissingSchemaException(String message, @Nullable Throwable cause) {
        super(message);
        initCause(cause);
    }
}
