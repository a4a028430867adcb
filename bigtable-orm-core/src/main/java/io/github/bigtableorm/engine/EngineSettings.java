package io.github.bigtableorm.engine;

import io.github.bigtableorm.convert.Callbacks;
import io.github.bigtableorm.mapping.EntityLayout;
import io.micrometer.observation.ObservationRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.config.ConfigurableBeanFactory;
import org.springframework.data.mapping.callback.EntityCallback;
import org.springframework.data.projection.ProjectionFactory;
import org.springframework.data.projection.SpelAwareProxyProjectionFactory;
import org.springframework.util.Assert;
import org.springframework.util.function.SingletonSupplier;

/**
 * How a {@link BigtableEngine} behaves. Start from {@link #builder()}.
 *
 * @param timeout for one request, with its retries
 * @param scanTimeout how long a range read may be silent
 * @param shutdownTimeout how long closing waits for calls in progress
 * @param merging whether concurrent single-row reads and writes share requests
 * @param maxPendingCalls the number of calls in progress at which more are refused
 * @param endpoint where the client connects, for messages
 * @param clock stamps cells, and tells which have expired
 */
public record EngineSettings(
        Duration timeout,
        Duration scanTimeout,
        Duration shutdownTimeout,
        boolean merging,
        int maxPendingCalls,
        @Nullable String endpoint,
        Clock clock,
        Callbacks callbacks,
        Supplier<ProjectionFactory> projections,
        ObservationRegistry observations,
        Function<EntityLayout<?>, EntityMeters> meters) {

    public EngineSettings {
        Assert.isTrue(timeout.toMillis() > 0 && scanTimeout.toMillis() > 0, "Timeouts must be 1 ms or more");
        Assert.isTrue(maxPendingCalls > 0, "The limit on pending calls must be positive");
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Collects settings; each has a default. */
    public static final class Builder {

        private Duration timeout = Duration.ofSeconds(10);
        private @Nullable Duration scanTimeout;
        private Duration shutdownTimeout = Duration.ofSeconds(30);
        private boolean merging = true;
        private int maxPendingCalls = 20_000;
        private @Nullable String endpoint;
        private Clock clock = Clock.systemUTC();
        private Callbacks callbacks = Callbacks.NONE;
        private Supplier<ProjectionFactory> projections = SingletonSupplier.of(SpelAwareProxyProjectionFactory::new);
        private ObservationRegistry observations = ObservationRegistry.NOOP;
        private Function<EntityLayout<?>, EntityMeters> meters = layout -> EntityMeters.NONE;

        private Builder() {}

        /** By default 10 seconds. */
        public Builder timeout(Duration timeout) {
            this.timeout = timeout;
            return this;
        }

        /** By default the same as the timeout. */
        public Builder scanTimeout(@Nullable Duration scanTimeout) {
            this.scanTimeout = scanTimeout;
            return this;
        }

        /** By default 30 seconds. */
        public Builder shutdownTimeout(Duration shutdownTimeout) {
            this.shutdownTimeout = shutdownTimeout;
            return this;
        }

        /** On by default. */
        public Builder merging(boolean merging) {
            this.merging = merging;
            return this;
        }

        /** By default 20,000. */
        public Builder maxPendingCalls(int maxPendingCalls) {
            this.maxPendingCalls = maxPendingCalls;
            return this;
        }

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
            this.callbacks = Callbacks.of(instances);
            return this;
        }

        /** Takes the entity callbacks from a container, and lets projections refer to its beans. */
        public Builder beans(ListableBeanFactory beans) {
            this.callbacks = Callbacks.from(beans);
            this.projections = SingletonSupplier.of(() -> {
                SpelAwareProxyProjectionFactory factory = new SpelAwareProxyProjectionFactory();
                factory.setBeanFactory(beans);
                if (beans instanceof ConfigurableBeanFactory configurable
                        && configurable.getBeanClassLoader() != null) {
                    factory.setBeanClassLoader(configurable.getBeanClassLoader());
                }
                return factory;
            });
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
            return new EngineSettings(
                    timeout,
                    scanTimeout != null ? scanTimeout : timeout,
                    shutdownTimeout,
                    merging,
                    maxPendingCalls,
                    endpoint,
                    clock,
                    callbacks,
                    projections,
                    observations,
                    meters);
        }
    }
}
