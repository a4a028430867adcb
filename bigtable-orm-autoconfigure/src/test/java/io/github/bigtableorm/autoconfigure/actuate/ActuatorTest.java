package io.github.bigtableorm.autoconfigure.actuate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.github.bigtableorm.autoconfigure.Applications;
import io.github.bigtableorm.autoconfigure.shop.Products;
import io.github.bigtableorm.repository.support.FinderPlan;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthContributor;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;

class ActuatorTest {

    @Test
    void healthIsUpWhenEveryTableAnswers() {
        Applications.shop()
                .withPropertyValues("management.health.bigtable.timeout=1m")
                .run(context -> {
                    Health health = context.getBean(HealthIndicator.class).health();
                    assertThat(health.getStatus()).isEqualTo(Status.UP);
                    assertThat(health.getDetails()).containsEntry("tables", Map.of("products", "OK", "receipts", "OK"));
                });
    }

    @Test
    void healthNamesMissingTablesWithoutAnAdminClient() {
        Applications.emptyShop()
                .withPropertyValues("management.health.bigtable.timeout=1m")
                .run(context -> {
                    Health health = context.getBean(HealthIndicator.class).health();
                    assertThat(health.getStatus()).isEqualTo(Status.DOWN);
                    assertThat(health.getDetails())
                            .containsEntry("tables", Map.of("products", "NOT_FOUND", "receipts", "NOT_FOUND"));
                    assertThat(context.getBeanFactory().containsSingleton("bigtableTableAdminClient"))
                            .isFalse();
                });
    }

    @Test
    void healthGivesUpOnASilentServerByItsOwnTimeout() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 10, InetAddress.getLoopbackAddress())) {
            Applications.emptyShop()
                    .withPropertyValues(
                            "bigtable.emulator.host=127.0.0.1:" + silent.getLocalPort(),
                            "bigtable.timeout=1h",
                            "management.health.bigtable.timeout=200ms")
                    .run(context -> assertThat(context.getBean(HealthIndicator.class)
                                    .health()
                                    .getDetails())
                            .containsEntry(
                                    "tables",
                                    Map.of("products", "DEADLINE_EXCEEDED", "receipts", "DEADLINE_EXCEEDED")));
        }
    }

    @Test
    void healthCanBeSwitchedOffAndTheEndpointIsOffUntilExposed() {
        Applications.emptyShop()
                .withPropertyValues("management.health.bigtable.enabled=false")
                .run(context -> assertThat(context)
                        .doesNotHaveBean(HealthContributor.class)
                        .doesNotHaveBean(BigtableEndpoint.class));
    }

    @Test
    void theEndpointListsTablesKeysColumnsAndFinders() {
        Applications.emptyShop()
                .withPropertyValues("management.endpoints.web.exposure.include=bigtable")
                .run(context -> {
                    List<BigtableEndpoint.EntityDescriptor> entities = context.getBean(BigtableEndpoint.class)
                            .entities()
                            .engines()
                            .get("bigtableEngine");
                    assertThat(entities)
                            .extracting(BigtableEndpoint.EntityDescriptor::table)
                            .containsExactly("products", "receipts");
                    BigtableEndpoint.EntityDescriptor product = entities.get(0);
                    assertThat(product.key()).contains("sku");
                    assertThat(product.columns())
                            .containsExactly(
                                    new BigtableEndpoint.ColumnDescriptor("name", "p", "name", "PLAIN", "JSON"));
                    assertThat(product.repositories().get(Products.class.getName()))
                            .extracting(FinderPlan::method, FinderPlan::scans)
                            .containsExactly(tuple("findByName", true), tuple("findBySkuStartingWith", false));
                });
    }
}
