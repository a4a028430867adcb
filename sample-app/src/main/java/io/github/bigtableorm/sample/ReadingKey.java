package io.github.bigtableorm.sample;

import io.github.bigtableorm.key.KeyPart;
import io.github.bigtableorm.key.RowKey;
import java.time.Instant;

/** A device's readings lie together, newest first. */
@RowKey("reading#{device}#{at}")
record ReadingKey(String device, @KeyPart(descending = true) Instant at) {}
