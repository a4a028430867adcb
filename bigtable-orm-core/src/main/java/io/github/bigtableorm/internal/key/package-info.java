/** Ids into row keys and back, and conditions on key parts into byte ranges. The keys of dynamic columns take the same forms. */
@NullMarked
package io.github.bigtableorm.internal.key;

import org.jspecify.annotations.NullMarked;
