/** The servers that the benchmarks talk to, all on the loopback address. They run in a child process, so that their work is not counted as the client's. */
@NullMarked
package io.github.bigtableorm.benchmarks.backend;

import org.jspecify.annotations.NullMarked;
