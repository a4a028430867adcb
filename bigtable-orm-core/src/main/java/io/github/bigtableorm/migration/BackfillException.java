package io.github.bigtableorm.migration;

import org.springframework.dao.DataAccessException;

/** A backfill could not go on. What it rewrote stays rewritten, and another run does the rest. */
public final class BackfillException extends DataAccessException {

    private final transient BackfillReport report;

    BackfillException(BackfillReport report, Throwable cause) {
        super(report + ". It cannot go on; run it again once this is mended: " + cause.getMessage(), cause);
        this.report = report;
    }

    public BackfillReport getReport() {
        return report;
    }
}
