package io.github.bigtableorm.internal.rpc;

import static java.util.Objects.requireNonNull;

import com.google.api.gax.rpc.ApiException;
import com.google.rpc.RetryInfo;

/** Why a request that writes did not succeed, and what that says of the row. Its cause is the client's own error. */
public final class WriteFailure extends RuntimeException {

    private final Fate fate;
    private final boolean mayBeAnothers;

    /** What is known of the write. */
    public enum Fate {
        /** It never left this process. */
        NOT_SENT,
        /** The server turned it down. */
        REFUSED,
        /** It may have been applied. */
        UNCLEAR
    }

    public WriteFailure(Throwable cause, Fate fate, boolean mayBeAnothers) {
        super(null, cause, false, false);
        this.fate = fate;
        this.mayBeAnothers = mayBeAnothers;
    }

    /** Takes what the transport heard of the request, and whether other rows in it failed too. */
    static WriteFailure of(Throwable error, StreamActivity activity, boolean withOthers) {
        Fate fate = Fate.UNCLEAR;
        if (activity.neverLeft()) {
            fate = Fate.NOT_SENT;
        } else if (ErrorTranslator.isRefusedByServer(error) && !activity.brokeAfterAnswering()) {
            fate = Fate.REFUSED;
        }
        return new WriteFailure(error, fate, withOthers && !ErrorTranslator.isSystemic(error));
    }

    public Fate fate() {
        return fate;
    }

    /** Whether another row in the same request may have caused it: the service fails good entries beside a bad one. */
    public boolean mayBeAnothers() {
        return mayBeAnothers;
    }

    /** Whether it is of a kind that passes. */
    public boolean isPassing() {
        return suggestedPauseMillis() >= 0
                || (getCause() instanceof ApiException && ErrorTranslator.isPassing(error()));
    }

    /** How long the server asked to wait before the next attempt, or -1. */
    public long suggestedPauseMillis() {
        RetryInfo info = getCause() instanceof ApiException api && api.getErrorDetails() != null
                ? api.getErrorDetails().getRetryInfo()
                : null;
        return info == null
                ? -1
                : info.getRetryDelay().getSeconds() * 1000
                        + info.getRetryDelay().getNanos() / 1_000_000;
    }

    public Throwable error() {
        return requireNonNull(getCause());
    }
}
