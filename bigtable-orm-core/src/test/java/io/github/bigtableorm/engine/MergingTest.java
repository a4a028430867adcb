package io.github.bigtableorm.engine;

import static io.github.bigtableorm.testbed.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import com.google.bigtable.v2.MutateRowRequest;
import com.google.bigtable.v2.MutateRowsRequest;
import com.google.bigtable.v2.ReadRowsRequest;
import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import io.github.bigtableorm.convert.CellDecodingException;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.template.AsyncBigtableTemplate;
import io.github.bigtableorm.testbed.Face;
import io.github.bigtableorm.testbed.Hold;
import io.github.bigtableorm.testbed.Shop.AsyncNotes;
import io.github.bigtableorm.testbed.Shop.Note;
import io.github.bigtableorm.testbed.Shop.Notes;
import io.github.bigtableorm.testbed.Shop.ReactiveNotes;
import io.github.bigtableorm.testbed.Store;
import io.github.bigtableorm.testbed.StrictProxy;
import io.grpc.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.data.annotation.Id;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class MergingTest {

    private static final int CALLERS = 64;

    @Table(value = "baskets", family = "b")
    @SuppressWarnings("ArrayRecordComponent") // An array is the easiest thing to share by mistake.
    record Basket(@Id String id, List<String> contents, byte[] seal) {}

    @AutoClose
    private static final StrictProxy PROXY = StrictProxy.start(2);

    private final AtomicInteger batches = new AtomicInteger();

    /** While it is closed, the sender stops at its next batch, and later calls queue up behind it. */
    private volatile CompletableFuture<Void> senderGate = CompletableFuture.completedFuture(null);

    @AutoClose
    private final Store store = Store.builder()
            .through(PROXY)
            .settings(settings -> settings.meters(layout -> new EntityMeters() {
                @Override
                public void batch(Direction direction, int size) {
                    batches.incrementAndGet();
                    senderGate.join();
                }
            }))
            .open(Note.class, Basket.class)
            .knowingTablets(Note.class, Basket.class);

    private final AsyncNotes notes = store.repository(AsyncNotes.class);

    @BeforeEach
    void forgetSampling() {
        PROXY.reset();
    }

    @AfterEach
    void resetProxy() {
        senderGate.complete(null);
        PROXY.clearFaults();
        assertThat(PROXY.violations()).isEmpty();
        PROXY.reset();
    }

    @ParameterizedTest
    @EnumSource
    void eachCallerReadsWhatItHasJustWritten(Face face) throws Exception {
        Notes mine = face.notes(store);
        ExecutorService threads = Executors.newFixedThreadPool(CALLERS);
        try {
            for (Future<?> caller : callers(i -> CompletableFuture.runAsync(
                    () -> {
                        for (int round = 0; round < 3; round++) {
                            Note note = mine.save(new Note("n" + i, i + "/" + round));
                            assertThat(mine.findById(note.id())).contains(note);
                            mine.deleteById(note.id());
                            assertThat(mine.existsById(note.id())).isFalse();
                        }
                    },
                    threads))) {
                caller.get();
            }
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void waitingCallsShareOneRequest() {
        List<CompletableFuture<Note>> saves = merged(this::decoyWrite, i -> notes.save(note(i)));
        saves.forEach(CompletableFuture::join);
        assertThat(PROXY.requests(MutateRowsRequest.class)).anyMatch(request -> request.getEntriesCount() == CALLERS);

        List<CompletableFuture<Optional<Note>>> reads = merged(this::decoyRead, i -> notes.findById("n" + (2 * i)));
        for (int i = 0; i < CALLERS; i++) {
            assertThat(reads.get(i).join()).isEqualTo(Optional.ofNullable(2 * i < CALLERS ? note(2 * i) : null));
        }
        assertThat(PROXY.requests(ReadRowsRequest.class))
                .anyMatch(request -> request.getRows().getRowKeysCount() == CALLERS);
    }

    @Test
    void aLoneCallGoesStraightOutEvenAfterOthersWereGivenUp() {
        try (Hold hold = PROXY.hold(request -> true)) {
            CompletableFuture<?> read = notes.findById("n0");
            eventually(() -> hold.waiting() == 1);
            read.cancel(true);
            eventually(() -> hold.waiting() == 0);
        }
        for (int i = 0; i < 3; i++) {
            notes.save(note(i)).join();
            assertThat(notes.findById("n" + i).join()).contains(note(i));
        }
        assertThat(batches).hasValue(0);
        assertThat(PROXY.requests(MutateRowRequest.class)).hasSize(3);
    }

    @Test
    void mergingCanBeSwitchedOff() {
        try (Store plain = store.sibling()
                        .through(PROXY)
                        .settings(settings -> settings.merging(false))
                        .open(Note.class);
                Hold hold = PROXY.hold(request -> true)) {
            AsyncNotes unmerged = plain.repository(AsyncNotes.class);
            callers(i -> unmerged.save(note(i)));
            callers(i -> unmerged.findById("n" + i));
            eventually(() -> hold.waiting() == 2 * CALLERS);
        }
        assertThat(PROXY.requests(MutateRowRequest.class)).hasSize(CALLERS);
        assertThat(PROXY.requests(ReadRowsRequest.class)).hasSize(CALLERS);
    }

    @Test
    void aReadNeverJoinsARequestThatWasAlreadySent() {
        store.template.save(new Note("n0", "old"));
        AtomicBoolean first = new AtomicBoolean(true);
        try (Hold hold = PROXY.hold(request -> request instanceof ReadRowsRequest && first.getAndSet(false))) {
            notes.findById("n0");
            eventually(() -> hold.waiting() == 1);
            notes.save(note(0)).join();
            assertThat(notes.findById("n0").join()).contains(note(0));
        }
    }

    @Test
    void callersOfOneRowEachGetAnEntityOfTheirOwn() {
        store.template.save(new Basket("b", List.of("egg"), new byte[] {1}));
        AsyncBigtableTemplate template = new AsyncBigtableTemplate(store.engine);
        try (Hold hold = PROXY.hold(request -> true)) {
            List<CompletableFuture<Optional<Basket>>> reads = callers(i -> template.findById("b", Basket.class));
            hold.release();
            for (CompletableFuture<Optional<Basket>> read : reads) {
                Basket basket = read.join().orElseThrow();
                assertThat(basket.contents()).containsExactly("egg");
                assertThat(basket.seal()).containsExactly(1);
                basket.contents().clear();
                basket.seal()[0] = 2;
            }
        }
        assertThat(batches).hasPositiveValue();
    }

    @Test
    void twoWritesToOneRowNeverShareABatch() {
        merged(this::decoyWrite, i -> notes.save(note(i % 8))).forEach(CompletableFuture::join);
        assertThat(PROXY.requests(MutateRowsRequest.class))
                .hasSizeGreaterThanOrEqualTo(8)
                .allSatisfy(request -> assertThat(request.getEntriesList())
                        .extracting(MutateRowsRequest.Entry::getRowKey)
                        .doesNotHaveDuplicates());
    }

    @Test
    void aRowThatTheServerRejectsFailsOnlyItsCaller() {
        store.template.save(note(7));
        PROXY.rejectRow(ByteString.copyFromUtf8("n7"), Status.FAILED_PRECONDITION.withDescription("row too large"));
        assertOnlyFails(
                7, InvalidDataAccessApiUsageException.class, merged(this::decoyWrite, i -> notes.save(note(i))));
        assertOnlyFails(7, InvalidDataAccessApiUsageException.class, merged(this::decoyRead, this::read));
    }

    @Test
    void aBatchRefusedAsAWholeIsTriedRowByRow() {
        PROXY.failNext(
                request -> request instanceof MutateRowsRequest batch && batch.getEntriesCount() == CALLERS,
                Status.INVALID_ARGUMENT);
        PROXY.rejectRow(ByteString.copyFromUtf8("n7"), Status.INVALID_ARGUMENT);
        assertOnlyFails(
                7, InvalidDataAccessApiUsageException.class, merged(this::decoyWrite, i -> notes.save(note(i))));
    }

    @Test
    void aRowThatCannotBeDecodedFailsOnlyItsCaller() {
        saveAll();
        store.put("notes", "n7", "n", "text", "{broken");
        assertOnlyFails(7, CellDecodingException.class, merged(this::decoyRead, this::read));
    }

    @Test
    void oneCallersCancellationOrTimeoutLeavesTheOthersAlone() {
        saveAll();
        Hold hold = PROXY.hold(MergingTest::isTheMergedRead);
        List<CompletableFuture<Optional<Note>>> reads = merged(this::decoyRead, i -> notes.findById("n" + i));
        eventually(() -> hold.waiting() == 1);
        reads.get(0).cancel(true);
        assertThatThrownBy(reads.get(1).orTimeout(1, TimeUnit.MILLISECONDS)::join)
                .hasCauseInstanceOf(TimeoutException.class);
        hold.release();
        assertThat(reads.get(0)).isCancelled();
        for (int i = 2; i < CALLERS; i++) {
            assertThat(reads.get(i).join()).contains(note(i));
        }
    }

    @Test
    void aMergedRequestIsCancelledOnceAllItsCallersHaveLeft() {
        Hold hold = PROXY.hold(request -> isTheMergedRead(request)
                || (request instanceof MutateRowsRequest batch && batch.getEntriesCount() == CALLERS));
        List<CompletableFuture<?>> calls = new ArrayList<>(merged(this::decoyRead, i -> notes.findById("n" + i)));
        eventually(() -> hold.waiting() == 1);
        calls.addAll(merged(this::decoyWrite, i -> notes.save(note(i))));
        eventually(() -> hold.waiting() == 2);
        calls.forEach(call -> call.cancel(true));
        await().pollInterval(Duration.ofMillis(2))
                .atMost(store.engine.settings().timeout().dividedBy(2))
                .until(() -> hold.waiting() == 0);
    }

    @Test
    void closingFinishesAcceptedWritesAndRefusesNewOnes() {
        Hold hold = PROXY.hold(request -> !(request instanceof ReadRowsRequest));
        List<CompletableFuture<Note>> saves = callers(i -> notes.save(note(i)));
        CompletableFuture<Void> closed =
                CompletableFuture.runAsync(store.engine::close, task -> new Thread(task).start());
        eventually(() -> catchThrowable(() -> store.template.existsById("x", Note.class))
                instanceof DataAccessResourceFailureException);
        assertThat(closed).isNotDone();
        hold.release();
        closed.join();
        assertThat(store.keys("notes")).hasSize(CALLERS);
        saves.forEach(CompletableFuture::join);
    }

    @Test
    void closingFailsEveryCallThatOutlastsItsPatience() {
        PROXY.silence(request -> true);
        Store impatient = store.sibling()
                .through(PROXY)
                .settings(settings -> settings.timeout(Duration.ofHours(1)).shutdownTimeout(Duration.ofMillis(20)))
                .open(Note.class);
        AsyncNotes async = impatient.repository(AsyncNotes.class);
        List<CompletableFuture<?>> writes = new ArrayList<>(callers(i -> async.save(note(i))));
        List<CompletableFuture<?>> calls = new ArrayList<>(callers(i -> async.findById("n" + i)));
        calls.add(async.findAll());
        calls.add(impatient
                .repository(ReactiveNotes.class)
                .findAll()
                .collectList()
                .toFuture());
        writes.add(async.insert(note(0)));
        Stream<Note> stream = impatient.template.stream(RowQuery.of(Note.class));
        impatient.close();
        assertThat(calls)
                .allSatisfy(call ->
                        assertThatThrownBy(call::join).hasCauseInstanceOf(DataAccessResourceFailureException.class));
        assertThat(writes)
                .allSatisfy(write -> assertThatThrownBy(write::join).hasCauseInstanceOf(OutcomeUnknownException.class));
        assertThatThrownBy(stream::toList)
                .isInstanceOf(DataAccessResourceFailureException.class)
                .hasMessageContaining("closed");
        eventually(() -> PROXY.openCalls() == 0);
    }

    private static boolean isTheMergedRead(Message request) {
        return request instanceof ReadRowsRequest read && read.getRows().getRowKeysCount() == CALLERS;
    }

    /** Makes all the calls wait at the same moment, however the threads are scheduled. */
    private <R> List<CompletableFuture<R>> merged(
            Supplier<CompletableFuture<?>> decoy, IntFunction<CompletableFuture<R>> call) {
        senderGate = new CompletableFuture<>();
        int before = batches.get();
        List<CompletableFuture<?>> decoys = new ArrayList<>();
        List<CompletableFuture<R>> calls;
        try (Hold hold = PROXY.hold(request -> request.toString().contains("decoy"))) {
            eventually(() -> {
                IntStream.range(0, 3).forEach(i -> decoys.add(decoy.get()));
                return batches.get() > before;
            });
            // Decoys that are still queued would take places in the batch.
            decoys.subList(1, decoys.size()).forEach(queued -> queued.cancel(true));
            calls = callers(call);
            senderGate.complete(null);
        }
        decoys.get(0).join();
        return calls;
    }

    private CompletableFuture<?> decoyRead() {
        return notes.findById("decoy");
    }

    private CompletableFuture<?> decoyWrite() {
        return notes.deleteById("decoy" + System.nanoTime());
    }

    private CompletableFuture<Note> read(int i) {
        return notes.findById("n" + i).thenApply(Optional::orElseThrow);
    }

    private void saveAll() {
        store.template.saveAll(
                IntStream.range(0, CALLERS).mapToObj(MergingTest::note).toList(), Note.class);
    }

    private static void assertOnlyFails(
            int bad, Class<? extends Throwable> error, List<CompletableFuture<Note>> calls) {
        assertThatThrownBy(calls.get(bad)::join).hasCauseInstanceOf(error);
        IntStream.range(0, CALLERS)
                .filter(i -> i != bad)
                .forEach(i -> assertThat(calls.get(i).join()).isEqualTo(note(i)));
    }

    private static <R> List<CompletableFuture<R>> callers(IntFunction<CompletableFuture<R>> call) {
        return IntStream.range(0, CALLERS).mapToObj(call).toList();
    }

    private static Note note(int i) {
        return new Note("n" + i, "text " + i);
    }
}
