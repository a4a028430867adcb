package io.github.bigtableorm.schema;

import org.springframework.dao.InvalidDataAccessResourceUsageException;

/** Tables or families are missing, or would lose data. */
public final class SchemaMismatchException extends InvalidDataAccessResourceUsageException {

    private final transient SchemaReport report;

    SchemaMismatchException(SchemaReport report) {
        super(report.toString());
        this.report = report;
    }

    public SchemaReport getReport() {
        return report;
    }
}
