package io.github.bigtableorm.autoconfigure;

import com.google.cloud.bigtable.admin.v2.BigtableTableAdminSettings;

/** Adjusts the settings of the auto-configured table admin client, after the properties have been applied. */
@FunctionalInterface
public interface BigtableAdminSettingsCustomizer {

    void customize(BigtableTableAdminSettings.Builder settings);
}
