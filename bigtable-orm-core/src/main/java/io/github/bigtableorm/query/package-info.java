/**
 * Queries and updates as values, and the one planner behind both the criteria API and derived finders. A plan's ranges
 * and filters only narrow what is read; the decoded values decide what matches.
 */
@NullMarked
package io.github.bigtableorm.query;

import org.jspecify.annotations.NullMarked;
