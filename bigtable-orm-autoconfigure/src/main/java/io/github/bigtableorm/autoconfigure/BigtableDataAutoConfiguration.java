package io.github.bigtableorm.autoconfigure;

import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import com.google.cloud.bigtable.data.v2.BigtableDataSettings;
import io.github.bigtableorm.engine.BigtableEngine;
import io.github.bigtableorm.engine.EngineSettings;
import io.github.bigtableorm.engine.MicrometerEntityMeters;
import io.github.bigtableorm.internal.operation.Engine;
import io.github.bigtableorm.mapping.BigtableMappingContext;
import io.github.bigtableorm.template.AsyncBigtableTemplate;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.template.ReactiveBigtableTemplate;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.observation.ObservationRegistry;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.Optional;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import reactor.core.publisher.Flux;

/** The engine and its three templates. The engine depends on the client, so it is closed first. */
@AutoConfiguration(after = {BigtableClientAutoConfiguration.class, BigtableMappingAutoConfiguration.class})
public final class BigtableDataAutoConfiguration {

    static final String TEMPLATE = "bigtableTemplate";

    @Bean
    @ConditionalOnMissingBean
    EngineSettings bigtableEngineSettings(
            BigtableProperties properties,
            ListableBeanFactory beans,
            ObjectProvider<BigtableDataSettings> client,
            ObjectProvider<ObservationRegistry> observations,
            ObjectProvider<EngineSettingsCustomizer> customizers) {
        EngineSettings.Builder settings = EngineSettings.builder()
                .timeout(properties.timeout())
                .scanTimeout(properties.scanTimeout())
                .bulkTimeout(properties.bulkTimeout())
                .shutdownTimeout(properties.shutdownTimeout())
                .merging(properties.merging().enabled())
                .maxPendingCalls(properties.maxPendingCalls())
                .beans(beans);
        client.ifUnique(known -> settings.endpoint(known.getStubSettings().getEndpoint()));
        observations.ifUnique(settings::observations);
        customizers.orderedStream().forEach(customizer -> customizer.customize(settings));
        return settings.build();
    }

    @Bean
    @ConditionalOnMissingBean
    BigtableEngine bigtableEngine(
            BigtableDataClient client,
            BigtableMappingContext mapping,
            EngineSettings settings,
            BigtableConnectionDetails connection) {
        BigtableEngine engine = new BigtableEngine(client, mapping, settings);
        EmbeddedEmulator emulator = connection.getEmbeddedEmulator();
        if (emulator != null) {
            // Weakly, since the emulator of a test run outlives its contexts.
            WeakReference<BigtableEngine> target = new WeakReference<>(engine);
            emulator.onExit(reason -> Optional.ofNullable(target.get())
                    .ifPresent(alive -> Engine.of(alive).stop(reason, Duration.ZERO)));
        }
        return engine;
    }

    @Bean(TEMPLATE)
    @ConditionalOnMissingBean
    BigtableTemplate bigtableTemplate(BigtableEngine engine) {
        return new BigtableTemplate(engine);
    }

    @Bean
    @ConditionalOnMissingBean
    AsyncBigtableTemplate asyncBigtableTemplate(BigtableEngine engine) {
        return new AsyncBigtableTemplate(engine);
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(Flux.class)
    static final class ReactorConfiguration {

        @Bean
        @ConditionalOnMissingBean
        ReactiveBigtableTemplate reactiveBigtableTemplate(BigtableEngine engine) {
            return new ReactiveBigtableTemplate(engine);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(MeterRegistry.class)
    static final class MetersConfiguration {

        @Bean
        @Order(0)
        EngineSettingsCustomizer bigtableMeters(ObjectProvider<MeterRegistry> registries) {
            return settings -> registries.ifUnique(
                    registry -> settings.meters(layout -> new MicrometerEntityMeters(registry, layout)));
        }
    }
}
