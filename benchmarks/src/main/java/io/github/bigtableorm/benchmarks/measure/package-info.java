/** The method: check that the sides agree, warm them up, then time them in turns. It knows nothing of Bigtable. */
@NullMarked
package io.github.bigtableorm.benchmarks.measure;

import org.jspecify.annotations.NullMarked;
