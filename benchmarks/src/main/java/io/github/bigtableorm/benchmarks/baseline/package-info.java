/** What a good engineer would write on the official client with no mapper. It shares nothing with the library but the client and the entity classes. */
@NullMarked
package io.github.bigtableorm.benchmarks.baseline;

import org.jspecify.annotations.NullMarked;
