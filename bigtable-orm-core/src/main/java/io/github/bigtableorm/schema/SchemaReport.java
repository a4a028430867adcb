package io.github.bigtableorm.schema;

import com.google.common.base.Joiner;
import java.util.List;

/** How an instance's tables differ from what the entities need. */
public record SchemaReport(List<Finding> findings) {

    /** What kind of difference it is. */
    public enum Kind {
        /** A table or family does not exist. */
        MISSING,
        /** A family would lose cells that the entities expect it to keep, or is of the wrong type. */
        UNSAFE,
        /** A family's retention is not the declared one, but loses nothing that was declared. */
        DIFFERENT
    }

    /**
     * One difference.
     *
     * @param remedy a command for Google's {@code cbt} tool, where one would do
     */
    public record Finding(Kind kind, String description, String remedy) {
        @Override
        public String toString() {
            return description + "\n     " + remedy;
        }
    }

    /** Whether the entities can be read and written without loss. */
    public boolean isUsable() {
        return findings.stream().allMatch(finding -> finding.kind == Kind.DIFFERENT);
    }

    @Override
    public String toString() {
        return findings.isEmpty()
                ? "Bigtable's schema matches the entities."
                : "Bigtable's schema does not match the entities:\n - "
                        + Joiner.on("\n - ").join(findings);
    }
}
