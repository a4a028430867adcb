/**
 * Moves entities between tables and JSON Lines files. Everything streams, so memory does not grow with the data.
 */
@NullMarked
package io.github.bigtableorm.transfer;

import org.jspecify.annotations.NullMarked;
