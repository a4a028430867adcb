package io.github.bigtableorm.autoconfigure;

import com.google.api.gax.rpc.ApiException;
import com.google.common.base.Throwables;
import io.github.bigtableorm.autoconfigure.internal.BigtableSettingsException;
import io.github.bigtableorm.engine.MissingSchemaException;
import io.github.bigtableorm.mapping.EntityMappingException;
import io.github.bigtableorm.schema.SchemaMismatchException;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.diagnostics.FailureAnalyzer;
import org.springframework.dao.PermissionDeniedDataAccessException;

/** Reports a start-up failure of Bigtable's as a description and an action, in place of a stack trace. */
final class BigtableFailureAnalyzer implements FailureAnalyzer {

    @Override
    public @Nullable FailureAnalysis analyze(Throwable failure) {
        return Throwables.getCausalChain(failure).stream()
                .map(BigtableFailureAnalyzer::explain)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private static @Nullable FailureAnalysis explain(Throwable cause) {
        if (cause instanceof BigtableSettingsException settings) {
            return new FailureAnalysis(settings.getProblem(), settings.getRemedy(), cause);
        } else if (cause instanceof EntityMappingException) {
            return new FailureAnalysis(
                    Stream.concat(Stream.of(cause), Arrays.stream(cause.getSuppressed()))
                            .filter(EntityMappingException.class::isInstance)
                            .map(Throwable::getMessage)
                            .collect(Collectors.joining("\n\n")),
                    "Correct each of these faults in the entity's declaration.",
                    cause);
        } else if (cause instanceof SchemaMismatchException) {
            return new FailureAnalysis(
                    cause.getMessage(),
                    "Apply the remedies above. With bigtable.schema.action=create, missing tables and families are"
                            + " added at start-up; existing ones are never changed.",
                    cause);
        } else if (cause instanceof MissingSchemaException) {
            return new FailureAnalysis(
                    cause.getMessage(),
                    "Start with bigtable.schema.action=validate to list all that is missing, with the commands that"
                            + " create it.",
                    cause);
        } else if (cause instanceof PermissionDeniedDataAccessException && cause.getCause() instanceof ApiException) {
            return new FailureAnalysis(
                    cause.getMessage(),
                    "Check which account the application runs as (bigtable.credentials.*, or else Application Default"
                            + " Credentials), and its roles on the instance.",
                    cause);
        }
        return null;
    }
}
