/** All that turns one entity into cells and back, put together in one place. The engine and the test module build on it. */
@NullMarked
package io.github.bigtableorm.internal.mapper;

import org.jspecify.annotations.NullMarked;
