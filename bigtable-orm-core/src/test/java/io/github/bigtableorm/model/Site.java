package io.github.bigtableorm.model;

import com.google.bigtable.admin.v2.TableName;
import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import com.google.cloud.bigtable.data.v2.models.TableId;
import io.github.bigtableorm.engine.BigtableEngine;
import io.github.bigtableorm.engine.EngineSettings;
import io.github.bigtableorm.mapping.BigtableMappingContext;
import io.github.bigtableorm.schema.SchemaManager;
import io.github.bigtableorm.testbed.Emulator;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A fresh table for a scenario, and each host's own mapping of it. */
final class Site implements AutoCloseable {

    private final String prefix = Emulator.uniquePrefix();
    private final List<BigtableMappingContext> contexts = new ArrayList<>();

    Site(Scenario scenario, int hosts) {
        for (int host = 0; host < hosts; host++) {
            BigtableMappingContext context = new BigtableMappingContext();
            context.setTableNames((type, declared) -> prefix + declared);
            context.setPatches(scenario.patches());
            context.setInitialEntitySet(
                    scenario.shapes().stream().map(Shape::type).collect(Collectors.toSet()));
            context.initialize();
            contexts.add(context);
        }
        new SchemaManager(Emulator.admin(), Emulator.PROJECT, Emulator.INSTANCE)
                .create(contexts.get(0).layouts());
    }

    TableId table() {
        return TableId.of(prefix + Entities.TABLE);
    }

    BigtableEngine start(int host, BigtableDataClient client, Clock clock, boolean merging) {
        EngineSettings.Builder settings =
                EngineSettings.builder().merging(merging).clock(clock);
        return new BigtableEngine(client, contexts.get(host), settings.build());
    }

    @Override
    public void close() {
        Emulator.admin().deleteTable(TableName.format(Emulator.PROJECT, Emulator.INSTANCE, prefix + Entities.TABLE));
    }
}
