/** Stored rows into entities. Patches and retention are applied here, for every kind of read. */
@NullMarked
package io.github.bigtableorm.internal.read;

import org.jspecify.annotations.NullMarked;
