package io.github.bigtableorm.internal.call;

import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import io.github.bigtableorm.engine.EngineSettings;
import io.github.bigtableorm.internal.model.Callbacks;
import io.github.bigtableorm.internal.model.Stamps;
import io.github.bigtableorm.internal.rpc.Transport;
import io.github.bigtableorm.internal.rpc.Workers;
import io.github.bigtableorm.internal.write.KnownCells;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.config.ConfigurableBeanFactory;
import org.springframework.data.mapping.callback.EntityCallback;
import org.springframework.data.projection.ProjectionFactory;
import org.springframework.data.projection.SpelAwareProxyProjectionFactory;
import org.springframework.util.function.SingletonSupplier;

/** What all entities of an engine share. */
public record EngineParts(
        BigtableDataClient client,
        EngineSettings settings,
        Workers workers,
        Transport transport,
        Stamps stamps,
        KnownCells knownCells,
        Callbacks callbacks,
        Supplier<ProjectionFactory> projections) {

    public static EngineParts of(BigtableDataClient client, EngineSettings settings) {
        Stamps stamps = Stamps.of(settings.clock());
        Workers workers = new Workers();
        ListableBeanFactory beans = settings.beans();
        List<EntityCallback<?>> instances = settings.callbacks();
        return new EngineParts(
                client,
                settings,
                workers,
                new Transport(client, settings, workers),
                stamps,
                KnownCells.of(stamps),
                beans != null && instances == null
                        ? Callbacks.from(beans)
                        : Callbacks.of(Objects.requireNonNullElse(instances, List.of())),
                SingletonSupplier.of(() -> projections(beans)));
    }

    private static ProjectionFactory projections(@Nullable ListableBeanFactory beans) {
        SpelAwareProxyProjectionFactory factory = new SpelAwareProxyProjectionFactory();
        if (beans != null) {
            factory.setBeanFactory(beans);
        }
        if (beans instanceof ConfigurableBeanFactory configurable && configurable.getBeanClassLoader() != null) {
            factory.setBeanClassLoader(configurable.getBeanClassLoader());
        }
        return factory;
    }
}
