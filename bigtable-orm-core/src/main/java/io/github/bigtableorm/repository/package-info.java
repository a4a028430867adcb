/**
 * The repository interfaces that applications extend, one for each face. Their proxies are built in the {@code support}
 * package.
 */
@NullMarked
package io.github.bigtableorm.repository;

import org.jspecify.annotations.NullMarked;
