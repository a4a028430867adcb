/** Each operation, written once for all three faces, and the engine that runs them. Every write goes through one run, and every scan through one cursor. */
@NullMarked
package io.github.bigtableorm.internal.operation;

import org.jspecify.annotations.NullMarked;
