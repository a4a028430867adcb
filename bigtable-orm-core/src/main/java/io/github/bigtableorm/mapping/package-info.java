/**
 * What users declare about an entity, and the {@link io.github.bigtableorm.mapping.EntityLayout} that is read from it.
 * The layout is all that the packages above know of an entity.
 */
@NullMarked
package io.github.bigtableorm.mapping;

import org.jspecify.annotations.NullMarked;
