/** Ranges of byte strings, and bytes as text that is safe to show. Everything else builds on these. */
@NullMarked
package io.github.bigtableorm.internal.bytes;

import org.jspecify.annotations.NullMarked;
