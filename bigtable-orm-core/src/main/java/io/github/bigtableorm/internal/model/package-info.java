/** Annotations into one model for each entity. All of an entity's faults are collected on the way. */
@NullMarked
package io.github.bigtableorm.internal.model;

import org.jspecify.annotations.NullMarked;
