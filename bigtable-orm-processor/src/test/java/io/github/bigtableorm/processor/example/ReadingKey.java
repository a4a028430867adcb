package io.github.bigtableorm.processor.example;

import io.github.bigtableorm.key.KeyPart;
import io.github.bigtableorm.key.RowKey;
import java.time.Instant;

@RowKey("reading#{device}#{at}")
public record ReadingKey(
        String device, @KeyPart(descending = true) Instant at) {}
