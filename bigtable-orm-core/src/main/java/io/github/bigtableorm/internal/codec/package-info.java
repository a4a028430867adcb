/** Values into cell bytes and back, in each encoding. It also checks that a type can be stored at all. */
@NullMarked
package io.github.bigtableorm.internal.codec;

import org.jspecify.annotations.NullMarked;
