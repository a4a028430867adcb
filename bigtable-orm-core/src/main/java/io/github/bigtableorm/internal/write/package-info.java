/** Each kind of write as a value, and the attempts that are planned from it. Nothing here sends a request. */
@NullMarked
package io.github.bigtableorm.internal.write;

import org.jspecify.annotations.NullMarked;
