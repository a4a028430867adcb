package io.github.bigtableorm.testbed;

import io.github.bigtableorm.key.RowKey;
import io.github.bigtableorm.key.Salted;
import io.github.bigtableorm.mapping.Column;
import io.github.bigtableorm.mapping.Counter;
import io.github.bigtableorm.mapping.DynamicColumns;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.repository.AllowScan;
import io.github.bigtableorm.repository.AsyncBigtableRepository;
import io.github.bigtableorm.repository.BigtableRepository;
import io.github.bigtableorm.repository.ReactiveBigtableRepository;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.Version;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Sort;
import org.springframework.data.domain.Window;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Entities with a repository on each {@link Face}. The faces of one entity have the same methods. */
public final class Shop {

    private Shop() {}

    @RowKey("item#{shelf}#{slot}")
    public record ItemKey(String shelf, int slot) {}

    @Table(value = "items", family = "i")
    public record Item(
            @Id ItemKey key,
            String name,
            int size,
            @Column(family = "h") Versioned<Integer> price,
            @DynamicColumns(family = "t") Map<String, String> tags) {}

    public interface NameOnly {
        String getName();
    }

    public record Summary(String name, int size) {}

    @Table(value = "accounts", family = "a")
    public record Account(
            @Id String id,
            @Version Long version,
            int balance,
            @Column(family = "c") @Counter long visits,
            @Column(family = "s") @Counter(aggregate = true) long total) {

        public static Account open(String id) {
            return new Account(id, null, 0, 0, 0);
        }

        public Account plus(int amount) {
            return new Account(id, version, balance + amount, visits, total);
        }
    }

    @Table(value = "notes", family = "n")
    public record Note(@Id String id, String text) {}

    @Salted(buckets = 4)
    public record SampleKey(String source, int number) {}

    @Table(value = "samples", family = "s")
    public record Sample(@Id SampleKey key, int value) {}

    /** An item whose size is its slot. */
    public static Item item(String shelf, int slot) {
        return new Item(new ItemKey(shelf, slot), shelf + slot, slot, Versioned.empty(), Map.of());
    }

    public static List<Item> shelf(String shelf, int items) {
        return IntStream.range(0, items).mapToObj(slot -> item(shelf, slot)).toList();
    }

    public interface Items extends BigtableRepository<Item, ItemKey> {
        List<Item> findByKeyShelf(String shelf);

        List<Item> findByKeyShelf(String shelf, Sort sort, Limit limit);

        Window<Item> findByKeyShelf(String shelf, ScrollPosition position, Limit limit);

        <P> List<P> findByKeyShelf(String shelf, Class<P> projection);

        List<Item> findByKeyShelfIn(List<String> shelves);

        List<Item> findTop2ByKeyShelfOrderByKeySlotDesc(String shelf);

        @AllowScan
        Stream<Item> findBySizeGreaterThan(int size);

        Optional<Item> findByKeyShelfAndSizeLessThan(String shelf, int size);

        @Nullable
        Item findFirstByKeyShelf(String shelf);

        List<NameOnly> findNamesByKeyShelf(String shelf);

        Optional<Summary> findSummaryByKeyShelfAndKeySlot(String shelf, int slot);

        long countByKeyShelf(String shelf);

        boolean existsByKeyShelfAndName(String shelf, String name);

        long deleteByKeyShelfAndSizeLessThan(String shelf, int size);

        List<Item> removeByKeyShelf(String shelf);

        void deleteByKeyShelf(String shelf);
    }

    public interface AsyncItems extends AsyncBigtableRepository<Item, ItemKey> {
        CompletableFuture<List<Item>> findByKeyShelf(String shelf);

        CompletableFuture<List<Item>> findByKeyShelf(String shelf, Sort sort, Limit limit);

        CompletableFuture<Window<Item>> findByKeyShelf(String shelf, ScrollPosition position, Limit limit);

        <P> CompletableFuture<List<P>> findByKeyShelf(String shelf, Class<P> projection);

        CompletableFuture<List<Item>> findByKeyShelfIn(List<String> shelves);

        CompletableFuture<List<Item>> findTop2ByKeyShelfOrderByKeySlotDesc(String shelf);

        @AllowScan
        CompletableFuture<List<Item>> findBySizeGreaterThan(int size);

        CompletableFuture<Optional<Item>> findByKeyShelfAndSizeLessThan(String shelf, int size);

        CompletableFuture<Item> findFirstByKeyShelf(String shelf);

        CompletableFuture<List<NameOnly>> findNamesByKeyShelf(String shelf);

        CompletableFuture<Optional<Summary>> findSummaryByKeyShelfAndKeySlot(String shelf, int slot);

        CompletableFuture<Long> countByKeyShelf(String shelf);

        CompletableFuture<Boolean> existsByKeyShelfAndName(String shelf, String name);

        CompletableFuture<Long> deleteByKeyShelfAndSizeLessThan(String shelf, int size);

        CompletableFuture<List<Item>> removeByKeyShelf(String shelf);

        CompletableFuture<Void> deleteByKeyShelf(String shelf);
    }

    public interface ReactiveItems extends ReactiveBigtableRepository<Item, ItemKey> {
        Flux<Item> findByKeyShelf(String shelf);

        Flux<Item> findByKeyShelf(String shelf, Sort sort, Limit limit);

        Mono<Window<Item>> findByKeyShelf(String shelf, ScrollPosition position, Limit limit);

        <P> Flux<P> findByKeyShelf(String shelf, Class<P> projection);

        Flux<Item> findByKeyShelfIn(List<String> shelves);

        Flux<Item> findTop2ByKeyShelfOrderByKeySlotDesc(String shelf);

        @AllowScan
        Flux<Item> findBySizeGreaterThan(int size);

        Mono<Item> findByKeyShelfAndSizeLessThan(String shelf, int size);

        Mono<Item> findFirstByKeyShelf(String shelf);

        Flux<NameOnly> findNamesByKeyShelf(String shelf);

        Mono<Summary> findSummaryByKeyShelfAndKeySlot(String shelf, int slot);

        Mono<Long> countByKeyShelf(String shelf);

        Mono<Boolean> existsByKeyShelfAndName(String shelf, String name);

        Mono<Long> deleteByKeyShelfAndSizeLessThan(String shelf, int size);

        Flux<Item> removeByKeyShelf(String shelf);

        Mono<Void> deleteByKeyShelf(String shelf);
    }

    public interface Accounts extends BigtableRepository<Account, String> {}

    public interface AsyncAccounts extends AsyncBigtableRepository<Account, String> {}

    public interface ReactiveAccounts extends ReactiveBigtableRepository<Account, String> {}

    public interface Notes extends BigtableRepository<Note, String> {}

    public interface AsyncNotes extends AsyncBigtableRepository<Note, String> {}

    public interface ReactiveNotes extends ReactiveBigtableRepository<Note, String> {}
}
