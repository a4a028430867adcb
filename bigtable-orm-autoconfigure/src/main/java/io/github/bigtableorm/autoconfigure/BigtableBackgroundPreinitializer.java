package io.github.bigtableorm.autoconfigure;

import com.google.cloud.bigtable.admin.v2.BigtableTableAdminClientV2;
import com.google.cloud.bigtable.data.v2.stub.EnhancedBigtableStubSettings;
import io.grpc.ManagedChannelBuilder;
import org.springframework.boot.autoconfigure.preinitialize.BackgroundPreinitializer;
import org.springframework.util.ReflectionUtils;

/**
 * Loads the client's classes on Spring Boot's background thread, while the main one reads configuration and maps
 * entities. Loading them is most of the time that creating the first client takes. Nothing here connects, resolves a
 * name or looks for credentials.
 */
final class BigtableBackgroundPreinitializer implements BackgroundPreinitializer {

    @Override
    public void preinitialize() {
        // The admin client is lazy, but the container looks for event listeners among the methods of every bean's type.
        ReflectionUtils.getAllDeclaredMethods(BigtableTableAdminClientV2.class);
        EnhancedBigtableStubSettings.newBuilder();
        // A channel is idle until its first call.
        ManagedChannelBuilder.forTarget("localhost").usePlaintext().build().shutdownNow();
    }
}
