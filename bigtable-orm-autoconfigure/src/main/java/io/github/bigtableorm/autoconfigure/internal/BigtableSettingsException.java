package io.github.bigtableorm.autoconfigure.internal;

import org.jspecify.annotations.Nullable;

/** The settings do not lead to a connection. */
public final class BigtableSettingsException extends RuntimeException {

    private final String problem;
    private final String remedy;

    public BigtableSettingsException(String problem, String remedy, @Nullable Throwable cause) {
        super(problem + " " + remedy, cause);
        this.problem = problem;
        this.remedy = remedy;
    }

    public String getProblem() {
        return problem;
    }

    public String getRemedy() {
        return remedy;
    }
}
