package io.github.bigtableorm.autoconfigure;

import com.google.cloud.bigtable.data.v2.BigtableDataSettings;

/** Adjusts the settings of the auto-configured data client, after the properties have been applied. */
@FunctionalInterface
public interface BigtableDataSettingsCustomizer {

    void customize(BigtableDataSettings.Builder settings);
}
