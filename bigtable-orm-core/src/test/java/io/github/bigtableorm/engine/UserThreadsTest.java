package io.github.bigtableorm.engine;

import static io.github.bigtableorm.testbed.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.codec.CellCodec;
import io.github.bigtableorm.convert.AfterLoadCallback;
import io.github.bigtableorm.convert.BeforeSaveCallback;
import io.github.bigtableorm.mapping.Column;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.template.AsyncBigtableTemplate;
import io.github.bigtableorm.template.ReactiveBigtableTemplate;
import io.github.bigtableorm.testbed.Face;
import io.github.bigtableorm.testbed.Hold;
import io.github.bigtableorm.testbed.Shop.Account;
import io.github.bigtableorm.testbed.Shop.AsyncNotes;
import io.github.bigtableorm.testbed.Shop.Note;
import io.github.bigtableorm.testbed.Shop.Notes;
import io.github.bigtableorm.testbed.Shop.ReactiveNotes;
import io.github.bigtableorm.testbed.Store;
import io.github.bigtableorm.testbed.StrictProxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.Version;

/** Where the application's code runs, and what it may do there. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class UserThreadsTest {

    private static final Map<String, Set<String>> THREADS = new ConcurrentHashMap<>();

    @Table(value = "probes", family = "p")
    record Probe(
            @Id String id,
            @Version Long version,
            @Column(codec = SpyCodec.class) String text) {
        Probe {
            ran("constructor");
        }
    }

    public static final class SpyCodec implements CellCodec<String> {
        @Override
        public ByteString encode(String value) {
            ran("encode");
            return ByteString.copyFromUtf8(value);
        }

        @Override
        public String decode(ByteString bytes) {
            ran("decode");
            return bytes.toStringUtf8();
        }
    }

    @AutoClose
    private static final StrictProxy PROXY = StrictProxy.start(3);

    @AutoClose
    private final Store store = Store.builder().through(PROXY).open(Note.class, Account.class);

    private final AsyncNotes async = store.repository(AsyncNotes.class);
    private final ReactiveNotes reactive = store.repository(ReactiveNotes.class);
    private final Note note = store.template.save(new Note("a", "text"));

    @AfterEach
    void clearFaults() {
        PROXY.clearFaults();
    }

    private static void ran(String code) {
        THREADS.computeIfAbsent(code, none -> ConcurrentHashMap.newKeySet())
                .add(Thread.currentThread().getName());
    }

    private static <T> T ran(String code, T value) {
        ran(code);
        return value;
    }

    @Test
    void userCodeRunsOnlyOnTheCallerOrAWorker() {
        String caller = Thread.currentThread().getName();
        BeforeSaveCallback<Probe> beforeSave = (probe, table) -> ran("beforeSave", probe);
        AfterLoadCallback<Probe> afterLoad = (probe, table) -> ran("afterLoad", probe);
        try (Store spied = Store.builder()
                .settings(settings -> settings.callbacks(beforeSave, afterLoad))
                .open(Probe.class)) {
            RowQuery<Probe, Probe> all = RowQuery.of(Probe.class);
            spied.template.save(new Probe("a", null, "x"));
            spied.template.modify("a", Probe.class, probe -> ran("change", probe));
            assertThat(spied.template.find(all.parallel(2))).hasSize(1);
            assertThat(THREADS)
                    .hasSize(6)
                    .allSatisfy((code, threads) -> assertThat(threads).containsOnly(caller));

            THREADS.clear();
            AsyncBigtableTemplate futures = new AsyncBigtableTemplate(spied.engine);
            futures.modify("a", Probe.class, probe -> ran("change", probe)).join();
            futures.forEach(all, probe -> ran("action")).join();
            IntStream.range(0, 64)
                    .mapToObj(i -> futures.findById("a", Probe.class).thenRun(() -> ran("continuation")))
                    .toList()
                    .forEach(CompletableFuture::join);
            ReactiveBigtableTemplate reactor = new ReactiveBigtableTemplate(spied.engine);
            reactor.find(all)
                    .flatMap(reactor::save)
                    .doOnNext(probe -> ran("subscriber"))
                    .blockLast();
            assertThat(THREADS)
                    .hasSize(9)
                    .allSatisfy((code, threads) -> assertThat(threads).isSubsetOf(caller, "bigtable-orm-worker"));
        }
    }

    @Test
    void blockedContinuationsAndSubscribersHoldUpNoOtherCall() {
        // Each goes on only when all have their result, and then makes a blocking call of its own.
        CountDownLatch all = new CountDownLatch(96);
        Function<Object, Note> blockThenRead = ignored -> {
            all.countDown();
            Uninterruptibles.awaitUninterruptibly(all);
            return async.findById("a")
                    .join()
                    .flatMap(found -> store.template.findById(found.id(), Note.class))
                    .orElseThrow();
        };
        List<CompletableFuture<Note>> calls = new ArrayList<>();
        try (Hold hold = PROXY.hold(request -> true)) {
            for (int i = 0; i < 32; i++) {
                calls.add(async.findById("a").thenApply(blockThenRead));
                calls.add(
                        reactive.save(new Note("b" + i, "")).map(blockThenRead).toFuture());
                calls.add(reactive.findAll().next().map(blockThenRead).toFuture());
            }
        }
        assertThat(calls).allSatisfy(call -> assertThat(call.join()).isEqualTo(note));
    }

    @Test
    void aContinuationThatBlocksTheJdksTimerDoesNotStopTheEnginesClock() {
        try (Store quick = store.sibling()
                .through(PROXY)
                .settings(settings -> settings.scanTimeout(Duration.ofMillis(50)))
                .open(Note.class)) {
            PROXY.silence(request -> true);
            CompletableFuture<Optional<Note>> read = async.findById("a");
            CompletableFuture<Throwable> scan =
                    read.handle((value, error) -> catchThrowable(() -> quick.template.find(RowQuery.of(Note.class))));
            read.orTimeout(1, TimeUnit.MILLISECONDS);
            assertThat(scan).succeedsWithin(Duration.ofSeconds(30)).isInstanceOf(QueryTimeoutException.class);
        }
    }

    @ParameterizedTest
    @EnumSource
    void whateverUserCodeThrowsReachesItsCaller(Face face) {
        for (Throwable thrown : List.of(new CancellationException("mine"), new AssertionError("mine"))) {
            BeforeSaveCallback<Note> beforeSave = (entity, table) -> fail(thrown);
            AfterLoadCallback<Note> afterLoad = (entity, table) -> fail(thrown);
            try (Store failing = store.sibling()
                    .settings(settings -> settings.callbacks(beforeSave, afterLoad))
                    .open(Note.class)) {
                Notes notes = face.notes(failing);
                assertThatThrownBy(() -> notes.save(note)).hasStackTraceContaining("mine");
                assertThatThrownBy(() -> notes.findById("a")).hasStackTraceContaining("mine");
                assertThatThrownBy(notes::findAll).hasStackTraceContaining("mine");
            }
        }
    }

    private static Note fail(Throwable thrown) {
        Throwables.throwIfUnchecked(thrown);
        throw new IllegalArgumentException(thrown);
    }

    @Test
    void interruptingABlockedCallerCancelsItsRequest() {
        Hold hold = PROXY.hold(request -> true);
        CompletableFuture<Throwable> failure = new CompletableFuture<>();
        AtomicBoolean stillInterrupted = new AtomicBoolean();
        Thread caller = new Thread(() -> {
            Throwable thrown = catchThrowable(() -> store.template.find(RowQuery.of(Note.class)));
            stillInterrupted.set(Thread.interrupted());
            failure.complete(thrown);
        });
        caller.start();
        eventually(() -> hold.waiting() == 1);
        caller.interrupt();
        assertThat(failure.join()).isInstanceOf(DataAccessException.class).hasMessageContaining("Interrupted");
        assertThat(stillInterrupted).isTrue();
        eventually(() -> hold.waiting() == 0);
    }
}
