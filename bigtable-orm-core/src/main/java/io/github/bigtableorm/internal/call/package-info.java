/** One call from its start to its end: its lane, its deadlines and its observation. An operation reaches Bigtable only through its call. */
@NullMarked
package io.github.bigtableorm.internal.call;

import org.jspecify.annotations.NullMarked;
