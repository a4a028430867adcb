package io.github.bigtableorm.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.bigtable.admin.v2.BigtableTableAdminClientV2;
import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import com.google.cloud.bigtable.data.v2.BigtableDataSettings;
import com.google.cloud.bigtable.data.v2.models.Query;
import com.google.cloud.bigtable.data.v2.models.TableId;
import io.github.bigtableorm.autoconfigure.archive.Invoice;
import io.github.bigtableorm.autoconfigure.archive.Invoices;
import io.github.bigtableorm.autoconfigure.shop.Product;
import io.github.bigtableorm.autoconfigure.shop.Products;
import io.github.bigtableorm.engine.BigtableEngine;
import io.github.bigtableorm.engine.EngineSettings;
import io.github.bigtableorm.mapping.BigtableMappingContext;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.repository.config.EnableBigtableRepositories;
import io.github.bigtableorm.schema.SchemaManager;
import io.github.bigtableorm.template.BigtableTemplate;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.boot.health.contributor.CompositeHealthContributor;
import org.springframework.boot.health.contributor.HealthContributors;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

class SeveralInstancesTest {

    @Configuration(proxyBeanMethods = false)
    @EnableBigtableRepositories(basePackageClasses = Products.class)
    static class MainInstance {}

    @Configuration(proxyBeanMethods = false)
    @EnableBigtableRepositories(basePackageClasses = Invoices.class, bigtableTemplateRef = "archiveTemplate")
    static class ArchiveInstance {

        @Bean(defaultCandidate = false)
        BigtableDataClient archiveClient(BigtableDataSettings main) throws IOException {
            return BigtableDataClient.create(
                    main.toBuilder().setInstanceId("archive").build());
        }

        @Bean(defaultCandidate = false)
        BigtableEngine archiveEngine(@Qualifier("archiveClient") BigtableDataClient client, EngineSettings settings) {
            return new BigtableEngine(client, new BigtableMappingContext(), settings);
        }

        @Bean(defaultCandidate = false)
        BigtableTemplate archiveTemplate(@Qualifier("archiveEngine") BigtableEngine engine) {
            return new BigtableTemplate(engine);
        }
    }

    @Test
    void eachRepositoryUsesItsOwnInstance() {
        Applications.shop()
                .withInitializer(context -> AutoConfigurationPackages.register(
                        (BeanDefinitionRegistry) context, Invoice.class.getPackageName()))
                .withUserConfiguration(MainInstance.class, ArchiveInstance.class)
                .run(context -> {
                    new SchemaManager(context.getBean(BigtableTableAdminClientV2.class), "emulator", "archive")
                            .create(context.getBean("archiveEngine", BigtableEngine.class)
                                    .mappingContext()
                                    .layouts());
                    context.getBean(Invoices.class).save(new Invoice(1, "acme"));
                    context.getBean(Products.class).save(new Product("tea", "Assam"));

                    assertThat(context.getBean("archiveClient", BigtableDataClient.class)
                                    .readRows(Query.create(TableId.of("invoices"))))
                            .hasSize(1);
                    assertThat(context.getBean(BigtableMappingContext.class).layouts())
                            .extracting(EntityLayout::table)
                            .containsExactly("products", "receipts");
                    assertThat(context.getBean(CompositeHealthContributor.class).stream()
                                    .map(HealthContributors.Entry::name))
                            .containsExactlyInAnyOrder("archiveEngine", "bigtableEngine");
                });
    }
}
