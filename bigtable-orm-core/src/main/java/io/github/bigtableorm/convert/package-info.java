/**
 * Entities to mutations, and cells to entities, with the filters that select those cells. Everything here is a pure
 * translation: nothing sends a request.
 */
@NullMarked
package io.github.bigtableorm.convert;

import org.jspecify.annotations.NullMarked;
