/**
 * Builds the clients, the mapping, the engine, the templates and the repositories from {@code bigtable.*} properties.
 * Each bean gives way to one of the application's own.
 */
@NullMarked
package io.github.bigtableorm.autoconfigure;

import org.jspecify.annotations.NullMarked;
