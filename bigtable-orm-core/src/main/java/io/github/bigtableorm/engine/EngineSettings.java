package io.github.bigtableorm.engine;

import com.google.common.collect.Comparators;
import io.github.bigtableorm.mapping.EntityLayout;
import io.micrometer.observation.ObservationRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.data.mapping.callback.EntityCallback;
import org.springframework.util.Assert;

/** How a {@link BigtableEngine} behaves. Start from {@link #builder()}, which describes each setting. Immutable. */
public final class EngineSettings {

    private final Duration timeout;
    private final Duration scanTimeout;
    private final Duration bulkTimeout;
    private final Duration shutdownTimeout;
    private final boolean merging;
    private final int maxPendingCalls;
    private final @Nullable String endpoint;
    private final Clock clock;
    private final @Nullable List<EntityCallback<?>> callbacks;
    private final @Nullable ListableBeanFactory beans;
    private final ObservationRegistry observations;
    private final Function<EntityLayout<?>, EntityMeters> meters;

    private EngineSettings(Builder builder) {
        this.timeout = builder.timeout;
        this.scanTimeout =
                Objects.requireNonNullElse(builder.scanTimeout, Comparators.max(timeout, Duration.ofMinutes(30)));
        this.bulkTimeout =
                Objects.requireNonNullElse(builder.bulkTimeout, Comparators.max(timeout, Duration.ofMinutes(2)));
        this.shutdownTimeout = builder.shutdownTimeout;
        this.merging = builder.merging;
        this.maxPendingCalls = builder.maxPendingCalls;
        this.endpoint = builder.endpoint;
        this.clock = builder.clock;
        this.callbacks = builder.callbacks;
        this.beans = builder.beans;
        this.observations = builder.observations;
        this.meters = builder.meters;
        Assert.isTrue(
                timeout.toMillis() > 0 && scanTimeout.toMillis() > 0 && bulkTimeout.toMillis() > 0,
                "Timeouts must be 1 ms or more");
        Assert.isTrue(maxPendingCalls > 0, "The limit on pending calls must be positive");
    }

    public static Builder builder() {
        return new Builder();
    }

    public Duration timeout() {
        return timeout;
    }

    public Duration scanTimeout() {
        return scanTimeout;
    }

    public Duration bulkTimeout() {
        return bulkTimeout;
    }

    public Duration shutdownTimeout() {
        return shutdownTimeout;
    }

    public boolean merging() {
        return merging;
    }

    public int maxPendingCalls() {
        return maxPendingCalls;
    }

    public @Nullable String endpoint() {
        return endpoint;
    }

    public Clock clock() {
        return clock;
    }

    /** Null unless they were given as instances. */
    public @Nullable List<EntityCallback<?>> callbacks() {
        return callbacks;
    }

    public @Nullable ListableBeanFactory beans() {
        return beans;
    }

    public ObservationRegistry observations() {
        return observations;
    }

    public Function<EntityLayout<?>, EntityMeters> meters() {
        return meters;
    }

    /** Collects settings; each has a default. */
    public static final class Builder {

        private Duration timeout = Duration.ofSeconds(10);
        private @Nullable Duration scanTimeout;
        private @Nullable Duration bulkTimeout;
        private Duration shutdownTimeout = Duration.ofSeconds(30);
        private boolean merging = true;
        private int maxPendingCalls = 20_000;
        private @Nullable String endpoint;
        private Clock clock = Clock.systemUTC();
        private @Nullable List<EntityCallback<?>> callbacks;
        private @Nullable ListableBeanFactory beans;
        private ObservationRegistry observations = ObservationRegistry.NOOP;
        private Function<EntityLayout<?>, EntityMeters> meters = layout -> EntityMeters.NONE;

        private Builder() {}

        /** For one request about single rows, with its retries; and how long a range read may fail to reach a server. By default 10 seconds. */
        public Builder timeout(Duration timeout) {
            this.timeout = timeout;
            return this;
        }

        /** How long a server may be silent during a range read. By default 30 minutes, or the timeout if that is longer. */
        public Builder scanTimeout(@Nullable Duration scanTimeout) {
            this.scanTimeout = scanTimeout;
            return this;
        }

        /** For one batch of a bulk write. By default 2 minutes, or the timeout if that is longer. */
        public Builder bulkTimeout(@Nullable Duration bulkTimeout) {
            this.bulkTimeout = bulkTimeout;
            return this;
        }

        /** How long closing waits for calls in progress. By default 30 seconds. */
        public Builder shutdownTimeout(Duration shutdownTimeout) {
            this.shutdownTimeout = shutdownTimeout;
            return this;
        }

        /** Whether concurrent single-row reads and writes share requests. On by default. */
        public Builder merging(boolean merging) {
            this.merging = merging;
            return this;
        }

        /** The number of calls in progress at which more are refused. By default 20,000. */
        public Builder maxPendingCalls(int maxPendingCalls) {
            this.maxPendingCalls = maxPendingCalls;
            return this;
        }

        /** Where the client connects, for messages. */
        public Builder endpoint(String endpoint) {
            this.endpoint = endpoint;
            return this;
        }

        /** The clock that stamps cells and tells which have expired. By default the system's; set another in tests. */
        public Builder clock(Clock clock) {
            this.clock = clock;
            return this;
        }

        public Builder callbacks(EntityCallback<?>... instances) {
            this.callbacks = List.of(instances);
            return this;
        }

        /** Takes the entity callbacks from a container, and lets projections refer to its beans. */
        public Builder beans(ListableBeanFactory beans) {
            this.callbacks = null;
            this.beans = beans;
            return this;
        }

        public Builder observations(ObservationRegistry observations) {
            this.observations = observations;
            return this;
        }

        /** For Micrometer, {@code layout -> new MicrometerEntityMeters(registry, layout)}. */
        public Builder meters(Function<EntityLayout<?>, EntityMeters> meters) {
            this.meters = meters;
            return this;
        }

        public EngineSettings build() {
            return new EngineSettings(this);
        }
    }
}
