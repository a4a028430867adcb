package io.github.bigtableorm.convert;

import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataRetrievalFailureException;

/** A row's format version is one that this code cannot read, or a patch failed on it. */
public final class RowFormatException extends DataRetrievalFailureException {

    public RowFormatException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
