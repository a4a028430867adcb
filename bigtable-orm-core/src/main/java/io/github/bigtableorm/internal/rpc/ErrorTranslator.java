package io.github.bigtableorm.internal.rpc;

import com.google.api.gax.rpc.ApiException;
import com.google.api.gax.rpc.StatusCode.Code;
import io.github.bigtableorm.engine.EngineSettings;
import io.github.bigtableorm.engine.MissingSchemaException;
import io.github.bigtableorm.engine.OutcomeUnknownException;
import io.github.bigtableorm.engine.UncategorizedBigtableException;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.FamilyLayout;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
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

    private static final Set<Code> PASSING = EnumSet.of(Code.UNAVAILABLE, Code.DEADLINE_EXCEEDED, Code.ABORTED);

    /** The service's texts also hold users' table names and row keys, so one word proves nothing. */
    private static final Pattern ABOUT_PROFILE =
            Pattern.compile("(?i)\\bapp(lication)? ?profile\\b|\\bsingle-row transactions?\\b");

    private static final String WRONG_FAMILY_TYPE = "Column family type mismatch";

    private final String operation;
    private final EntityModel<?> model;
    private final String table;
    private final EngineSettings settings;

    public ErrorTranslator(String operation, EntityModel<?> model, String table, EngineSettings settings) {
        this.operation = operation;
        this.model = model;
        this.table = table;
        this.settings = settings;
    }

    /** Whether a translated error is about one row or one write, so that others may fare better. */
    public static boolean isRowsOwn(Throwable error) {
        return error instanceof InvalidDataAccessApiUsageException
                || error instanceof ConcurrencyFailureException
                || error instanceof DuplicateKeyException
                || error instanceof DataRetrievalFailureException;
    }

    static boolean isRefusedByServer(Throwable error) {
        return REFUSALS.contains(codeOf(error));
    }

    static boolean isPassing(Throwable error) {
        return PASSING.contains(codeOf(error));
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

    private String subject() {
        return "%s of %s in table '%s'%s "
                .formatted(
                        operation,
                        model.name(),
                        table,
                        settings.endpoint() == null ? "" : " at " + settings.endpoint());
    }

    public OutcomeUnknownException unknown(Throwable error, @Nullable Throwable then) {
        OutcomeUnknownException unknown = new OutcomeUnknownException(
                subject() + "got no clear answer (" + error.getMessage() + "). Its outcome is unknown, and repeating it"
                        + " could undo a later write or apply it twice. Read the row before trying again.",
                error);
        if (then != null) {
            unknown.addSuppressed(then);
        }
        return unknown;
    }

    /** For a call whose next step never came. */
    public DataAccessException stalled(boolean wrote) {
        IllegalStateException cause =
                new IllegalStateException("an Error in another thread, such as a full heap, ended its work");
        return wrote
                ? unknown(cause, null)
                : new UncategorizedBigtableException(subject() + "failed: " + cause.getMessage() + ".", cause);
    }

    /** For a request that changed nothing. */
    public Throwable translate(Throwable error, boolean transaction) {
        if (error instanceof DataAccessException || error instanceof CancellationException || error instanceof Error) {
            return error;
        }
        Code code = codeOf(error);
        String failed = subject();
        String said = " (" + error.getMessage() + "). ";
        if (error instanceof Stopped) {
            return new DataAccessResourceFailureException(failed + "failed: " + error.getMessage(), error);
        }
        return switch (code) {
            case DEADLINE_EXCEEDED ->
                new QueryTimeoutException(
                        failed + "timed out" + said + "Check the connection, or raise the timeout.", error);
            case UNAVAILABLE, RESOURCE_EXHAUSTED, ABORTED ->
                new TransientDataAccessResourceException(
                        failed + "could not be served" + said
                                + "Check the connection and the cluster's load, and try again.",
                        error);
            case NOT_FOUND ->
                new MissingSchemaException(
                        failed + "found no such table or family" + said + "It needs the families "
                                + model.columns().families().stream()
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
                        failed + "was refused" + said + advice(code, String.valueOf(error.getMessage()), transaction),
                        error);
            default -> new UncategorizedBigtableException(failed + "failed" + said, error);
        };
    }

    private static String advice(Code code, String message, boolean transaction) {
        if (message.contains(WRONG_FAMILY_TYPE)) {
            return "An aggregate family takes only @Counter(aggregate = true), and such a counter needs one."
                    + " bigtable.schema.action=validate names the family.";
        }
        return transaction
                        && (code == Code.FAILED_PRECONDITION
                                || ABOUT_PROFILE.matcher(message).find())
                ? "Conditional writes and increments need an app profile with single-cluster routing and single-row"
                        + " transactions allowed. Create one, and set bigtable.app-profile-id to it. Besides locks, inserts and"
                        + " updates, a write is conditional if its entity has patches, if it replaces a map that shares its"
                        + " family, and if it deletes by a query that tests columns."
                : "";
    }

    /** Why the engine ended a call. */
    public static final class Stopped extends RuntimeException {
        public Stopped(String reason) {
            super(reason, null, false, false);
        }
    }
}
