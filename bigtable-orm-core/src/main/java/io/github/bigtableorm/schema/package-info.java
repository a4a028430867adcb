/**
 * Compares the tables and families that entities need with those that exist, and adds what is missing. Nothing here
 * drops anything or changes a family's retention.
 */
@NullMarked
package io.github.bigtableorm.schema;

import org.jspecify.annotations.NullMarked;
