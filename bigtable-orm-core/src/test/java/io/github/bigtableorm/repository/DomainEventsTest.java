package io.github.bigtableorm.repository;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.repository.support.BigtableRepositoryFactoryBean;
import io.github.bigtableorm.testbed.Store;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.reactivestreams.Publisher;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.Version;
import org.springframework.data.domain.AbstractAggregateRoot;
import org.springframework.data.repository.Repository;
import org.springframework.data.repository.core.support.RepositoryComposition.RepositoryFragments;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** An event is published exactly when the write of its entity has succeeded. */
class DomainEventsTest {

    @Table(value = "orders", family = "o")
    static class Order extends AbstractAggregateRoot<Order> {
        @Id
        String id;

        @Version
        Long version;

        Order(String id) {
            this.id = id;
        }

        Order saying(String event) {
            return andEvent(event);
        }
    }

    interface Orders extends BigtableRepository<Order, String> {}

    interface AsyncOrders extends AsyncBigtableRepository<Order, String> {}

    interface ReactiveOrders extends ReactiveBigtableRepository<Order, String> {}

    @AutoClose
    private final Store store = Store.of(Order.class);

    private final List<Object> events = new CopyOnWriteArrayList<>();

    private <R extends Repository<Order, String>> R repository(Class<R> type, Object... fragments) {
        BigtableRepositoryFactoryBean<R, Order, String> bean = new BigtableRepositoryFactoryBean<>(type);
        bean.setRepositoryFragments(RepositoryFragments.just(fragments));
        bean.setTemplate(store.template);
        bean.setApplicationEventPublisher(events::add);
        bean.afterPropertiesSet();
        return bean.getObject();
    }

    @Test
    void blocking() {
        Orders orders = repository(Orders.class);

        Order order = orders.insert(new Order("a").saying("inserted"));
        orders.saveAll(List.of(order.saying("saved")));
        assertThatThrownBy(() -> orders.save(new Order("a").saying("stale")))
                .isInstanceOf(OptimisticLockingFailureException.class);
        Order modified = orders.modify("a", loaded -> {
                    if (loaded.version == 2) {
                        store.template.save(order);
                    }
                    return loaded.saying("modified from " + loaded.version);
                })
                .orElseThrow();
        orders.delete(modified.saying("deleted"));

        assertThat(events).containsExactly("inserted", "saved", "modified from 3", "deleted");
    }

    @Test
    void aModificationOfWhatWasDeletedMeanwhilePublishesNothing() {
        store.template.save(new Order("a"));

        assertThat(repository(Orders.class).modify("a", loaded -> {
                    store.template.deleteById("a", Order.class);
                    return loaded.saying("modified");
                }))
                .isEmpty();
        assertThat(events).isEmpty();
    }

    interface Keeping {
        Mono<Void> deleteAll(Publisher<? extends Order> orders);
    }

    interface KeptOrders extends ReactiveOrders, Keeping {
        @Override
        Mono<Void> deleteAll(Publisher<? extends Order> orders);
    }

    @Test
    void aFragmentStillReplacesAMethodThatTakesAPublisher() {
        Order order = store.template.save(new Order("a"));

        repository(KeptOrders.class, (Keeping) orders -> Mono.empty())
                .deleteAll(Flux.just(order))
                .block();

        assertThat(store.keys("orders")).containsExactly("a");
    }

    @Test
    void futures() {
        AsyncOrders orders = repository(AsyncOrders.class);

        Order order = orders.save(new Order("a").saying("saved")).join();
        assertThatThrownBy(orders.save(new Order("a").saying("stale"))::join)
                .hasCauseInstanceOf(OptimisticLockingFailureException.class);
        orders.deleteAll(List.of(order.saying("deleted"))).join();

        assertThat(events).containsExactly("saved", "deleted");
    }

    @Test
    void reactor() {
        ReactiveOrders orders = repository(ReactiveOrders.class);
        Order order = new Order("a");

        Mono<Order> save = orders.save(order.saying("saved"));
        assertThat(events).isEmpty();
        save.block();
        assertThatThrownBy(orders.save(new Order("a").saying("stale"))::block)
                .isInstanceOf(OptimisticLockingFailureException.class);
        orders.saveAll(List.of(order.saying("listed"), new Order("b").saying("too")))
                .blockFirst();
        orders.saveAll(Flux.just(order.saying("streamed"))).blockLast();
        orders.deleteAll(Flux.just(order.saying("deleted"))).block();

        assertThat(events).containsExactly("saved", "listed", "too", "streamed", "deleted");
        assertThat(store.keys("orders")).containsExactly("b");
    }
}
