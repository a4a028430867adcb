package io.github.bigtableorm.autoconfigure.internal;

import com.google.api.gax.core.CredentialsProvider;
import com.google.api.gax.rpc.StubSettings;
import com.google.api.gax.rpc.UnaryCallSettings;
import com.google.cloud.bigtable.admin.v2.BigtableTableAdminSettings;
import com.google.cloud.bigtable.admin.v2.stub.BigtableTableAdminStubSettings;
import com.google.cloud.bigtable.data.v2.BigtableDataSettings;
import com.google.cloud.bigtable.data.v2.stub.EnhancedBigtableStubSettings;
import com.google.common.net.HostAndPort;
import io.github.bigtableorm.autoconfigure.BigtableConnectionDetails;
import io.github.bigtableorm.autoconfigure.BigtableProperties;
import io.github.bigtableorm.engine.EngineSettings;
import io.github.bigtableorm.internal.bytes.KeyText;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;

/** Settings for Google's clients, with the engine's deadlines in place of their own. Nothing here connects. */
public final class BigtableClientSettings {

    private final BigtableConnectionDetails connection;
    private final BigtableProperties properties;

    /** Takes the timeouts from the properties, and all else from the connection. */
    public BigtableClientSettings(BigtableConnectionDetails connection, BigtableProperties properties) {
        this.connection = connection;
        this.properties = properties;
    }

    /** For a data client. */
    public BigtableDataSettings.Builder data() {
        HostAndPort emulator = emulator();
        BigtableDataSettings.Builder settings = emulator == null
                ? BigtableDataSettings.newBuilder()
                : BigtableDataSettings.newBuilderForEmulator(hostOf(emulator), emulator.getPort());
        settings.setProjectId(connection.getProjectId()).setInstanceId(connection.getInstanceId());
        String appProfile = connection.getAppProfileId();
        if (StringUtils.hasText(appProfile)) {
            settings.setAppProfileId(appProfile);
        }
        EnhancedBigtableStubSettings.Builder stub = settings.stubSettings();
        authenticate(stub);
        limit(
                properties.timeout(),
                stub.readRowSettings(),
                stub.mutateRowSettings(),
                stub.checkAndMutateRowSettings(),
                stub.readModifyWriteRowSettings(),
                stub.bulkReadRowsSettings());
        EngineSettings timeouts = EngineSettings.builder()
                .timeout(properties.timeout())
                .scanTimeout(properties.scanTimeout())
                .bulkTimeout(properties.bulkTimeout())
                .build();
        limit(timeouts.bulkTimeout(), stub.bulkMutateRowsSettings());
        limit(timeouts.scanTimeout(), stub.sampleRowKeysSettings());
        stub.readRowsSettings().setWaitTimeoutDuration(timeouts.scanTimeout());
        return settings;
    }

    /** For a table admin client. */
    public BigtableTableAdminSettings.Builder admin() {
        HostAndPort emulator = emulator();
        BigtableTableAdminSettings.Builder settings = emulator == null
                ? BigtableTableAdminSettings.newBuilder()
                : BigtableTableAdminSettings.newBuilderForEmulator(hostOf(emulator), emulator.getPort());
        settings.setProjectId(connection.getProjectId()).setInstanceId(connection.getInstanceId());
        BigtableTableAdminStubSettings.Builder stub = settings.stubSettings();
        authenticate(stub);
        limit(
                properties.schema().timeout(),
                stub.getTableSettings(),
                stub.listTablesSettings(),
                stub.createTableSettings(),
                stub.modifyColumnFamiliesSettings());
        return settings;
    }

    private @Nullable HostAndPort emulator() {
        String host = connection.getEmulatorHost();
        if (host == null) {
            if (StringUtils.hasLength(System.getenv("BIGTABLE_EMULATOR_HOST"))) {
                throw new BigtableSettingsException(
                        "The settings name a real instance, but Google's client would follow BIGTABLE_EMULATOR_HOST.",
                        "Remove that variable from the environment.",
                        null);
            }
            return null;
        }
        try {
            HostAndPort address = HostAndPort.fromString(host);
            Assert.isTrue(address.hasPort() && !address.getHost().isEmpty(), "The host or the port is missing");
            return address;
        } catch (IllegalArgumentException e) {
            throw new BigtableSettingsException(
                    "The emulator's address " + KeyText.quote(host) + " is not a host and a port.",
                    "Set bigtable.emulator.host, or BIGTABLE_EMULATOR_HOST, to an address such as 127.0.0.1:8086.",
                    e);
        }
    }

    /** With the brackets of an IPv6 address, since the client appends the port. */
    private static String hostOf(HostAndPort address) {
        return HostAndPort.fromHost(address.getHost()).toString();
    }

    private void authenticate(StubSettings.Builder<?, ?> stub) {
        CredentialsProvider credentials =
                connection.getEmulatorHost() == null ? connection.getCredentialsProvider() : null;
        if (credentials != null) {
            stub.setCredentialsProvider(credentials);
        }
    }

    private static void limit(Duration timeout, UnaryCallSettings.Builder<?, ?>... calls) {
        for (UnaryCallSettings.Builder<?, ?> call : calls) {
            call.setRetrySettings(call.getRetrySettings().toBuilder()
                    .setLogicalTimeout(timeout)
                    .build());
        }
    }
}
