package io.github.bigtableorm.autoconfigure.actuate;

import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.actuate.autoconfigure.endpoint.condition.ConditionalOnAvailableEndpoint;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;

/** The {@link BigtableEndpoint}, if it is exposed. */
@AutoConfiguration
@ConditionalOnClass(ConditionalOnAvailableEndpoint.class)
@ConditionalOnAvailableEndpoint(BigtableEndpoint.class)
public final class BigtableEndpointAutoConfiguration {

    @Bean
    @ConditionalOnMissingBean
    BigtableEndpoint bigtableEndpoint(ListableBeanFactory beans) {
        return new BigtableEndpoint(beans);
    }
}
