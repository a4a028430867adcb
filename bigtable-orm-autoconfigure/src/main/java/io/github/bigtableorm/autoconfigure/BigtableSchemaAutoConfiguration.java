package io.github.bigtableorm.autoconfigure;

import com.google.cloud.bigtable.admin.v2.BigtableTableAdminClientV2;
import io.github.bigtableorm.autoconfigure.BigtableProperties.Schema.Action;
import io.github.bigtableorm.engine.BigtableEngine;
import io.github.bigtableorm.mapping.BigtableMappingContext;
import io.github.bigtableorm.schema.SchemaManager;
import java.util.Objects;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AbstractDependsOnBeanFactoryPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;

/** The {@link SchemaManager}, and the step that applies {@code bigtable.schema.action} before any engine exists. */
@AutoConfiguration(after = {BigtableClientAutoConfiguration.class, BigtableMappingAutoConfiguration.class})
public final class BigtableSchemaAutoConfiguration {

    @Bean
    @Lazy
    @ConditionalOnMissingBean
    SchemaManager bigtableSchemaManager(BigtableTableAdminClientV2 admin, BigtableConnectionDetails connection) {
        return new SchemaManager(admin, connection.getProjectId(), connection.getInstanceId());
    }

    @Bean
    SchemaStep bigtableSchemaStep(
            BigtableProperties properties,
            BigtableConnectionDetails connection,
            BigtableMappingContext mapping,
            ObjectProvider<SchemaManager> manager) {
        Action action = Objects.requireNonNullElse(
                properties.schema().action(), connection.getEmbeddedEmulator() != null ? Action.CREATE : Action.NONE);
        return new SchemaStep(action, mapping, manager);
    }

    @Bean
    static EnginesAfterSchema bigtableEnginesAfterSchema() {
        return new EnginesAfterSchema();
    }

    /** Covers an application's own engine too. */
    static final class EnginesAfterSchema extends AbstractDependsOnBeanFactoryPostProcessor {
        EnginesAfterSchema() {
            super(BigtableEngine.class, SchemaStep.class);
        }
    }
}
