package io.github.bigtableorm.autoconfigure.actuate;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;

/**
 * The properties of the health check.
 *
 * @param timeout How long the Bigtable health check waits for all tables together.
 */
@ConfigurationProperties("management.health.bigtable")
public record BigtableHealthProperties(
        @DefaultValue("2s") @DurationUnit(ChronoUnit.SECONDS)
        Duration timeout) {}
