/**
 * Servers for tests: the Bigtable emulator, and a proxy that makes it as strict and as unruly as the real service may
 * be. Nothing here uses the library, so a fault in the library cannot hide itself.
 */
@NullMarked
package io.github.bigtableorm.testbed;

import org.jspecify.annotations.NullMarked;
