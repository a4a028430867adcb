package io.github.bigtableorm.internal.operation;

import static com.google.cloud.bigtable.data.v2.models.Filters.FILTERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.cloud.bigtable.data.v2.models.Range.TimestampRange;
import com.google.cloud.bigtable.data.v2.models.RowCell;
import com.google.cloud.bigtable.data.v2.models.RowMutation;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.engine.BulkWriteException;
import io.github.bigtableorm.mapping.Column;
import io.github.bigtableorm.mapping.Counter;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.query.Update;
import io.github.bigtableorm.repository.BigtableRepository;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.testbed.Emulator;
import io.github.bigtableorm.testbed.Store;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.Version;

class LockingTest {

    @Table(value = "accounts", family = "a")
    record Account(
            @Id String id,
            @Version Long version,
            int balance,
            @Counter long visits,

            @Column(family = "sums") @Counter(aggregate = true)
            Long clicks) {

        static Account of(String id) {
            return new Account(id, null, 0, 0, null);
        }

        Account plus(int amount) {
            return new Account(id, version, balance + amount, visits, clicks);
        }
    }

    interface Accounts extends BigtableRepository<Account, String> {}

    private final Store store = Store.of(Account.class);
    private final Accounts accounts = store.repository(Accounts.class);

    private static <V> List<V> fromSixteenThreads(Supplier<V> work) {
        ExecutorService threads = Executors.newFixedThreadPool(16);
        try {
            return Stream.generate(() -> CompletableFuture.supplyAsync(work, threads)).limit(16).toList().stream()
                    .map(CompletableFuture::join)
                    .toList();
        } finally {
            threads.shutdownNow();
        }
    }

    @Test
    void theSecondOfTwoWritersFails() {
        Account loaded = accounts.save(Account.of("a"));
        assertThat(accounts.save(loaded.plus(1)).version()).isEqualTo(2);

        List<Runnable> staleWrites = List.of(
                () -> accounts.save(loaded),
                () -> accounts.save(Account.of("a")),
                () -> accounts.saveAll(List.of(loaded)),
                () -> accounts.delete(loaded),
                () -> accounts.deleteAll(List.of(loaded)),
                () -> accounts.update(
                        "a", Update.of(Account.class).set(Account::balance, 9).expectVersion(1)));
        staleWrites.forEach(
                write -> assertThatThrownBy(write::run).isInstanceOf(OptimisticLockingFailureException.class));

        Account current = accounts.findById("a").orElseThrow();
        assertThat(current).isEqualTo(new Account("a", 2L, 1, 0, null));
        accounts.delete(current);
        assertThatThrownBy(() -> accounts.save(current)).isInstanceOf(OptimisticLockingFailureException.class);
    }

    @Test
    void aBulkConflictNamesItsIdsAndTheOthersAreSaved() {
        accounts.save(Account.of("stale"));
        assertThatThrownBy(() -> accounts.saveAll(List.of(Account.of("new"), Account.of("stale"))))
                .cause()
                .isInstanceOfSatisfying(
                        BulkWriteException.class,
                        bulk -> assertThat(bulk.getFailures()).singleElement().hasToString("'stale' (not applied)"));
        assertThat(accounts.existsById("new")).isTrue();
    }

    @Test
    void onlyTheNewestVersionCellCounts() {
        store.put("accounts", "a", "a", "version", 1000, ByteString.copyFromUtf8("1"));
        store.put("accounts", "a", "a", "version", 2000, ByteString.copyFromUtf8("2"));

        assertThatThrownBy(() -> accounts.save(new Account("a", 1L, 0, 0, null)))
                .isInstanceOf(OptimisticLockingFailureException.class);
        assertThat(accounts.save(new Account("a", 2L, 0, 0, null)).version()).isEqualTo(3);
    }

    @Test
    void rowsFromBeforeLockingCanBeSaved() {
        @Table(value = "accounts", family = "a")
        record Primitive(@Id String id, @Version int version, int balance) {}
        BigtableTemplate primitives = store.sibling().open(Primitive.class).template;
        store.put("accounts", "none", "a", "balance", "5");
        store.put("accounts", "empty", "a", "version", "");
        store.put("accounts", "zero", "a", "version", "0");

        assertThat(accounts.modify("none", account -> account.plus(1))).contains(new Account("none", 1L, 6, 0, null));
        assertThat(accounts.modify("empty", account -> account).orElseThrow().version())
                .isEqualTo(1);
        assertThat(primitives
                        .modify("zero", Primitive.class, same -> same)
                        .orElseThrow()
                        .version())
                .isEqualTo(1);
    }

    @Test
    void savingALoadedEntityLeavesItsCountersAlone() {
        accounts.save(Account.of("a"));
        accounts.increment("a", Account::visits, 3);
        assertThat(accounts.increment("a", Account::clicks, 3)).isEqualTo(3);
        Account loaded = accounts.findById("a").orElseThrow();
        accounts.increment("a", "visits", 1);
        accounts.increment("a", "clicks", -4);
        accounts.save(loaded);

        assertThat(accounts.findById("a")).contains(new Account("a", 2L, 0, 4, -1L));
        assertThat(store.cells("accounts", "a")).containsEntry("a:visits", "\0\0\0\0\0\0\0\4");
        assertThatThrownBy(() -> accounts.increment("a", "balance", 1)).hasMessageContaining("@Counter");
    }

    @Test
    void racingReadModifyWritesAndIncrementsAllCount() {
        accounts.save(Account.of("a"));
        fromSixteenThreads(() -> {
            for (int i = 0; i < 200; i++) {
                collectGarbage(accounts.modify("a", account -> account.plus(1))
                        .orElseThrow()
                        .balance());
            }
            for (int i = 0; i < 200; i++) {
                collectGarbage(accounts.increment("a", Account::visits, 1));
            }
            return true;
        });
        assertThat(accounts.findById("a")).contains(new Account("a", 3201L, 3200, 3200, null));
    }

    /** The emulator keeps every version and copies them all on each request, which would make the race take a minute. */
    private void collectGarbage(long writes) {
        if (writes % 50 != 0) {
            return;
        }
        RowMutation collection = RowMutation.create(store.table("accounts"), "a");
        for (RowCell newest : Emulator.client()
                .readRow(store.table("accounts"), "a", FILTERS.limit().cellsPerColumn(1))
                .getCells()) {
            collection.deleteCells(
                    newest.getFamily(), newest.getQualifier(), TimestampRange.create(0, newest.getTimestamp()));
        }
        Emulator.client().mutateRow(collection);
    }

    @Test
    void exactlyOneRacingInsertWins() {
        CyclicBarrier start = new CyclicBarrier(16);
        AtomicInteger balances = new AtomicInteger();
        List<Optional<Account>> outcomes = fromSixteenThreads(() -> {
            assertThatCode(start::await).doesNotThrowAnyException();
            try {
                return Optional.of(accounts.insert(Account.of("a").plus(balances.incrementAndGet())));
            } catch (DuplicateKeyException lost) {
                return Optional.empty();
            }
        });
        assertThat(outcomes).filteredOn(Optional::isPresent).containsExactly(accounts.findById("a"));
    }

    @Test
    void modifyRefusesAFunctionThatLosesTheVersionAndSkipsWhatIsAbsent() {
        accounts.save(Account.of("a"));
        assertThatThrownBy(() -> accounts.modify("a", account -> Account.of("a")))
                .hasMessageContaining("Keep them");
        assertThat(accounts.modify("absent", account -> account.plus(1))).isEmpty();
    }

    @Test
    void twoCopiesInOneBulkSaveConflict() {
        Account stored = accounts.save(Account.of("a"));

        assertThatThrownBy(() -> accounts.saveAll(List.of(Account.of("b"), stored.plus(1), stored.plus(2))))
                .isInstanceOf(OptimisticLockingFailureException.class);
        assertThat(accounts.findAll()).containsExactly(stored);
        assertThat(accounts.saveAll(List.of(stored.plus(1), stored.plus(1))))
                .extracting(Account::version)
                .containsExactly(2L, 2L);
    }

    @Test
    void modifyRefusesToSetACounter() {
        Account stored = accounts.save(Account.of("a"));
        assertThatThrownBy(() -> accounts.modify("a", account -> new Account("a", account.version(), 1, 99, null)))
                .hasMessageContaining("increment");
        assertThat(accounts.findById("a")).contains(stored);
    }

    @Test
    void modifyGivesUpAfterABoundedNumberOfConflicts() {
        accounts.save(Account.of("a"));
        AtomicInteger attempts = new AtomicInteger();
        assertThatThrownBy(() -> accounts.modify("a", account -> {
                    attempts.incrementAndGet();
                    accounts.save(account);
                    return account.plus(1);
                }))
                .isInstanceOf(OptimisticLockingFailureException.class)
                .hasMessageContaining("Gave up");
        assertThat(attempts).hasValue(Contention.MAX_ATTEMPTS);
        assertThat(accounts.findById("a").orElseThrow().balance()).isZero();
    }
}
