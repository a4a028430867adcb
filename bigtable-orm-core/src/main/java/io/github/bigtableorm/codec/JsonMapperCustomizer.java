package io.github.bigtableorm.codec;

import tools.jackson.databind.json.JsonMapper;

/**
 * Adjusts the mapper behind JSON cells, for instance to add a module. That mapper is the library's own, so the
 * application's web settings never change stored bytes.
 */
@FunctionalInterface
public interface JsonMapperCustomizer {

    void customize(JsonMapper.Builder builder);
}
