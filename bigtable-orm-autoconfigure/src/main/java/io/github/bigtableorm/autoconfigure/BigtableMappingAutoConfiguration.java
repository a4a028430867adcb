package io.github.bigtableorm.autoconfigure;

import io.github.bigtableorm.codec.JsonMapperCustomizer;
import io.github.bigtableorm.mapping.BigtableMappingContext;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.mapping.RowPatch;
import io.github.bigtableorm.repository.config.BigtableManagedTypes;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.data.domain.ManagedTypes;

/** The entities, their mapping context, and an {@link EntityLayout} bean for each. */
@AutoConfiguration
@EnableConfigurationProperties(BigtableProperties.class)
public final class BigtableMappingAutoConfiguration {

    @Bean
    @ConditionalOnMissingBean
    static BigtableManagedTypes bigtableManagedTypes(ConfigurableApplicationContext context)
            throws ClassNotFoundException {
        return BigtableManagedTypes.from(ManagedTypes.fromIterable(EntityFinder.find(context)));
    }

    @Bean
    static EntityLayoutRegistrar bigtableEntityLayoutRegistrar() {
        return new EntityLayoutRegistrar();
    }

    @Bean
    @ConditionalOnMissingBean
    BigtableMappingContext bigtableMappingContext(
            BigtableProperties properties,
            BigtableManagedTypes entities,
            ObjectProvider<JsonMapperCustomizer> jsonCustomizers,
            ObjectProvider<RowPatch<?>> patches) {
        BigtableMappingContext context = new BigtableMappingContext();
        context.setManagedTypes(entities);
        context.setTableNames(new TableNames(properties, entities.toList()));
        context.setJsonCustomizers(jsonCustomizers.orderedStream().toList());
        context.setPatches(patches.stream().toList());
        return context;
    }
}
