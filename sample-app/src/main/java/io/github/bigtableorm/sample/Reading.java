package io.github.bigtableorm.sample;

import io.github.bigtableorm.mapping.Column;
import io.github.bigtableorm.mapping.Table;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.Id;

@Table(value = "telemetry", family = "m", appendOnly = true)
record Reading(
        @Id ReadingKey key,
        double celsius,
        @Column(qualifier = "n") @Nullable String note) {}
