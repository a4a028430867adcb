/**
 * A REST service for a fleet of devices and their temperature readings, which share one table. It runs on the embedded
 * emulator unless its properties name a real instance.
 */
@NullMarked
package io.github.bigtableorm.sample;

import org.jspecify.annotations.NullMarked;
