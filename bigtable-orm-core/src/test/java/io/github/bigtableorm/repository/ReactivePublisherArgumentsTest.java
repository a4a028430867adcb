package io.github.bigtableorm.repository;

import static io.github.bigtableorm.testbed.Shop.item;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.bigtableorm.testbed.Shop;
import io.github.bigtableorm.testbed.Shop.Item;
import io.github.bigtableorm.testbed.Shop.ItemKey;
import io.github.bigtableorm.testbed.Shop.ReactiveItems;
import io.github.bigtableorm.testbed.Store;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

@Timeout(60)
class ReactivePublisherArgumentsTest {

    @AutoClose
    private final Store store = Store.of(Item.class);

    private final ReactiveItems items = store.repository(ReactiveItems.class);

    @Test
    void publishersOfManyAreWorkedOffInOrder() {
        List<Item> shelf = Shop.shelf("a", 2100);
        Flux<Item> all = Flux.fromIterable(shelf);
        assertThat(items.saveAll(all).collectList().block()).isEqualTo(shelf);
        assertThat(items.findAllById(all.concatWith(all.take(3)).map(Item::key))
                        .collectList()
                        .block())
                .isEqualTo(shelf);
        items.deleteAll(all.skip(1)).block();
        assertThat(items.findAll().collectList().block()).containsExactly(shelf.get(0));
    }

    @Test
    void publishersOfOneUseTheirFirstId() {
        Item first = item("a", 0);
        Item second = item("a", 1);
        items.saveAll(List.of(first, second)).blockLast();
        Flux<ItemKey> ids = Flux.just(first.key(), second.key());
        assertThat(items.findById(ids).block()).isEqualTo(first);
        assertThat(items.existsById(ids).block()).isTrue();
        items.deleteById(ids).block();
        items.deleteById(Mono.empty()).block();
        assertThat(items.findAll().collectList().block()).containsExactly(second);
    }

    @Test
    void aPublisherThatNeverEndsIsNotWaitedFor() {
        Item saved =
                items.saveAll(Flux.just(item("a", 0)).concatWith(Flux.never())).blockFirst();
        assertThat(items.findById(saved.key()).block()).isEqualTo(item("a", 0));
    }

    @Test
    void aPublishersFailureComesAfterAllThatPrecededIt() {
        StepVerifier.create(items.saveAll(Flux.fromIterable(Shop.shelf("a", 1500))
                        .concatWith(Flux.error(new IllegalStateException("source")))))
                .expectNextCount(1500)
                .verifyErrorMessage("source");
        assertThat(items.count().block()).isEqualTo(1500);
    }

    @Test
    void aFailedBatchIsNeverPassedOver() {
        StepVerifier.create(items.saveAll(Flux.just(item("a".repeat(5000), 0), item("a", 1)))
                        .onErrorContinue((error, batch) -> {}))
                .verifyError(InvalidDataAccessApiUsageException.class);
    }

    @Test
    void nothingHappensBeforeSubscriptionAndEachSubscriptionRunsAnew() {
        Mono<Item> insert = items.insert(item("a", 0));
        assertThat(store.keys("items")).isEmpty();
        StepVerifier.create(insert).expectNext(item("a", 0)).verifyComplete();
        StepVerifier.create(insert).verifyError(DuplicateKeyException.class);
    }
}
