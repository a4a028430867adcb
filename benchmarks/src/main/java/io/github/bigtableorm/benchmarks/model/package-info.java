/** The entities that both sides read and write, each with its repository and sample data. The baseline ignores their annotations. */
@NullMarked
package io.github.bigtableorm.benchmarks.model;

import org.jspecify.annotations.NullMarked;
