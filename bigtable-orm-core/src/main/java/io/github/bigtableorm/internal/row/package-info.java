/** Rows in Bigtable's terms: the cells that come back, and the filters, guards and mutations that go out. Nothing here sends a request. */
@NullMarked
package io.github.bigtableorm.internal.row;

import org.jspecify.annotations.NullMarked;
