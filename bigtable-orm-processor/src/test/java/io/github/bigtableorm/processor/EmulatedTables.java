package io.github.bigtableorm.processor;

import com.google.cloud.bigtable.admin.v2.BigtableTableAdminClient;
import com.google.cloud.bigtable.admin.v2.BigtableTableAdminSettings;
import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import com.google.cloud.bigtable.data.v2.BigtableDataSettings;
import com.google.cloud.bigtable.emulator.core.EmulatorController;
import io.github.bigtableorm.mapping.BigtableMappingContext;
import io.github.bigtableorm.repository.support.BigtableRepositoryFactory;
import io.github.bigtableorm.schema.SchemaManager;
import io.github.bigtableorm.template.BigtableTemplate;
import java.util.List;

/** The tables of some entities, on an emulator of their own. */
public final class EmulatedTables implements AutoCloseable {

    public final BigtableDataClient client;
    public final BigtableTemplate template;
    private final EmulatorController emulator = EmulatorController.createBundled();

    public EmulatedTables(List<Class<?>> entities) throws Exception {
        emulator.start();
        client = BigtableDataClient.create(BigtableDataSettings.newBuilderForEmulator("127.0.0.1", emulator.getPort())
                .setProjectId("p")
                .setInstanceId("i")
                .build());
        template = BigtableTemplate.create(client);
        BigtableMappingContext context = template.getEngine().mappingContext();
        entities.forEach(context::layout);
        try (BigtableTableAdminClient admin = BigtableTableAdminClient.create(
                BigtableTableAdminSettings.newBuilderForEmulator("127.0.0.1", emulator.getPort())
                        .setProjectId("p")
                        .setInstanceId("i")
                        .build())) {
            new SchemaManager(admin.getBaseClient(), "p", "i").create(context.layouts());
        }
    }

    public <R> R repository(Class<R> type) {
        return new BigtableRepositoryFactory(template).getRepository(type);
    }

    @Override
    public void close() {
        template.getEngine().close();
        client.close();
        emulator.stop();
    }
}
