/** Results as a Markdown table and an SVG chart. Both are ready to go into the documentation as they are. */
@NullMarked
package io.github.bigtableorm.benchmarks.report;

import org.jspecify.annotations.NullMarked;
