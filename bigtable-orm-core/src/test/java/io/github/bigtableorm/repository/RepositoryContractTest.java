package io.github.bigtableorm.repository;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import com.google.common.collect.Iterables;
import io.github.bigtableorm.key.KeyRange;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.query.Criteria;
import io.github.bigtableorm.query.Update;
import io.github.bigtableorm.testbed.Face;
import io.github.bigtableorm.testbed.Shop;
import io.github.bigtableorm.testbed.Shop.Account;
import io.github.bigtableorm.testbed.Shop.Accounts;
import io.github.bigtableorm.testbed.Shop.Item;
import io.github.bigtableorm.testbed.Shop.ItemKey;
import io.github.bigtableorm.testbed.Shop.Items;
import io.github.bigtableorm.testbed.Shop.NameOnly;
import io.github.bigtableorm.testbed.Shop.Summary;
import io.github.bigtableorm.testbed.Store;
import io.github.bigtableorm.testbed.StrictProxy;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.dao.IncorrectResultSizeDataAccessException;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.Range;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Sort;
import org.springframework.data.domain.Window;

/** What every repository does, on each face, straight on the emulator and through the service's limits and disorder. */
@ParameterizedClass(name = "{0}, strict: {1}")
@CsvSource({"BLOCKING,false", "BLOCKING,true", "ASYNC,false", "ASYNC,true", "REACTIVE,false", "REACTIVE,true"})
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RepositoryContractTest {

    private static final Instant NOON = Instant.parse("2024-05-01T12:00:00Z");
    private static final List<Item> A = Shop.shelf("a", 5);
    private static final List<Item> AB = Shop.shelf("ab", 2);
    private static final ItemKey ABSENT = new ItemKey("z", 0);

    @AutoClose
    private static final StrictProxy PROXY = StrictProxy.start(1);

    @AutoClose
    private final Store store;

    private final Face face;
    private final Items items;

    RepositoryContractTest(Face face, boolean strict) {
        this.store = (strict ? Store.builder().through(PROXY) : Store.builder()).open(Item.class, Account.class);
        this.face = face;
        this.items = face.items(store);
    }

    @BeforeEach
    void fillShelves() {
        PROXY.reset();
        assertThat(items.saveAll(Iterables.concat(A, AB))).containsExactlyElementsOf(Iterables.concat(A, AB));
    }

    @AfterEach
    void noLimitWasBroken() {
        assertThat(PROXY.violations()).isEmpty();
    }

    @Test
    void whatWasSavedIsReadNext() {
        ItemKey key = new ItemKey("c", 1);
        Item full = new Item(key, "lamp", 3, Versioned.of(10), Map.of("colour", "red", "", "blank"));
        assertThat(items.insert(full).price().timestamp()).isNotNull();
        assertThat(items.findById(key)).contains(full);
        assertThatThrownBy(() -> items.insert(full)).isInstanceOf(DuplicateKeyException.class);

        Item bare = new Item(key, null, 0, Versioned.of(11), Map.of());
        assertThat(items.save(bare)).isEqualTo(bare);
        assertThat(items.findById(key)).contains(bare);
        assertThat(items.existsById(key)).isTrue();
        assertThat(items.findById(ABSENT)).isEmpty();
        assertThat(items.existsById(ABSENT)).isFalse();
    }

    @Test
    void manyIdsGiveEachEntityOnceInTheOrderAsked() {
        List<ItemKey> ids =
                List.of(A.get(3).key(), ABSENT, A.get(1).key(), A.get(3).key());
        assertThat(items.findAllById(ids)).containsExactly(A.get(3), A.get(1));
        assertThat(items.findAllById(ids.subList(0, 1))).containsExactly(A.get(3));
        assertThat(items.findMapById(ids)).containsExactly(entry(ids.get(0), A.get(3)), entry(ids.get(2), A.get(1)));
    }

    @Test
    void nothingToDoSendsNothing() {
        PROXY.reset();
        assertThat(items.findAllById(List.of())).isEmpty();
        assertThat(items.findMapById(List.of())).isEmpty();
        assertThat(items.saveAll(List.<Item>of())).isEmpty();
        assertThat(items.findByKeyShelfIn(List.of())).isEmpty();
        items.deleteAllById(List.of());
        items.deleteAll(List.of());
        assertThat(PROXY.requests()).isEmpty();
        assertThat(items.count()).isEqualTo(7);
    }

    @Test
    void rangesComeInKeyOrderOrItsReverse() {
        assertThat(items.findAll()).containsExactlyElementsOf(Iterables.concat(A, AB));
        assertThat(items.findAll(KeyRange.prefix("a").between(1, 3))).isEqualTo(A.subList(1, 4));
        assertThat(items.findAll(KeyRange.prefix("a").reversed().limit(2))).containsExactly(A.get(4), A.get(3));
        try (Stream<Item> stream = items.stream(KeyRange.prefix("a").after(2))) {
            assertThat(stream).containsExactly(A.get(3), A.get(4));
        }
    }

    @Test
    void windowsFollowOnAndEnd() {
        Window<Item> first = items.scroll(KeyRange.prefix("a"), ScrollPosition.keyset(), Limit.of(3));
        assertThat(first).containsExactlyElementsOf(A.subList(0, 3));
        assertThat(first.hasNext()).isTrue();
        items.delete(A.get(0));
        Window<Item> second = items.findByKeyShelf("a", first.positionAt(2), Limit.of(2));
        assertThat(second).containsExactlyElementsOf(A.subList(3, 5));
        assertThat(second.hasNext()).isFalse();
    }

    @Test
    void eachDeleteRemovesWhatItNames() {
        items.deleteById(A.get(0).key());
        items.deleteById(ABSENT);
        items.delete(A.get(1));
        items.deleteAllById(List.of(A.get(2).key(), ABSENT));
        items.deleteAll(List.of(A.get(3), AB.get(0)));
        assertThat(items.findAll()).containsExactly(A.get(4), AB.get(1));
        items.deleteAll();
        assertThat(store.keys("items")).isEmpty();
    }

    @Test
    void anUpdateChangesPartsAndSlicesReadThem() {
        ItemKey key = A.get(1).key();
        Update<Item> update =
                Update.of(Item.class).remove(Item::name).putAll("tags", Map.of("a", "1", "b", "2", "c", "3"));
        assertThat(items.update(key, update.when(Criteria.where(Item::size).is(2))))
                .isFalse();
        assertThat(items.update(ABSENT, update)).isFalse();
        assertThat(items.update(key, update)).isTrue();
        assertThat(items.findById(key).orElseThrow().name()).isNull();
        assertThat(items.findSlice(key, Item::tags, KeyRange.all().from("b")))
                .containsExactly(entry("b", "2"), entry("c", "3"));
    }

    @Test
    void historyIsKeptReadAndPruned() {
        ItemKey key = A.get(0).key();
        for (int i = 0; i < 3; i++) {
            items.save(new Item(key, "x", 0, Versioned.of(i, NOON.plusSeconds(i)), Map.of()));
        }
        assertThat(items.findHistory(key, Item::price))
                .extracting(Versioned::value)
                .containsExactly(2, 1, 0);
        assertThat(items.findHistory(key, Item::price, Range.closed(NOON, NOON.plusSeconds(1)), Limit.of(1)))
                .containsExactly(Versioned.of(1));
        assertThat(items.findByIdAsOf(key, NOON.plusMillis(1500)).map(Item::price))
                .contains(Versioned.of(1));
        assertThat(items.findByIdAsOf(ABSENT, NOON)).isEmpty();
        items.deleteVersions(key, Item::price, Range.closed(NOON, NOON.plusSeconds(1)));
        assertThat(items.findHistory(key, Item::price)).containsExactly(Versioned.of(2));
    }

    @Test
    void versionsGuardWritesAndCountersAdd() {
        Accounts accounts = face.accounts(store);
        Account stale = accounts.save(Account.open("x"));
        assertThat(accounts.modify("x", account -> account.plus(5)).map(Account::balance))
                .contains(5);
        assertThat(accounts.modify("y", account -> account.plus(5))).isEmpty();
        assertThatThrownBy(() -> accounts.save(stale)).isInstanceOf(OptimisticLockingFailureException.class);
        assertThatThrownBy(() -> accounts.saveAll(List.of(stale)))
                .isInstanceOf(OptimisticLockingFailureException.class);
        assertThatThrownBy(() -> accounts.delete(stale)).isInstanceOf(OptimisticLockingFailureException.class);
        assertThat(accounts.increment("x", Account::visits, 2)).isEqualTo(2);
        assertThat(accounts.increment("x", "visits", -3)).isEqualTo(-1);
        assertThat(accounts.increment("x", Account::total, 4)).isEqualTo(4);
        assertThat(accounts.findById("x")).contains(new Account("x", stale.version() + 1, 5, -1, 4));
    }

    @Test
    void findersGiveListsAndStreams() {
        assertThat(items.findByKeyShelf("a")).isEqualTo(A);
        assertThat(items.findByKeyShelf("z")).isEmpty();
        assertThat(items.findByKeyShelfIn(List.of("z", "ab"))).isEqualTo(AB);
        assertThat(items.findTop2ByKeyShelfOrderByKeySlotDesc("a")).containsExactly(A.get(4), A.get(3));
        assertThat(items.findByKeyShelf("a", Sort.by("key.slot").descending(), Limit.of(1)))
                .containsExactly(A.get(4));
        try (Stream<Item> large = items.findBySizeGreaterThan(2)) {
            assertThat(large).containsExactly(A.get(3), A.get(4));
        }
    }

    @Test
    void findersGiveOneResultOrANumber() {
        assertThat(items.findByKeyShelfAndSizeLessThan("a", 1)).contains(A.get(0));
        assertThat(items.findByKeyShelfAndSizeLessThan("a", 0)).isEmpty();
        assertThatThrownBy(() -> items.findByKeyShelfAndSizeLessThan("a", 2))
                .isInstanceOf(IncorrectResultSizeDataAccessException.class);
        assertThat(items.findFirstByKeyShelf("ab")).isEqualTo(AB.get(0));
        assertThat(items.findFirstByKeyShelf("z")).isNull();
        assertThat(items.countByKeyShelf("a")).isEqualTo(5);
        assertThat(items.existsByKeyShelfAndName("a", "a4")).isTrue();
        assertThat(items.existsByKeyShelfAndName("a", "ab1")).isFalse();
    }

    @Test
    void findersGiveProjections() {
        assertThat(items.findNamesByKeyShelf("ab"))
                .extracting(NameOnly::getName)
                .containsExactly("ab0", "ab1");
        assertThat(items.findSummaryByKeyShelfAndKeySlot("a", 2)).contains(new Summary("a2", 2));
        assertThat(items.findByKeyShelf("ab", Summary.class))
                .containsExactly(new Summary("ab0", 0), new Summary("ab1", 1));
    }

    @Test
    void findersDelete() {
        assertThat(items.deleteByKeyShelfAndSizeLessThan("a", 2)).isEqualTo(2);
        assertThat(items.removeByKeyShelf("a")).isEqualTo(A.subList(2, 5));
        assertThat(items.findAll()).isEqualTo(AB);
        items.deleteByKeyShelf("ab");
        assertThat(items.count()).isZero();
    }
}
