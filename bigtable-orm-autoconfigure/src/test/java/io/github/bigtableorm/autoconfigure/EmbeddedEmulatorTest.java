package io.github.bigtableorm.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.common.net.HostAndPort;
import io.github.bigtableorm.autoconfigure.shop.AsyncProducts;
import io.github.bigtableorm.autoconfigure.shop.Product;
import io.github.bigtableorm.autoconfigure.shop.Products;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;

class EmbeddedEmulatorTest {

    private final ApplicationContextRunner embedded =
            Applications.unconfigured(Product.class).withPropertyValues("bigtable.emulator.embedded=true");

    @Test
    void onePropertyGivesWorkingRepositoriesAndTheEmulatorEndsWithTheContext() {
        List<ProcessHandle> started = new ArrayList<>();
        embedded.run(context -> {
            started.add(processOf(context));
            Products products = context.getBean(Products.class);
            Product saved = products.save(new Product("tea", "Assam"));
            assertThat(products.findById("tea")).contains(saved);
        });
        assertThat(started).singleElement().matches(process -> !process.isAlive());
    }

    @Test
    void aDeadEmulatorFailsCallsWithoutWaitingForTheTimeout() {
        embedded.withPropertyValues("bigtable.timeout=1h").run(context -> {
            AsyncProducts products = context.getBean(AsyncProducts.class);
            processOf(context).destroyForcibly();
            await().untilAsserted(() -> assertThatThrownBy(
                            () -> products.findById("tea").get(1, TimeUnit.MINUTES))
                    .hasMessageContaining("has died"));
        });
    }

    @Test
    void aHostWinsOverTheEmbeddedEmulator() {
        Applications.emptyShop()
                .withPropertyValues("bigtable.emulator.embedded=true")
                .run(context -> assertThat(
                                context.getBean(BigtableConnectionDetails.class).getEmbeddedEmulator())
                        .isNull());
    }

    /** The child of this JVM that the context started. */
    private static ProcessHandle processOf(ApplicationContext context) {
        String host = context.getBean(BigtableConnectionDetails.class).getEmulatorHost();
        String port = String.valueOf(HostAndPort.fromString(host).getPort());
        return ProcessHandle.current()
                .children()
                .filter(child ->
                        List.of(child.info().arguments().orElse(new String[0])).contains(port))
                .findFirst()
                .orElseThrow();
    }
}
