package io.github.bigtableorm.testbed;

import com.google.api.gax.grpc.InstantiatingGrpcChannelProvider;
import com.google.cloud.bigtable.admin.v2.BigtableTableAdminClient;
import com.google.cloud.bigtable.admin.v2.BigtableTableAdminClientV2;
import com.google.cloud.bigtable.admin.v2.BigtableTableAdminSettings;
import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import com.google.cloud.bigtable.data.v2.BigtableDataSettings;
import com.google.cloud.bigtable.emulator.core.EmulatorController;
import io.grpc.ClientInterceptor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The one emulator of this JVM. It starts on first use and stops with the JVM. */
public final class Emulator {

    public static final String PROJECT = "p";
    public static final String INSTANCE = "i";

    static final String HOST = "127.0.0.1";

    // Held in a field because java.util.logging forgets the level of a logger that nothing refers to.
    private static final Logger GOOGLE_LOG = Logger.getLogger("com.google.cloud.bigtable");
    private static final AtomicInteger PREFIXES = new AtomicInteger();

    private static @Nullable EmulatorController controller;
    private static @Nullable BigtableDataClient client;
    private static @Nullable BigtableTableAdminClientV2 admin;

    static {
        GOOGLE_LOG.setLevel(Level.WARNING);
    }

    private Emulator() {}

    public static synchronized int port() {
        if (controller == null) {
            controller = launch();
        }
        return controller.getPort();
    }

    /** A client that talks straight to the emulator. It is shared, so do not close it. */
    public static synchronized BigtableDataClient client() {
        if (client == null) {
            client = newClient(port());
        }
        return client;
    }

    /** A client without credentials for a server on this machine. The caller closes it. */
    public static BigtableDataClient newClient(int port) {
        try {
            return BigtableDataClient.create(BigtableDataSettings.newBuilderForEmulator(HOST, port)
                    .setProjectId(PROJECT)
                    .setInstanceId(INSTANCE)
                    .build());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** As {@link #newClient(int)}, with every call going through an interceptor. */
    public static BigtableDataClient newClient(int port, ClientInterceptor interceptor) throws IOException {
        BigtableDataSettings.Builder settings = BigtableDataSettings.newBuilderForEmulator(HOST, port)
                .setProjectId(PROJECT)
                .setInstanceId(INSTANCE);
        InstantiatingGrpcChannelProvider channels =
                (InstantiatingGrpcChannelProvider) settings.stubSettings().getTransportChannelProvider();
        settings.stubSettings()
                .setTransportChannelProvider(channels.toBuilder()
                        .setInterceptorProvider(() -> List.of(interceptor))
                        .build());
        return BigtableDataClient.create(settings.build());
    }

    /** The emulator's table admin client. It is shared, so do not close it. */
    public static synchronized BigtableTableAdminClientV2 admin() {
        if (admin == null) {
            try {
                // The V2 client's own settings have no emulator mode and default to the real service.
                admin = BigtableTableAdminClient.create(BigtableTableAdminSettings.newBuilderForEmulator(HOST, port())
                                .setProjectId(PROJECT)
                                .setInstanceId(INSTANCE)
                                .build())
                        .getBaseClient();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return admin;
    }

    /** A table name prefix, such as {@code t12_}, that keeps one test's tables apart from every other's. */
    public static String uniquePrefix() {
        return "t" + PREFIXES.incrementAndGet() + "_";
    }

    private static EmulatorController launch() {
        try {
            EmulatorController launched = EmulatorController.createBundled();
            launched.start();
            return launched;
        } catch (IOException | TimeoutException e) {
            throw new IllegalStateException("The Bigtable emulator did not start", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while starting the Bigtable emulator", e);
        }
    }
}
