package io.github.bigtableorm.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.bigtable.admin.v2.BigtableTableAdminClientV2;
import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import com.google.cloud.bigtable.data.v2.BigtableDataSettings;
import com.google.cloud.bigtable.data.v2.models.TableId;
import com.google.common.net.HostAndPort;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.autoconfigure.shop.Product;
import io.github.bigtableorm.autoconfigure.shop.Products;
import io.github.bigtableorm.autoconfigure.shop.Receipt;
import io.github.bigtableorm.codec.CellCodec;
import io.github.bigtableorm.codec.JsonMapperCustomizer;
import io.github.bigtableorm.convert.BeforeConvertCallback;
import io.github.bigtableorm.engine.BigtableEngine;
import io.github.bigtableorm.engine.EngineSettings;
import io.github.bigtableorm.mapping.BigtableMappingContext;
import io.github.bigtableorm.mapping.Column;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.repository.BigtableRepository;
import io.github.bigtableorm.repository.config.EnableBigtableRepositories;
import io.github.bigtableorm.schema.SchemaManager;
import io.github.bigtableorm.schema.SchemaReport;
import io.github.bigtableorm.template.AsyncBigtableTemplate;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.template.ReactiveBigtableTemplate;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.FilterType;
import org.springframework.data.annotation.Id;
import org.springframework.util.function.ThrowingSupplier;
import tools.jackson.databind.PropertyNamingStrategies;

class BeansTest {

    @Test
    void propertiesReachTheEngineAndTheTableNames() {
        Applications.shop()
                .withPropertyValues(
                        "bigtable.timeout=3s",
                        "bigtable.scan-timeout=4s",
                        "bigtable.shutdown-timeout=5s",
                        "bigtable.merging.enabled=false",
                        "bigtable.max-pending-calls=6",
                        "bigtable.table-prefix=dev_",
                        "bigtable.table-names.product=goods")
                .run(context -> {
                    assertThat(context.getBean(BigtableEngine.class).settings())
                            .extracting(
                                    "timeout.seconds",
                                    "scanTimeout.seconds",
                                    "shutdownTimeout.seconds",
                                    "merging",
                                    "maxPendingCalls",
                                    "endpoint")
                            .containsExactly(3L, 4L, 5L, false, 6, Applications.emulatorHost());
                    context.getBean(Products.class).save(new Product("tea", "Assam"));
                    assertThat(context.getBean(BigtableDataClient.class).exists(TableId.of("dev_goods"), "tea"))
                            .isTrue();
                    assertThat(context.getBean(BigtableMappingContext.class).layouts())
                            .extracting(EntityLayout::table)
                            .containsExactly("dev_goods", "dev_receipts");
                });
    }

    @Test
    void allThreeTemplatesShareOneEngine() {
        Applications.shop().run(context -> {
            Receipt receipt = context.getBean(BigtableTemplate.class).save(new Receipt(1, "tea"));
            assertThat(context.getBean(AsyncBigtableTemplate.class)
                            .findById(1L, Receipt.class)
                            .join())
                    .contains(receipt);
            assertThat(context.getBean(ReactiveBigtableTemplate.class)
                            .findById(1L, Receipt.class)
                            .block())
                    .isEqualTo(receipt);
            assertThat(context).hasSingleBean(BigtableEngine.class);
        });
    }

    record Layouts(EntityLayout<Product> product, EntityLayout<Receipt> receipt, List<EntityLayout<?>> all) {}

    @Test
    void eachEntitysLayoutIsInjectableByItsType() {
        Applications.emptyShop().withBean(Layouts.class).run(context -> {
            Layouts layouts = context.getBean(Layouts.class);
            assertThat(layouts.product().table()).isEqualTo("products");
            assertThat(layouts.all()).containsExactlyInAnyOrder(layouts.product(), layouts.receipt());
        });
    }

    @Test
    void withNoSchemaActionNoAdminClientIsMade() {
        Applications.emptyShop().run(context -> {
            assertThat(context.getBeanFactory().containsSingleton("bigtableTableAdminClient"))
                    .isFalse();
            SchemaReport report = context.getBean(SchemaManager.class)
                    .inspect(context.getBean(BigtableMappingContext.class).layouts());
            assertThat(report.findings()).hasSize(4);
        });
    }

    @Test
    void validationPassesOnceTheTablesExistAndTheAdminClientIsClosed() {
        ApplicationContextRunner shop = Applications.shop();
        List<BigtableTableAdminClientV2> admins = new ArrayList<>();
        shop.run(context -> admins.add(context.getBean(BigtableTableAdminClientV2.class)));
        assertThat(admins).singleElement().matches(BigtableTableAdminClientV2::isShutdown);
        shop.withPropertyValues("bigtable.schema.action=validate")
                .run(context -> assertThat(context).hasNotFailed());
    }

    @Test
    void anApplicationsOwnClientNeedsNoProperties() {
        Applications.unconfigured(Product.class)
                .withBean(
                        "own",
                        BigtableDataClient.class,
                        ThrowingSupplier.of(() -> BigtableDataClient.create(BigtableDataSettings.newBuilderForEmulator(
                                        "127.0.0.1",
                                        HostAndPort.fromString(Applications.emulatorHost())
                                                .getPort())
                                .setProjectId("p")
                                .setInstanceId("own")
                                .build())))
                .run(context -> assertThat(context.getBean(BigtableEngine.class).client())
                        .isSameAs(context.getBean("own")));
    }

    @Configuration(proxyBeanMethods = false)
    static class OwnBeans {
        @Bean
        BigtableEngine ownEngine(BigtableDataClient client, BigtableMappingContext mapping) {
            BigtableEngine engine =
                    new BigtableEngine(client, mapping, EngineSettings.builder().build());
            new BigtableTemplate(engine).save(new Product("tea", "Assam"));
            return engine;
        }

        @Bean
        BigtableTemplate ownTemplate(BigtableEngine engine) {
            return new BigtableTemplate(engine);
        }
    }

    @Test
    void anApplicationsOwnEngineAndTemplateAreUsedAfterTheSchemaStep() {
        Applications.shop().withUserConfiguration(OwnBeans.class).run(context -> {
            assertThat(context)
                    .hasSingleBean(BigtableEngine.class)
                    .hasSingleBean(BigtableTemplate.class)
                    .hasBean("ownTemplate");
            assertThat(context.getBean(Products.class).existsById("tea")).isTrue();
        });
    }

    @Test
    void repositoriesCanBeSwitchedOff() {
        Applications.emptyShop()
                .withPropertyValues("bigtable.repositories.enabled=false")
                .run(context ->
                        assertThat(context).doesNotHaveBean(Products.class).hasSingleBean(BigtableTemplate.class));
    }

    record Size(int widthMm) {}

    record Prefixing(String prefix) implements CellCodec<String> {
        @Override
        public ByteString encode(String value) {
            return ByteString.copyFromUtf8(prefix + value);
        }

        @Override
        public String decode(ByteString bytes) {
            return bytes.toStringUtf8().substring(prefix.length());
        }
    }

    /** Outside the scanned package, so only its repository leads to it. */
    @Table(value = "parcels", family = "p")
    record Parcel(
            @Id String id,
            Size size,
            @Column(codec = Prefixing.class) String label) {}

    interface Parcels extends BigtableRepository<Parcel, String> {}

    @Configuration(proxyBeanMethods = false)
    @EnableBigtableRepositories(
            considerNestedRepositories = true,
            includeFilters = @ComponentScan.Filter(type = FilterType.ASSIGNABLE_TYPE, classes = Parcels.class))
    static class MappingBeans {
        @Bean
        Prefixing codec() {
            return new Prefixing("to:");
        }

        @Bean
        JsonMapperCustomizer snakeCase() {
            return json -> json.propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE);
        }

        @Bean
        BeforeConvertCallback<Parcel> trim() {
            return (parcel, table) ->
                    new Parcel(parcel.id(), parcel.size(), parcel.label().trim());
        }
    }

    @Test
    void anEntityReachedOnlyThroughARepositoryGetsItsTableCodecJsonAndCallback() {
        Applications.shop().withUserConfiguration(MappingBeans.class).run(context -> {
            context.getBean(Parcels.class).save(new Parcel("1", new Size(30), " Oslo "));
            assertThat(context.getBean(BigtableDataClient.class)
                            .readRow(TableId.of("parcels"), "1")
                            .getCells())
                    .extracting(cell -> cell.getValue().toStringUtf8())
                    .containsExactly("to:Oslo", "{\"width_mm\":30}");
        });
    }
}
