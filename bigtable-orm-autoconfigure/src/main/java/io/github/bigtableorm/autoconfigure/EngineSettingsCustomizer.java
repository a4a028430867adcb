package io.github.bigtableorm.autoconfigure;

import io.github.bigtableorm.engine.EngineSettings;

/** Adjusts the settings of the auto-configured engine, after the properties have been applied. */
@FunctionalInterface
public interface EngineSettingsCustomizer {

    void customize(EngineSettings.Builder settings);
}
