/**
 * The backfill, which rewrites old rows in the current format. Reads do not need it: they apply patches in memory.
 */
@NullMarked
package io.github.bigtableorm.migration;

import org.jspecify.annotations.NullMarked;
