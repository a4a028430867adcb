package io.github.bigtableorm.convert;

import org.springframework.dao.DataRetrievalFailureException;

/** A stored cell is not a value of the property that maps it. */
public final class CellDecodingException extends DataRetrievalFailureException {

    public CellDecodingException(String message, Throwable cause) {
        super(message, cause);
    }
}
