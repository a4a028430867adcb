/**
 * Short declarations from which bigtable-orm-processor generates entities, keys and repositories. They exist in source
 * only, so nothing at run time can take a declaration for an entity.
 */
@NullMarked
package io.github.bigtableorm.mapping.declare;

import org.jspecify.annotations.NullMarked;
