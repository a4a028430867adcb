package io.github.bigtableorm.internal.call;

import io.github.bigtableorm.engine.OutcomeUnknownException;
import io.github.bigtableorm.internal.model.EntityModel;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.dao.QueryTimeoutException;

/** The Micrometer observation of one call. Keys and values appear nowhere in it. */
public final class CallObservation {

    private static final CallObservation NONE = new CallObservation(Observation.NOOP, null);

    private final Observation observation;
    private final @Nullable Observation parent;

    private CallObservation(Observation observation, @Nullable Observation parent) {
        this.observation = observation;
        this.parent = parent;
    }

    public static CallObservation start(
            ObservationRegistry registry, String operation, EntityModel<?> model, @Nullable Observation given) {
        if (registry.isNoop()) {
            return NONE;
        }
        Observation parent = given != null ? given : registry.getCurrentObservation();
        return new CallObservation(
                Observation.createNotStarted("bigtable.operation", registry)
                        .parentObservation(parent)
                        .contextualName(operation + " " + model.table())
                        .lowCardinalityKeyValue("table", model.table())
                        .lowCardinalityKeyValue("entity", model.name())
                        .lowCardinalityKeyValue("operation", operation)
                        .start(),
                parent);
    }

    /** Runs the call's first step with the observation current, so that the client's own spans fall under it. */
    <V> V scoped(Supplier<V> step) {
        return observation.isNoop() ? step.get() : observation.scoped(step);
    }

    /** Has later steps, and with them the caller's actions and continuations, run in the context of the caller. */
    public Executor inCallersScope(Executor workers) {
        Observation scope = parent;
        return scope == null ? workers : steps -> workers.execute(() -> scope.scoped(steps));
    }

    void stop(@Nullable Throwable error) {
        if (observation.isNoop()) {
            return;
        }
        try {
            if (error != null && !(error instanceof CancellationException)) {
                observation.error(new OperationFailed(error));
            }
            observation.lowCardinalityKeyValue("outcome", outcome(error)).stop();
        } catch (RuntimeException e) {
            // The call has had its effect, and its caller must still hear of it.
            LogFactory.getLog(CallObservation.class).warn("An observation handler failed", e);
        }
    }

    private static String outcome(@Nullable Throwable error) {
        if (error == null) {
            return "success";
        } else if (error instanceof CancellationException) {
            return "cancelled";
        } else if (error instanceof ConcurrencyFailureException || error instanceof DuplicateKeyException) {
            return "conflict";
        } else if (error instanceof QueryTimeoutException) {
            return "timeout";
        }
        return error instanceof OutcomeUnknownException ? "unknown" : "error";
    }

    /** Tracers put an error's message in a tag, and ours name row keys, so they get only its type. */
    private static final class OperationFailed extends RuntimeException {
        OperationFailed(Throwable error) {
            super(error.getClass().getName(), null, false, false);
        }
    }
}
