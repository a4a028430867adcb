/** The command line of the benchmarks. It chooses scenarios, shares out the time, and writes the report. */
@NullMarked
package io.github.bigtableorm.benchmarks;

import org.jspecify.annotations.NullMarked;
