/** Criteria into a plan: spans of keys, a server filter, and a test in memory. Spans and filters only narrow; the test decides. */
@NullMarked
package io.github.bigtableorm.internal.plan;

import org.jspecify.annotations.NullMarked;
