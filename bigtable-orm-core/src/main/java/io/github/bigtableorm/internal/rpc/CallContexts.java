package io.github.bigtableorm.internal.rpc;

import com.google.api.gax.grpc.GrpcCallContext;
import com.google.api.gax.retrying.RetrySettings;
import com.google.common.primitives.Ints;
import com.google.common.util.concurrent.MoreExecutors;
import io.grpc.CallOptions;
import java.time.Duration;
import java.util.Set;

/**
 * What the engine overrides of the client's settings, so that its deadlines hold for any client that it is given.
 *
 * @param retried tried until the timeout. One attempt may take all of it, so none is still running when another starts
 * @param once never tried again, even if the server suggests it
 * @param stream resumed for as long as the engine lets it, with no limit on its length or on a slow consumer
 */
record CallContexts(GrpcCallContext retried, GrpcCallContext once, GrpcCallContext stream) {

    static CallContexts of(Duration timeout, Duration scanTimeout) {
        // Responses are only filed away and handed on, so they need no thread between the network's and the caller's.
        GrpcCallContext base = GrpcCallContext.createDefault()
                .withCallOptions(CallOptions.DEFAULT.withExecutor(MoreExecutors.directExecutor()));
        RetrySettings backoff = RetrySettings.newBuilder()
                .setInitialRetryDelayDuration(Duration.ofMillis(10))
                .setRetryDelayMultiplier(2)
                .setMaxRetryDelayDuration(Duration.ofSeconds(1))
                .build();
        RetrySettings bounded = backoff.toBuilder().setLogicalTimeout(timeout).build();
        // Progress resets the count. It outlasts the scan timeout, and ends a stream that always breaks inside one row.
        int fruitlessAttempts = Ints.saturatedCast(10 + 4 * scanTimeout.toSeconds());
        return new CallContexts(
                base.withRetrySettings(bounded),
                base.withRetrySettings(bounded.toBuilder().setMaxAttempts(1).build())
                        .withRetryableCodes(Set.of()),
                base.withRetrySettings(backoff.toBuilder()
                                .setMaxAttempts(fruitlessAttempts)
                                .build())
                        .withStreamIdleTimeoutDuration(Duration.ZERO)
                        .withStreamWaitTimeoutDuration(Duration.ZERO));
    }
}
