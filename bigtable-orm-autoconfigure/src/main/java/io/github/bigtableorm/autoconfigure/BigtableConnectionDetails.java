package io.github.bigtableorm.autoconfigure;

import com.google.api.gax.core.CredentialsProvider;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.service.connection.ConnectionDetails;

/** Where the clients connect. A bean of this type replaces the connection properties, all of them. */
public interface BigtableConnectionDetails extends ConnectionDetails {

    String getProjectId();

    String getInstanceId();

    /** Null for the instance's default profile. */
    default @Nullable String getAppProfileId() {
        return null;
    }

    /** The {@code host:port} of an emulator, or null for the service. */
    default @Nullable String getEmulatorHost() {
        return null;
    }

    /** Null for Application Default Credentials. It is not asked for with an emulator. */
    default @Nullable CredentialsProvider getCredentialsProvider() {
        return null;
    }

    /** The emulator behind {@link #getEmulatorHost()}, if this JVM started it. */
    default @Nullable EmbeddedEmulator getEmbeddedEmulator() {
        return null;
    }
}
