package io.github.bigtableorm.sample;

import io.github.bigtableorm.key.RowKey;
import io.github.bigtableorm.mapping.Column;
import io.github.bigtableorm.mapping.Counter;
import io.github.bigtableorm.mapping.DynamicColumns;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.mapping.Versioned;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.Version;

@Table(value = "telemetry", family = "d")
record Device(
        @Id @RowKey("device#{id}") String id,
        @Version @Nullable Long version,
        String owner,
        @Column(family = "h") Versioned<String> firmware,
        @Column(family = "c") @Counter long reboots,
        @DynamicColumns(family = "t") Map<String, String> tags) {}
