package io.github.bigtableorm.test;

import com.google.bigtable.admin.v2.DropRowRangeRequest;
import com.google.bigtable.admin.v2.InstanceName;
import com.google.cloud.bigtable.admin.v2.BigtableTableAdminClientV2;
import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import io.github.bigtableorm.engine.BigtableEngine;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.schema.SchemaManager;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.util.Assert;

/** The emulator's instances that belong to one test context: one for each of its data clients. */
final class EmulatorInstances {

    private final EmulatorConnection main = EmulatorConnection.fresh();
    private final Map<BigtableDataClient, EmulatorConnection> connections = new ConcurrentHashMap<>();
    private final Map<BigtableEngine, List<EntityLayout<?>>> created = new HashMap<>();

    /** That of the auto-configured beans. */
    EmulatorConnection main() {
        return main;
    }

    BigtableDataClient add(EmulatorConnection connection, BigtableDataClient client) {
        connections.put(client, connection);
        return client;
    }

    /** Creates what the engines lack, and empties every table. */
    synchronized void reset(Collection<BigtableEngine> engines, BigtableTableAdminClientV2 admin) {
        for (BigtableEngine engine : engines) {
            EmulatorConnection connection = connections.get(engine.client());
            Assert.state(
                    connection != null,
                    "A BigtableEngine has a client that is not a bean, so it was not pointed at the emulator. Declare"
                            + " the client as a bean of type BigtableDataClient.");
            List<EntityLayout<?>> layouts = engine.mappingContext().layouts();
            if (!layouts.equals(created.get(engine))) {
                new SchemaManager(admin, connection.getProjectId(), connection.getInstanceId()).create(layouts);
                created.put(engine, layouts);
            }
        }
        for (EmulatorConnection connection : connections.values()) {
            admin.listTables(InstanceName.of(connection.getProjectId(), connection.getInstanceId()))
                    .iterateAll()
                    .forEach(table -> admin.dropRowRange(DropRowRangeRequest.newBuilder()
                            .setName(table.getName())
                            .setDeleteAllDataFromTable(true)
                            .build()));
        }
    }
}
