/** One mapper for each kind of column. It holds all that the kind does when it is read, saved, updated, tested, exported and restored. */
@NullMarked
package io.github.bigtableorm.internal.column;

import org.jspecify.annotations.NullMarked;
