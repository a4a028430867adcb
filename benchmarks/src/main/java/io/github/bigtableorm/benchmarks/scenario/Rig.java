package io.github.bigtableorm.benchmarks.scenario;

import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import io.github.bigtableorm.benchmarks.backend.Backend;
import io.github.bigtableorm.benchmarks.backend.Connection;
import io.github.bigtableorm.benchmarks.baseline.Dao;
import io.github.bigtableorm.benchmarks.measure.Comparison;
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
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.springframework.data.util.Lazy;

/** What one scenario works with: fresh tables on one backend, and repositories with default settings. */
public final class Rig implements AutoCloseable {

    private static final int QUICK_DIVISOR = 50;

    private final Connection connection;
    private final boolean quick;
    private final boolean observed;
    private final List<BigtableEngine> engines = new ArrayList<>();
    private final Supplier<BigtableTemplate> template = Lazy.of(() -> template(client(), ""));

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
        return template(client, tablePrefix, EngineSettings.builder());
    }

    BigtableTemplate template(BigtableDataClient client, String tablePrefix, EngineSettings.Builder settings) {
        BigtableMappingContext mapping = new BigtableMappingContext();
        mapping.setTableNames((type, declared) -> tablePrefix + declared);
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
        return repository(type, template());
    }

    static <R> R repository(Class<R> type, BigtableTemplate template) {
        BigtableRepositoryFactory factory = new BigtableRepositoryFactory(template);
        factory.setBeanClassLoader(type.getClassLoader());
        return factory.getRepository(type);
    }

    <T> Dao<T> dao(Fixture<T> fixture) {
        return new Dao<>(client(), fixture.mapper().table(), fixture.mapper());
    }

    /** Makes the entity's table, and has the baseline fill it with samples numbered from 0. */
    public <T> Dao<T> load(Fixture<T> fixture, int rows) {
        return load(fixture, "", rows);
    }

    <T> Dao<T> load(Fixture<T> fixture, String tablePrefix, int rows) {
        String table = tablePrefix + fixture.mapper().table();
        connection.create(table);
        Dao<T> dao = new Dao<>(client(), table, fixture.mapper());
        dao.saveAllWithBatcher(
                Lists.transform(Ints.asList(IntStream.range(0, rows).toArray()), fixture.sample()::apply));
        return dao;
    }

    /** A table that is dropped and made again for each round. */
    Comparison.Destination table(String name) {
        return new Comparison.Destination() {
            @Override
            public void reset(boolean checked) {
                if (checked) {
                    connection.create(name);
                } else {
                    connection.createSink(name);
                }
            }

            @Override
            public List<?> contents() {
                return connection.contents(name);
            }
        };
    }

    @Override
    public void close() {
        engines.forEach(BigtableEngine::close);
        connection.dropAll();
    }
}
