package io.github.bigtableorm.template;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import io.github.bigtableorm.engine.BigtableEngine;
import io.github.bigtableorm.engine.EngineSettings;
import io.github.bigtableorm.mapping.BigtableMappingContext;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.repository.AsyncBigtableRepository;
import io.github.bigtableorm.repository.ReactiveBigtableRepository;
import io.github.bigtableorm.testbed.Emulator;
import io.github.bigtableorm.testbed.Store;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.data.annotation.Id;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The examples of docs/async.md. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class AsyncExamplesTest {

    record OrderKey(String customer, int number) {}

    @Table(value = "orders", family = "o")
    record Order(@Id OrderKey key, long cents) {}

    interface AsyncOrders extends AsyncBigtableRepository<Order, OrderKey> {
        CompletableFuture<List<Order>> findByKeyCustomer(String customer);
    }

    interface ReactiveOrders extends ReactiveBigtableRepository<Order, OrderKey> {
        Flux<Order> findByKeyCustomer(String customer);

        Mono<Long> countByKeyCustomer(String customer);
    }

    @AutoClose
    private final Store store = Store.of(Order.class);

    private final BigtableTemplate template = store.template;
    private final Order order = new Order(new OrderKey("ann", 1), 250);

    @Test
    void aReadChainedToAWriteSeesIt() {
        AsyncOrders orders = store.repository(AsyncOrders.class);
        CompletableFuture<List<Order>> all = orders.save(order).thenCompose(saved -> orders.findByKeyCustomer("ann"));
        assertThat(all.join()).containsExactly(order);
        assertThat(store.repository(ReactiveOrders.class)
                        .countByKeyCustomer("ann")
                        .block())
                .isEqualTo(1);
    }

    @Test
    void aStreamIsClosedAndAScanIsSplit() {
        template.saveAll(List.of(order, new Order(new OrderKey("bob", 1), 50)), Order.class);
        long cents;
        try (Stream<Order> all = template.stream(RowQuery.of(Order.class))) {
            cents = all.mapToLong(Order::cents).sum();
        }
        assertThat(cents).isEqualTo(300);
        long count = template.count(RowQuery.of(Order.class).parallel(8));
        assertThat(count).isEqualTo(2);
    }

    @Test
    void facesShareAnEngine() {
        BigtableDataClient client = Emulator.client();
        BigtableMappingContext mapping = store.context;
        EngineSettings settings = EngineSettings.builder()
                .timeout(Duration.ofSeconds(30))
                .merging(false)
                .build();
        try (BigtableEngine engine = new BigtableEngine(client, mapping, settings)) {
            new AsyncBigtableTemplate(engine).save(order).join();
        }
        assertThat(template.findById(order.key(), Order.class)).contains(order);
    }
}
