package io.github.bigtableorm.engine;

import com.google.api.gax.rpc.ApiException;
import com.google.api.gax.rpc.StatusCode.Code;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.mapping.FamilyLayout;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeoutException;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.DataRetrievalFailureException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.dao.PermissionDeniedDataAccessException;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.dao.TransientDataAccessResourceException;

/** Turns the client's errors into Spring's, saying what failed, where, and what to do about it. */
public final class ErrorTranslator {

    /** The server turned the request down, so it changed nothing. */
    private static final Set<Code> REFUSALS = EnumSet.of(
            Code.INVALID_ARGUMENT,
            Code.NOT_FOUND,
            Code.PERMISSION_DENIED,
            Code.UNAUTHENTICATED,
            Code.FAILED_PRECONDITION,
            Code.OUT_OF_RANGE,
            Code.UNIMPLEMENTED);

    /** No single row can be the cause. */
    private static final Set<Code> SYSTEMIC =
            EnumSet.of(Code.DEADLINE_EXCEEDED, Code.UNAVAILABLE, Code.UNAUTHENTICATED, Code.CANCELLED);

    private final String operation;
    private final EntityLayout<?> layout;
    private final EngineSettings settings;

    ErrorTranslator(String operation, EntityLayout<?> layout, EngineSettings settings) {
        this.operation = operation;
        this.layout = layout;
        this.settings = settings;
    }

    /** Whether a write that failed with this translated error is certain to have changed nothing. */
    public static boolean isRefusal(Throwable error) {
        return error instanceof InvalidDataAccessApiUsageException
                || error instanceof MissingSchemaException
                || error instanceof PermissionDeniedDataAccessException
                || error instanceof ConcurrencyFailureException
                || error instanceof DuplicateKeyException
                || error instanceof DataRetrievalFailureException;
    }

    static boolean isSystemic(Throwable error) {
        return SYSTEMIC.contains(codeOf(error));
    }

    private static Code codeOf(Throwable error) {
        if (error instanceof TimeoutException) {
            return Code.DEADLINE_EXCEEDED;
        } else if (error instanceof CancellationException) {
            return Code.CANCELLED;
        } else if (error instanceof Stopped) {
            return Code.UNAVAILABLE;
        }
        Code code = error instanceof ApiException api ? api.getStatusCode().getCode() : Code.UNKNOWN;
        if (code != Code.UNKNOWN && code != Code.INTERNAL) {
            return code;
        }
        // The emulator reports both of these with the codes of a server fault.
        String message = String.valueOf(error.getMessage());
        if (message.contains("unknown family")) {
            return Code.NOT_FOUND;
        }
        return message.contains("increment on non-64-bit value") ? Code.INVALID_ARGUMENT : code;
    }

    Throwable translate(Throwable error, Effect effect) {
        if (error instanceof DataAccessException || error instanceof CancellationException || error instanceof Error) {
            return error;
        }
        Code code = codeOf(error);
        String failed = "%s of %s in table '%s'%s "
                .formatted(
                        operation,
                        layout.name(),
                        layout.table(),
                        settings.endpoint() == null ? "" : " at " + settings.endpoint());
        String said = " (" + error.getMessage() + "). ";
        if (!effect.isRepeatable() && !REFUSALS.contains(code)) {
            return new OutcomeUnknownException(
                    failed + "got no clear answer" + said
                            + "Its outcome is unknown, and it was not repeated. Read the row before trying again.",
                    error);
        } else if (error instanceof Stopped) {
            return new DataAccessResourceFailureException(failed + "failed: " + error.getMessage(), error);
        }
        return switch (code) {
            case DEADLINE_EXCEEDED ->
                new QueryTimeoutException(
                        failed + "timed out" + said + (effect == Effect.READ ? "" : "The write may still be applied. ")
                                + "Check the connection, or raise the timeout.",
                        error);
            case UNAVAILABLE, RESOURCE_EXHAUSTED, ABORTED ->
                new TransientDataAccessResourceException(
                        failed + "could not be served" + said
                                + (effect == Effect.READ ? "" : "The write may have been applied. ")
                                + "Check the connection and the cluster's load, and try again.",
                        error);
            case NOT_FOUND ->
                new MissingSchemaException(
                        failed + "found no such table or family" + said + "It needs the families "
                                + layout.columns().families().stream()
                                        .map(FamilyLayout::name)
                                        .toList()
                                + ". Create them, or set bigtable.schema.action=create, which covers the entities that are scanned (@EntityScan).",
                        error);
            case PERMISSION_DENIED, UNAUTHENTICATED ->
                new PermissionDeniedDataAccessException(
                        failed + "was denied" + said + "Check the credentials, and that they have roles/bigtable.user.",
                        error);
            case INVALID_ARGUMENT, FAILED_PRECONDITION, OUT_OF_RANGE, UNIMPLEMENTED ->
                new InvalidDataAccessApiUsageException(
                        failed + "was refused" + said
                                + (effect == Effect.TRANSACTION ? profileAdvice(code, error) : ""),
                        error);
            default -> new UncategorizedBigtableException(failed + "failed" + said, error);
        };
    }

    private static String profileAdvice(Code code, Throwable error) {
        boolean profile = code == Code.FAILED_PRECONDITION
                || String.valueOf(error.getMessage()).toLowerCase(Locale.ROOT).contains("profile");
        return profile
                ? "Conditional writes and increments need an app profile with single-cluster routing and single-row"
                        + " transactions allowed. Create one, and set bigtable.app-profile-id to it."
                : "";
    }

    /** Why the engine ended a call. */
    static final class Stopped extends RuntimeException {
        Stopped(String reason) {
            super(reason, null, false, false);
        }
    }
}
