/**
 * Shows Bigtable in Spring Boot Actuator: whether its tables answer, and how entities are stored in them. Nothing here
 * writes, or needs admin rights.
 */
@NullMarked
package io.github.bigtableorm.autoconfigure.actuate;

import org.jspecify.annotations.NullMarked;
