/** The workloads, each with its baseline and its target. {@link io.github.bigtableorm.benchmarks.scenario.Scenario#all()} lists them in the order in which they run. */
@NullMarked
package io.github.bigtableorm.benchmarks.scenario;

import org.jspecify.annotations.NullMarked;
