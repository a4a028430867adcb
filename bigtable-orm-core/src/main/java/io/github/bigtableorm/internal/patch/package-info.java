/** Format versions, and rows while patches work on them. It also works out the mutations that make a patch permanent. */
@NullMarked
package io.github.bigtableorm.internal.patch;

import org.jspecify.annotations.NullMarked;
