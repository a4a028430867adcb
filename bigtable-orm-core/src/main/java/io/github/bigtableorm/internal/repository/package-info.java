/** What registers repositories in a container and prepares them ahead of time. The auto-configuration shares it. */
@NullMarked
package io.github.bigtableorm.internal.repository;

import org.jspecify.annotations.NullMarked;
