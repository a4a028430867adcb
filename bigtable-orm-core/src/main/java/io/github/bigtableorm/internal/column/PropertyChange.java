package io.github.bigtableorm.internal.column;

import org.jspecify.annotations.Nullable;

/**
 * A new value for a property or for one entry of it. A null value removes it.
 *
 * @param entryKey null for the property as a whole
 */
public record PropertyChange(
        String property,
        @Nullable Object entryKey,
        @Nullable Object value) {}
