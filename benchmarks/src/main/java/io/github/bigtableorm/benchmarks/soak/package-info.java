/** A long run of mixed work that looks for leaks. It compares heap and thread counts late in the run with those early in it. */
@NullMarked
package io.github.bigtableorm.benchmarks.soak;

import org.jspecify.annotations.NullMarked;
