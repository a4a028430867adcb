package io.github.bigtableorm.benchmarks.scenario;

import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import io.github.bigtableorm.benchmarks.backend.Backend;
import io.github.bigtableorm.benchmarks.backend.Connection;
import io.github.bigtableorm.benchmarks.baseline.Dao;
import io.github.bigtableorm.benchmarks.measure.Comparison;
import io.github.bigtableorm.benchmarks.model.Account;
import io.github.bigtableorm.benchmarks.model.Device;
import io.github.bigtableorm.benchmarks.model.Event;
import io.github.bigtableorm.benchmarks.model.Invoice;
import io.github.bigtableorm.benchmarks.model.Order;
import io.github.bigtableorm.benchmarks.model.Reading;
import io.github.bigtableorm.benchmarks.model.Timeline;
import io.github.bigtableorm.engine.BigtableEngine;
import io.github.bigtableorm.engine.EngineSettings;
import io.github.bigtableorm.engine.MicrometerEntityMeters;
import io.github.bigtableorm.mapping.BigtableMappingContext;
import io.github.bigtableorm.repository.support.BigtableRepositoryFactory;
import io.github.bigtableorm.template.BigtableTemplate;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.observation.DefaultMeterObservationHandler;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.ObservationRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.springframework.data.repository.core.support.AbstractRepositoryMetadata;
import org.springframework.data.util.Lazy;

/** What one scenario works with: fresh tables on one backend, and repositories with default settings. */
public final class Rig implements AutoCloseable {

    private static final int QUICK_DIVISOR = 50;
    private static final Set<Class<?>> MODEL =
            Set.of(Account.class, Device.class, Event.class, Invoice.class, Order.class, Reading.class, Timeline.class);

    private final Connection connection;
    private final boolean quick;
    private final boolean observed;
    private final List<BigtableEngine> engines = new ArrayList<>();
    private final Supplier<BigtableTemplate> template = Lazy.of(() -> template(client(), mapping -> {}));

    public Rig(Connection connection, boolean quick, boolean observed) {
        this.connection = connection;
        this.quick = quick;
        this.observed = observed;
    }

    public Connection connection() {
        return connection;
    }

    BigtableDataClient client() {
        return connection.client();
    }

    boolean isOn(Backend backend) {
        return connection.backend() == backend;
    }

    boolean hasTablets() {
        return connection.backend().tablets().count() > 1;
    }

    boolean isQuick() {
        return quick;
    }

    boolean isObserved() {
        return observed;
    }

    /** A number of rows, cut down in a quick run. */
    int scaled(int rows) {
        return quick ? Math.max(1, rows / QUICK_DIVISOR) : rows;
    }

    BigtableTemplate template() {
        return template.get();
    }

    /** A further engine, on tables whose names have a prefix. */
    BigtableTemplate template(BigtableDataClient client, String tablePrefix) {
        return template(client, mapping -> mapping.setTableNames((type, declared) -> tablePrefix + declared));
    }

    /** A further engine, whose mapping is adjusted before it reads the entities. */
    BigtableTemplate template(BigtableDataClient client, Consumer<BigtableMappingContext> adjust) {
        BigtableMappingContext mapping = new BigtableMappingContext();
        mapping.setInitialEntitySet(MODEL);
        adjust.accept(mapping);
        mapping.initialize();
        EngineSettings.Builder settings = EngineSettings.builder();
        if (observed) {
            MeterRegistry meters = new SimpleMeterRegistry();
            ObservationRegistry observations = ObservationRegistry.create();
            observations
                    .observationConfig()
                    .observationHandler(
                            DefaultMeterObservationHandler.builder(meters).build());
            settings.observations(observations).meters(layout -> new MicrometerEntityMeters(meters, layout));
        }
        BigtableEngine engine = new BigtableEngine(client, mapping, settings.build());
        engines.add(engine);
        return new BigtableTemplate(engine);
    }

    public <R> R repository(Class<R> type) {
        Class<?> entity = AbstractRepositoryMetadata.getMetadata(type).getDomainType();
        // Generated entities have the same table and keys, so together they would be taken to share rows.
        return repository(
                type,
                MODEL.contains(entity)
                        ? template()
                        : template(client(), mapping -> mapping.setInitialEntitySet(Set.of(entity))));
    }

    static <R> R repository(Class<R> type, BigtableTemplate template) {
        BigtableRepositoryFactory factory = new BigtableRepositoryFactory(template);
        factory.setBeanClassLoader(type.getClassLoader());
        return factory.getRepository(type);
    }

    <T> Dao<T> dao(Fixture<T> fixture) {
        return new Dao<>(client(), fixture.table(), fixture.mapper());
    }

    /** Makes the entity's table, and has the baseline fill it with samples numbered from 0. */
    public <T> Dao<T> load(Fixture<T> fixture, int rows) {
        return load(fixture, "", rows);
    }

    <T> Dao<T> load(Fixture<T> fixture, String tablePrefix, int rows) {
        return load(
                fixture,
                tablePrefix,
                Lists.transform(Ints.asList(IntStream.range(0, rows).toArray()), fixture.sample()::apply));
    }

    <T> Dao<T> load(Fixture<T> fixture, List<T> entities) {
        return load(fixture, "", entities);
    }

    private <T> Dao<T> load(Fixture<T> fixture, String tablePrefix, List<T> entities) {
        String table = tablePrefix + fixture.table();
        connection.create(table);
        new Dao<>(connection.directClient(), table, fixture.mapper()).saveAllWithBatcher(entities);
        return new Dao<>(client(), table, fixture.mapper());
    }

    /** A table that is dropped and made again for each round. */
    Comparison.Destination table(String name) {
        return table(name, checked -> {
            if (checked) {
                connection.create(name);
            } else {
                connection.createSink(name);
            }
        });
    }

    Comparison.Destination table(String name, Consumer<Boolean> reset) {
        return new Comparison.Destination(reset, () -> connection.contents(name));
    }

    @Override
    public void close() {
        engines.forEach(BigtableEngine::close);
        connection.dropAll();
    }
}
