package io.github.bigtableorm.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.bigtableorm.autoconfigure.shop.AsyncProducts;
import io.github.bigtableorm.autoconfigure.shop.Product;
import io.github.bigtableorm.autoconfigure.shop.Products;
import io.github.bigtableorm.engine.MissingSchemaException;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.observation.DefaultMeterObservationHandler;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.ObservationRegistry;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.data.autoconfigure.metrics.DataRepositoryMetricsAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class MetricsTest {

    private static ApplicationContextRunner observed(ApplicationContextRunner runner) {
        MeterRegistry meters = new SimpleMeterRegistry();
        ObservationRegistry observations = ObservationRegistry.create();
        observations
                .observationConfig()
                .observationHandler(
                        DefaultMeterObservationHandler.builder(meters).build());
        return runner.withBean(MeterRegistry.class, () -> meters)
                .withBean(ObservationRegistry.class, () -> observations)
                .withConfiguration(AutoConfigurations.of(DataRepositoryMetricsAutoConfiguration.class));
    }

    @Test
    void operationsAreTimedAndRowsCounted() {
        observed(Applications.shop()).run(context -> {
            context.getBean(Products.class)
                    .saveAll(List.of(new Product("tea", "Assam"), new Product("rice", "Basmati")));
            MeterRegistry meters = context.getBean(MeterRegistry.class);
            assertThat(meters.get("bigtable.operation")
                            .tags(
                                    "table",
                                    "products",
                                    "entity",
                                    "Product",
                                    "operation",
                                    "saveAll",
                                    "outcome",
                                    "success")
                            .timer()
                            .count())
                    .isOne();
            assertThat(meters.get("bigtable.rows")
                            .tag("direction", "written")
                            .counter()
                            .count())
                    .isEqualTo(2);
            assertThat(meters.get("spring.data.repository.invocations").timer().count())
                    .isOne();
        });
    }

    @Test
    void aFailedFutureIsNeverCountedAsASuccess() {
        observed(Applications.emptyShop()).run(context -> {
            assertThatThrownBy(context.getBean(AsyncProducts.class).findById("tea")::join)
                    .hasCauseInstanceOf(MissingSchemaException.class);
            MeterRegistry meters = context.getBean(MeterRegistry.class);
            assertThat(meters.get("bigtable.operation")
                            .tag("outcome", "error")
                            .timer()
                            .count())
                    .isOne();
            assertThat(meters.find("spring.data.repository.invocations").timers())
                    .isEmpty();
        });
    }
}
