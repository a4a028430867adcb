/**
 * Runs tests on an embedded emulator, and never on the instance that the application is configured for. Mappings and
 * patches can also be checked with no emulator at all.
 */
@NullMarked
package io.github.bigtableorm.test;

import org.jspecify.annotations.NullMarked;
