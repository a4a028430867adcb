package io.github.bigtableorm.benchmarks.backend;

import com.google.api.gax.grpc.InstantiatingGrpcChannelProvider;
import com.google.bigtable.admin.v2.ColumnFamily;
import com.google.bigtable.admin.v2.Table;
import com.google.cloud.bigtable.admin.v2.BigtableTableAdminClient;
import com.google.cloud.bigtable.admin.v2.BigtableTableAdminClientV2;
import com.google.cloud.bigtable.admin.v2.BigtableTableAdminSettings;
import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import com.google.cloud.bigtable.data.v2.BigtableDataSettings;
import com.google.cloud.bigtable.data.v2.models.Query;
import com.google.cloud.bigtable.data.v2.models.TableId;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The clients of one backend, and the tables made through them. Both sides of a comparison share the data client. */
public final class Connection implements AutoCloseable {

    public static final String PROJECT = "p";
    public static final String INSTANCE = "i";

    private static final String PARENT = "projects/" + PROJECT + "/instances/" + INSTANCE;
    private static final List<String> FAMILIES = List.of("c", "d", "h");

    private final Backend backend;
    private final int port;
    private final int directPort;
    private final BigtableDataClient client;
    private final BigtableDataClient directClient;
    private final BigtableTableAdminClientV2 admin;
    private final ReceivedBytes received = new ReceivedBytes();
    private final Set<String> tables = new HashSet<>();
    private @Nullable BigtableDataClient meteredClient;

    /** The direct port serves the same tables with no delays. */
    public Connection(Backend backend, int port, int directPort) {
        this.backend = backend;
        this.port = port;
        this.directPort = directPort;
        try {
            this.client = BigtableDataClient.create(settings(port).build());
            this.directClient = directPort == port
                    ? client
                    : BigtableDataClient.create(settings(directPort).build());
            this.admin = BigtableTableAdminClient.create(
                            BigtableTableAdminSettings.newBuilderForEmulator(Servers.HOST, port)
                                    .setProjectId(PROJECT)
                                    .setInstanceId(INSTANCE)
                                    .build())
                    .getBaseClient();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static BigtableDataSettings.Builder settings(int port) {
        return BigtableDataSettings.newBuilderForEmulator(Servers.HOST, port)
                .setProjectId(PROJECT)
                .setInstanceId(INSTANCE);
    }

    public Backend backend() {
        return backend;
    }

    public int port() {
        return port;
    }

    public BigtableDataClient client() {
        return client;
    }

    /** For filling and checking tables, which is not timed. */
    public BigtableDataClient directClient() {
        return directClient;
    }

    /** A second client, whose responses count towards {@link #receivedBytes()}. */
    public BigtableDataClient meteredClient() throws IOException {
        if (meteredClient == null) {
            BigtableDataSettings.Builder settings = settings(port);
            InstantiatingGrpcChannelProvider channels =
                    (InstantiatingGrpcChannelProvider) settings.stubSettings().getTransportChannelProvider();
            settings.stubSettings()
                    .setTransportChannelProvider(channels.toBuilder()
                            .setInterceptorProvider(() -> List.of(received))
                            .build());
            meteredClient = BigtableDataClient.create(settings.build());
        }
        return meteredClient;
    }

    public long receivedBytes() {
        return received.total.sum();
    }

    /** Makes an empty table, in place of any that has the name. */
    public void create(String table) {
        drop(table);
        Table.Builder schema = Table.newBuilder();
        FAMILIES.forEach(family -> schema.putColumnFamilies(family, ColumnFamily.getDefaultInstance()));
        admin.createTable(PARENT, table, schema.build());
        tables.add(table);
    }

    /** Makes an empty table that will not be read, so that the replay server need not look at the writes. */
    public void createSink(String table) {
        if (backend == Backend.EMULATOR) {
            create(table);
        } else {
            drop(table);
        }
    }

    public void dropAll() {
        List.copyOf(tables).forEach(this::drop);
    }

    private void drop(String table) {
        if (tables.remove(table)) {
            admin.deleteTable(PARENT + "/tables/" + table);
        }
    }

    /** Each row of a table as its key and a hash of all its cells, their timestamps aside. */
    public List<String> contents(String table) {
        return directClient.readRows(Query.create(TableId.of(table))).stream()
                .map(row ->
                        row.getKey().toStringUtf8() + " with " + row.getCells().size() + " cells that hash to "
                                + row.getCells().stream()
                                        .map(cell -> List.of(cell.getFamily(), cell.getQualifier(), cell.getValue()))
                                        .toList()
                                        .hashCode())
                .toList();
    }

    @Override
    public void close() {
        if (meteredClient != null) {
            meteredClient.close();
        }
        if (port != directPort) {
            directClient.close();
        }
        client.close();
        admin.close();
    }
}
