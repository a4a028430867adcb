/**
 * Builds repository proxies on Spring Data's infrastructure. A derived finder becomes the same query value that the
 * criteria API makes, and is checked when its repository is created.
 */
@NullMarked
package io.github.bigtableorm.repository.support;

import org.jspecify.annotations.NullMarked;
