package io.github.bigtableorm.autoconfigure;

import com.google.cloud.bigtable.admin.v2.BigtableTableAdminClient;
import com.google.cloud.bigtable.admin.v2.BigtableTableAdminClientV2;
import com.google.cloud.bigtable.admin.v2.BigtableTableAdminSettings;
import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import com.google.cloud.bigtable.data.v2.BigtableDataSettings;
import io.github.bigtableorm.autoconfigure.internal.BigtableClientSettings;
import io.github.bigtableorm.autoconfigure.internal.BigtableSettingsException;
import java.io.IOException;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.io.ResourceLoader;

/** Google's data and table admin clients. */
@AutoConfiguration
@EnableConfigurationProperties(BigtableProperties.class)
public final class BigtableClientAutoConfiguration {

    @Bean
    @ConditionalOnMissingBean(BigtableConnectionDetails.class)
    PropertiesConnectionDetails bigtableConnectionDetails(BigtableProperties properties, ResourceLoader resources) {
        return new PropertiesConnectionDetails(properties, resources.getClassLoader());
    }

    @Bean
    @ConditionalOnMissingBean({BigtableDataSettings.class, BigtableDataClient.class})
    BigtableDataSettings bigtableDataSettings(
            BigtableConnectionDetails connection,
            BigtableProperties properties,
            ObjectProvider<BigtableDataSettingsCustomizer> customizers) {
        BigtableDataSettings.Builder settings = new BigtableClientSettings(connection, properties).data();
        customizers.orderedStream().forEach(customizer -> customizer.customize(settings));
        return settings.build();
    }

    @Bean
    @ConditionalOnMissingBean
    BigtableDataClient bigtableDataClient(BigtableDataSettings settings) {
        try {
            return BigtableDataClient.create(settings);
        } catch (IOException e) {
            throw noCredentials(e);
        }
    }

    /** Lazy, so that an application that leaves the schema alone never makes one. */
    @Bean
    @Lazy
    @ConditionalOnMissingBean
    BigtableTableAdminClientV2 bigtableTableAdminClient(
            BigtableConnectionDetails connection,
            BigtableProperties properties,
            ObjectProvider<BigtableAdminSettingsCustomizer> customizers) {
        BigtableTableAdminSettings.Builder settings = new BigtableClientSettings(connection, properties).admin();
        customizers.orderedStream().forEach(customizer -> customizer.customize(settings));
        try {
            // The V2 client's own settings have no emulator mode.
            return BigtableTableAdminClient.create(settings.build()).getBaseClient();
        } catch (IOException e) {
            throw noCredentials(e);
        }
    }

    private static BigtableSettingsException noCredentials(IOException cause) {
        return new BigtableSettingsException(
                "The Bigtable client could not be created (" + cause.getMessage() + ").",
                "Check the credentials: run 'gcloud auth application-default login', attach a service account to the"
                        + " workload, or set bigtable.credentials.location.",
                cause);
    }
}
