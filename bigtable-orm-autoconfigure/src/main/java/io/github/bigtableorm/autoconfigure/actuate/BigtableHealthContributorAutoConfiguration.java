package io.github.bigtableorm.autoconfigure.actuate;

import io.github.bigtableorm.autoconfigure.BigtableDataAutoConfiguration;
import io.github.bigtableorm.engine.BigtableEngine;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.health.autoconfigure.contributor.CompositeHealthContributorConfiguration;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.HealthContributor;
import org.springframework.context.annotation.Bean;

/** A {@link BigtableHealthIndicator} for each engine. */
@AutoConfiguration(after = BigtableDataAutoConfiguration.class)
@ConditionalOnClass(ConditionalOnEnabledHealthIndicator.class)
@ConditionalOnBean(BigtableEngine.class)
@ConditionalOnEnabledHealthIndicator("bigtable")
@EnableConfigurationProperties(BigtableHealthProperties.class)
public final class BigtableHealthContributorAutoConfiguration
        extends CompositeHealthContributorConfiguration<BigtableHealthIndicator, BigtableEngine> {

    BigtableHealthContributorAutoConfiguration(BigtableHealthProperties properties) {
        super(engine -> new BigtableHealthIndicator(engine, properties.timeout()));
    }

    @Bean
    @ConditionalOnMissingBean(name = {"bigtableHealthIndicator", "bigtableHealthContributor"})
    HealthContributor bigtableHealthContributor(ConfigurableListableBeanFactory beans) {
        return createContributor(beans, BigtableEngine.class);
    }
}
