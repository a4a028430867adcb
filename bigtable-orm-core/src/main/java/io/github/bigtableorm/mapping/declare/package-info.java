/**
 * Short declarations from which bigtable-orm-processor generates entities, keys and repositories. They are invisible at
 * run time, but kept in class files, from which Gradle's incremental build processes an unchanged declaration again.
 */
@NullMarked
package io.github.bigtableorm.mapping.declare;

import org.jspecify.annotations.NullMarked;
