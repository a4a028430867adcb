/**
 * Registers repositories and auditing in a Spring container, with or without Spring Boot. It also gives ahead-of-time
 * processing the hints that entities need.
 */
@NullMarked
package io.github.bigtableorm.repository.config;

import org.jspecify.annotations.NullMarked;
