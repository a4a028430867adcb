package io.github.bigtableorm.transfer;

import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;

/** An export or an import stopped. It tells how far it had come. */
public final class TransferException extends DataAccessException {

    private final transient TransferSummary summary;
    private final transient @Nullable BadRecord badRecord;

    TransferException(
            String message, TransferSummary summary, @Nullable BadRecord badRecord, @Nullable Throwable cause) {
        super(message, cause);
        this.summary = summary;
        this.badRecord = badRecord;
    }

    public TransferSummary getSummary() {
        return summary;
    }

    /** The record that stopped it, or null if a file or Bigtable failed. */
    public @Nullable BadRecord getBadRecord() {
        return badRecord;
    }
}
