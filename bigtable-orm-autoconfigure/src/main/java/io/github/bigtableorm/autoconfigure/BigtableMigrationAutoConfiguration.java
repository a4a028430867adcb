package io.github.bigtableorm.autoconfigure;

import io.github.bigtableorm.migration.Backfill;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.transfer.JsonLines;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;

/** {@link JsonLines}, {@link Backfill}, and the backfill that {@code bigtable.migration.on-startup} asks for. */
@AutoConfiguration(after = BigtableDataAutoConfiguration.class)
public final class BigtableMigrationAutoConfiguration {

    @Bean
    @Lazy
    @ConditionalOnMissingBean
    JsonLines bigtableJsonLines(BigtableTemplate template) {
        return new JsonLines(template);
    }

    @Bean
    @Lazy
    @ConditionalOnMissingBean
    Backfill bigtableBackfill(BigtableTemplate template, BigtableProperties properties) {
        BigtableProperties.Migration migration = properties.migration();
        Backfill backfill =
                new Backfill(template).parallelism(migration.parallelism()).dryRun(migration.dryRun());
        Double rate = migration.rowsPerSecond();
        return rate == null ? backfill : backfill.rowsPerSecond(rate);
    }

    @Bean
    StartupBackfill bigtableStartupBackfill(BigtableProperties properties, ObjectProvider<Backfill> backfill) {
        return new StartupBackfill(properties.migration(), backfill);
    }
}
