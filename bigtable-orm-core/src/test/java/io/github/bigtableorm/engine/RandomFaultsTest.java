package io.github.bigtableorm.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.github.bigtableorm.key.KeyRange;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.testbed.Face;
import io.github.bigtableorm.testbed.Shop.Account;
import io.github.bigtableorm.testbed.Shop.Accounts;
import io.github.bigtableorm.testbed.Shop.Item;
import io.github.bigtableorm.testbed.Shop.ItemKey;
import io.github.bigtableorm.testbed.Shop.Items;
import io.github.bigtableorm.testbed.Shop.Sample;
import io.github.bigtableorm.testbed.Shop.SampleKey;
import io.github.bigtableorm.testbed.Store;
import io.github.bigtableorm.testbed.StrictProxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Mixed operations on all faces against a model, while one request in twenty suffers a fault. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RandomFaultsTest {

    private static final long SEED = Long.getLong("seed", 8);
    private static final int CALLERS = 15;
    private static final int OPERATIONS_EACH = 700;
    private static final int SLOTS = 12;

    private final AtomicInteger unknownOutcomes = new AtomicInteger();

    @Test
    void nothingIsLostRepeatedOrSkipped() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(CALLERS);
        try (StrictProxy proxy = StrictProxy.start(SEED);
                Store store = Store.builder()
                        .through(proxy)
                        .settings(settings -> settings.timeout(Duration.ofMinutes(1)))
                        .open(Item.class, Sample.class, Account.class)) {
            List<Caller> callers = IntStream.range(0, CALLERS)
                    .mapToObj(i -> new Caller(store, i))
                    .toList();
            proxy.recording(false);
            proxy.injectFaults(0.05, Duration.ofMillis(100));
            for (Future<?> caller : callers.stream().map(threads::submit).toList()) {
                caller.get();
            }
            proxy.clearFaults();
            callers.forEach(Caller::checkEverything);
            assertThat(proxy.violations()).isEmpty();
            assertThat(proxy.faultCounts())
                    .allSatisfy(
                            (kind, count) -> assertThat(count).as("%s", kind).isPositive());
            assertThat(unknownOutcomes).hasPositiveValue();
            System.out.printf(
                    "%d operations, %s unknown outcomes, faults %s%n",
                    CALLERS * OPERATIONS_EACH, unknownOutcomes, proxy.faultCounts());
        } finally {
            threads.shutdownNow();
        }
    }

    /** Has rows of its own, so it knows exactly what they hold, while its requests merge with the others'. */
    private final class Caller implements Runnable {
        private final String name;
        private final Random random;
        private final Items items;
        private final Accounts accounts;
        private final BigtableTemplate template;
        private final NavigableMap<Integer, Item> shelf = new TreeMap<>();
        private final NavigableMap<Integer, Sample> samples = new TreeMap<>();
        private Account account;

        Caller(Store store, int number) {
            Face face = List.of(Face.values()).get(number % 3);
            this.name = "caller" + number;
            this.random = new Random(SEED * 1000 + number);
            this.items = face.items(store);
            this.accounts = face.accounts(store);
            this.template = store.template;
            this.account = accounts.save(Account.open(name));
        }

        @Override
        public void run() {
            for (int i = 0; i < OPERATIONS_EACH; i++) {
                step(random.nextInt(SLOTS));
            }
        }

        private void step(int slot) {
            ItemKey key = new ItemKey(name, slot);
            switch (random.nextInt(20)) {
                case 0, 1, 2 -> shelf.put(slot, items.save(newItem(slot)));
                case 3, 4 ->
                    items.saveAll(someSlots().map(this::newItem).toList())
                            .forEach(item -> shelf.put(item.key().slot(), item));
                case 5 -> {
                    items.deleteById(key);
                    shelf.remove(slot);
                }
                case 6, 7, 8, 9 -> assertThat(items.findById(key)).isEqualTo(Optional.ofNullable(shelf.get(slot)));
                case 10 -> {
                    List<Integer> slots = someSlots().distinct().toList();
                    assertThat(items.findAllById(Lists.transform(slots, each -> new ItemKey(name, each))))
                            .isEqualTo(slots.stream()
                                    .map(shelf::get)
                                    .filter(Objects::nonNull)
                                    .toList());
                }
                case 11, 12 -> scan(shelf, slot, items::findAll);
                case 13 ->
                    scan(
                            samples,
                            slot,
                            range -> template.find(RowQuery.of(Sample.class).within(range)));
                case 14 ->
                    template.saveAll(
                                    someSlots()
                                            .map(each -> new Sample(new SampleKey(name, each), random.nextInt()))
                                            .toList(),
                                    Sample.class)
                            .forEach(sample -> samples.put(sample.key().number(), sample));
                case 15 -> {
                    assertThat(items.deleteByKeyShelfAndSizeLessThan(name, 10))
                            .isEqualTo(shelf.values().stream()
                                    .filter(item -> item.size() < 10)
                                    .count());
                    shelf.values().removeIf(item -> item.size() < 10);
                }
                case 16 ->
                    atMostOnce(
                            with(1, 0),
                            () -> assertThat(accounts.increment(name, Account::visits, 1))
                                    .isEqualTo(account.visits() + 1));
                case 17 ->
                    atMostOnce(
                            with(0, 1),
                            () -> assertThat(accounts.increment(name, Account::total, 1))
                                    .isEqualTo(account.total() + 1));
                case 18 ->
                    atMostOnce(
                            new Account(
                                    name,
                                    account.version() + 1,
                                    account.balance() + 1,
                                    account.visits(),
                                    account.total()),
                            () -> accounts.save(account.plus(1)));
                default -> assertThat(accounts.findById(name)).contains(account);
            }
        }

        private <T> void scan(NavigableMap<Integer, T> model, int from, Function<KeyRange, List<T>> find) {
            boolean reversed = random.nextBoolean();
            int limit = random.nextBoolean() ? 1 + random.nextInt(SLOTS) : Integer.MAX_VALUE;
            KeyRange range = KeyRange.prefix(name).from(from / 2);
            range = reversed ? range.reversed() : range;
            NavigableMap<Integer, T> expected = model.tailMap(from / 2, true);
            assertThat(find.apply(limit == Integer.MAX_VALUE ? range : range.limit(limit)))
                    .isEqualTo((reversed ? expected.descendingMap() : expected)
                            .values().stream().limit(limit).toList());
        }

        /** The only failure that these faults may cause: all other requests are retried until they succeed. */
        private void atMostOnce(Account after, Runnable write) {
            try {
                write.run();
                account = after;
            } catch (OutcomeUnknownException e) {
                unknownOutcomes.incrementAndGet();
                Account stored = accounts.findById(name).orElseThrow();
                assertThat(stored).isIn(account, after);
                account = stored;
            }
        }

        private Account with(int moreVisits, int moreTotal) {
            return new Account(
                    name,
                    account.version(),
                    account.balance(),
                    account.visits() + moreVisits,
                    account.total() + moreTotal);
        }

        private Item newItem(int slot) {
            int size = random.nextInt(100);
            return new Item(
                    new ItemKey(name, slot),
                    size % 5 == 0 ? null : "v" + random.nextInt(),
                    size,
                    Versioned.empty(),
                    Map.of("t" + size % 3, "x"));
        }

        private Stream<Integer> someSlots() {
            return random.ints(2 + random.nextInt(5), 0, SLOTS).boxed();
        }

        void checkEverything() {
            assertThat(items.findByKeyShelf(name)).containsExactlyElementsOf(shelf.values());
            assertThat(template.find(RowQuery.of(Sample.class).within(KeyRange.prefix(name))))
                    .containsExactlyElementsOf(samples.values());
            assertThat(accounts.findById(name)).contains(account);
        }
    }
}
