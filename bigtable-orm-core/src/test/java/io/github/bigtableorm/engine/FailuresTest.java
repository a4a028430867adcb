package io.github.bigtableorm.engine;

import static io.github.bigtableorm.testbed.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.bigtable.v2.CheckAndMutateRowRequest;
import com.google.bigtable.v2.MutateRowRequest;
import com.google.bigtable.v2.ReadModifyWriteRowRequest;
import com.google.bigtable.v2.ReadRowsRequest;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.testbed.Face;
import io.github.bigtableorm.testbed.Hold;
import io.github.bigtableorm.testbed.Shop.Account;
import io.github.bigtableorm.testbed.Shop.Accounts;
import io.github.bigtableorm.testbed.Shop.AsyncNotes;
import io.github.bigtableorm.testbed.Shop.Note;
import io.github.bigtableorm.testbed.Shop.Notes;
import io.github.bigtableorm.testbed.Store;
import io.github.bigtableorm.testbed.StrictProxy;
import io.grpc.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.dao.PermissionDeniedDataAccessException;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.dao.TransientDataAccessException;
import org.springframework.dao.TransientDataAccessResourceException;
import org.springframework.data.annotation.Id;

/** What each failure of the server becomes, and what is sent again. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FailuresTest {

    @Table(value = "notes", family = "elsewhere")
    record Misplaced(@Id String id, String text) {}

    @Table(value = "never_created", family = "n")
    record Homeless(@Id String id, String text) {}

    @AutoClose
    private static final StrictProxy PROXY = StrictProxy.start(4);

    @AutoClose
    private final Store store = Store.builder().through(PROXY).open(Note.class, Account.class);

    private final Notes notes = store.repository(Notes.class);
    private final Accounts accounts = store.repository(Accounts.class);
    private final Account account = accounts.save(Account.open("x"));

    @BeforeEach
    @AfterEach
    void resetProxy() {
        PROXY.clearFaults();
        PROXY.reset();
    }

    private Store withTimeout(Duration timeout) {
        return store.sibling()
                .through(PROXY)
                .settings(settings -> settings.timeout(timeout)
                        .scanTimeout(timeout)
                        .bulkTimeout(timeout)
                        .endpoint("proxy:1"))
                .open(Note.class, Account.class);
    }

    /** Side by side, so that the timeouts are waited out once. */
    private static List<CompletableFuture<Throwable>> failures(ThrowingCallable... calls) {
        return Arrays.stream(calls)
                .map(call ->
                        CompletableFuture.supplyAsync(() -> catchThrowable(call), task -> new Thread(task).start()))
                .toList();
    }

    @Test
    void aServerThatNeverAnswersTimesOutEveryKindOfCallOnEveryFace() {
        PROXY.silence(request -> true);
        List<CompletableFuture<Throwable>> timeouts = new ArrayList<>();
        List<CompletableFuture<Throwable>> bulk = new ArrayList<>();
        List<CompletableFuture<Throwable>> unknown = new ArrayList<>();
        try (Store quick = withTimeout(Duration.ofSeconds(2))) {
            for (Face face : Face.values()) {
                Notes silent = face.notes(quick);
                Accounts guarded = face.accounts(quick);
                timeouts.addAll(failures(
                        () -> silent.findById("a"),
                        () -> silent.existsById("a"),
                        () -> silent.findAllById(List.of("a")),
                        () -> silent.findAllById(List.of("a", "b")),
                        silent::findAll,
                        silent::count,
                        () -> quick.template.find(RowQuery.of(Note.class).parallel(2))));
                bulk.addAll(failures(() -> silent.saveAll(List.of(new Note("c", ""), new Note("d", "")))));
                unknown.addAll(failures(
                        () -> silent.save(new Note("a", "")),
                        () -> silent.deleteById("b"),
                        () -> guarded.save(account),
                        () -> guarded.increment("x", Account::visits, 1),
                        () -> guarded.increment("x", Account::total, 1)));
            }
            assertThat(timeouts)
                    .allSatisfy(failure -> assertThat(failure.join())
                            .isInstanceOf(QueryTimeoutException.class)
                            .hasMessageContainingAll(store.table("notes").getTableId(), "proxy:1"));
            assertThat(bulk)
                    .allSatisfy(failure -> assertThat(failure.join())
                            .isInstanceOfSatisfying(
                                    BulkWriteException.class,
                                    e -> assertThat(e.getFailures())
                                            .hasSize(2)
                                            .allMatch(each -> each.mayHaveBeenApplied()
                                                    && each.cause() instanceof OutcomeUnknownException)));
            assertThat(unknown)
                    .allSatisfy(failure -> assertThat(failure.join()).isInstanceOf(OutcomeUnknownException.class));
        }
        assertThat(PROXY.requests(CheckAndMutateRowRequest.class)).hasSizeLessThanOrEqualTo(3);
        assertThat(PROXY.requests(ReadModifyWriteRowRequest.class)).hasSizeLessThanOrEqualTo(3);
        assertThat(PROXY.requests())
                .filteredOn(request -> request.toString().contains("add_to_cell"))
                .hasSizeBetween(1, 3);
        eventually(() -> PROXY.openCalls() == 0);
    }

    @ParameterizedTest
    @CsvSource({
        "UNAVAILABLE,false",
        "UNAVAILABLE,true",
        "DEADLINE_EXCEEDED,false",
        "RESOURCE_EXHAUSTED,true",
        "INTERNAL,true"
    })
    void conditionalWritesAndIncrementsAreNeverRepeated(Status.Code code, boolean retryInfo) {
        Status status = retryInfo ? StrictProxy.withRetryInfo(code.toStatus()) : code.toStatus();
        List<ThrowingCallable> writes = List.of(
                () -> accounts.save(account.plus(1)),
                () -> accounts.modify("x", loaded -> loaded.plus(1)),
                () -> accounts.increment("x", Account::visits, 1),
                () -> accounts.increment("x", Account::total, 1),
                () -> accounts.insert(Account.open("y")));
        for (ThrowingCallable write : writes) {
            PROXY.reset();
            PROXY.failNextAfterApplying(request -> !(request instanceof ReadRowsRequest), status);
            assertThatThrownBy(write).isInstanceOf(OutcomeUnknownException.class);
            assertThat(PROXY.requests())
                    .filteredOn(request -> !(request instanceof ReadRowsRequest))
                    .hasSize(1);
        }
        assertThat(accounts.findById("x")).contains(new Account("x", account.version() + 2, 2, 1, 1));
    }

    @Test
    void aBatchOfOneIsNotSentAsABatch() {

        // The client would divert it to its session transport, whatever its target.
        notes.saveAll(List.of(new Note("a", "")));
        assertThat(PROXY.requests()).singleElement().isInstanceOf(MutateRowRequest.class);
    }

    @Test
    void anIncrementThatNeedsNoResultIsOneRequestOfOneMutation() {
        for (Face face : Face.values()) {
            PROXY.reset();
            face.accounts(store).addToCounter("x", "total", 5);
            assertThat(PROXY.requests())
                    .singleElement()
                    .isInstanceOfSatisfying(
                            MutateRowRequest.class,
                            request -> assertThat(request.getMutationsCount()).isOne());
        }
        accounts.addToCounter("x", Account::visits, 2);
        assertThat(accounts.findById("x")).contains(new Account("x", account.version(), 0, 2, 15));
    }

    @Test
    void anAdditionWhoseEntryFailsIsNotRepeatedEither() {
        PROXY.rejectRow(
                store.engine.mappingContext().layout(Account.class).rowKey("x"),
                StrictProxy.withRetryInfo(Status.UNAVAILABLE));

        assertThatThrownBy(() -> accounts.increment("x", Account::total, 1))
                .isInstanceOf(OutcomeUnknownException.class);
        assertThat(PROXY.requests()).hasSize(1);
    }

    @Test
    void aPlainWriteIsRepeatedWhenTheServerAsks() {
        PROXY.failNext(request -> true, StrictProxy.withRetryInfo(Status.RESOURCE_EXHAUSTED));
        notes.save(new Note("a", ""));
        assertThat(PROXY.requests(MutateRowRequest.class)).hasSize(2);
    }

    @Test
    void anAppProfileThatForbidsTransactionsGetsAdvice() {
        Status refusal = Status.FAILED_PRECONDITION.withDescription(
                "Single-row transactions are not allowed by this app profile");
        for (ThrowingCallable write : List.<ThrowingCallable>of(
                () -> accounts.save(account),
                () -> notes.insert(new Note("a", "")),
                () -> accounts.increment("x", Account::visits, 1))) {
            PROXY.failNext(request -> true, refusal);
            assertThatThrownBy(write)
                    .isInstanceOf(InvalidDataAccessApiUsageException.class)
                    .hasMessageContainingAll("single-cluster routing", "bigtable.app-profile-id");
        }
        // An aggregate needs no such profile, so that advice would mislead.
        PROXY.failNext(request -> true, Status.FAILED_PRECONDITION);
        assertThatThrownBy(() -> accounts.increment("x", Account::total, 1))
                .isInstanceOf(InvalidDataAccessApiUsageException.class)
                .hasMessageNotContaining("routing");
    }

    @Test
    void aMissingTableOrFamilyIsNamedWithTheRemedy() {
        BigtableTemplate template = store.template;
        for (ThrowingCallable call : List.<ThrowingCallable>of(
                () -> template.findById("a", Homeless.class),
                () -> template.count(RowQuery.of(Homeless.class)),
                () -> template.save(new Homeless("a", "")),
                () -> template.insert(new Homeless("a", "")))) {
            assertThatThrownBy(call)
                    .isInstanceOf(MissingSchemaException.class)
                    .hasMessageContainingAll("never_created", "schema.action");
        }
        try (Store other = store.sibling().open()) {
            Misplaced misplaced = new Misplaced("a", "");
            assertThatThrownBy(() -> other.template.save(misplaced))
                    .isInstanceOf(MissingSchemaException.class)
                    .hasMessageContaining("[elsewhere]");
            assertThatThrownBy(() -> other.template.insert(misplaced)).isInstanceOf(MissingSchemaException.class);
            assertThatThrownBy(
                            () -> other.template.saveAll(List.of(misplaced, new Misplaced("b", "")), Misplaced.class))
                    .isInstanceOf(BulkWriteException.class)
                    .hasCauseInstanceOf(MissingSchemaException.class);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"PERMISSION_DENIED", "UNAUTHENTICATED"})
    void aDenialNamesTheRole(Status.Code code) {
        for (ThrowingCallable call : List.<ThrowingCallable>of(
                () -> notes.findById("a"),
                notes::findAll,
                () -> notes.save(new Note("a", "")),
                () -> accounts.save(account))) {
            PROXY.failNext(request -> true, code.toStatus());
            assertThatThrownBy(call)
                    .isInstanceOf(PermissionDeniedDataAccessException.class)
                    .hasMessageContaining("roles/bigtable.user");
        }
    }

    @Test
    void anOutageFailsCallsClearlyAndTheSameEngineRecovers() {
        try (Store quick = withTimeout(Duration.ofSeconds(1))) {
            Notes same = quick.repository(Notes.class);
            PROXY.outage(true);
            List<CompletableFuture<Throwable>> reads = failures(same::findAll, () -> same.findById("a"));
            assertThatThrownBy(() -> same.save(new Note("a", ""))).isInstanceOf(OutcomeUnknownException.class);
            // Once the outage is known, a write is held back until a read gets through.
            assertThatThrownBy(() -> same.save(new Note("a", ""))).isInstanceOf(TransientDataAccessException.class);
            assertThat(reads)
                    .allSatisfy(read -> assertThat(read.join())
                            .isInstanceOf(TransientDataAccessException.class)
                            .hasMessageNotContaining("write"));
            assertThat(reads.get(0).join()).hasMessageContaining("scripted outage");

            PROXY.reset();
            CompletableFuture<Note> patient = store.repository(AsyncNotes.class).save(new Note("b", ""));
            eventually(() -> PROXY.requests().size() >= 3);
            PROXY.outage(false);
            Note saved = patient.join();
            assertThat(same.findAll()).contains(saved);
        }
    }

    @Test
    void callsBeyondTheLimitAreRefusedUntilThereIsRoom() {
        try (Store small = store.sibling()
                .through(PROXY)
                .settings(settings -> settings.maxPendingCalls(10))
                .open(Note.class)) {
            AsyncNotes async = small.repository(AsyncNotes.class);
            Hold hold = PROXY.hold(request -> true);
            List<CompletableFuture<Note>> accepted = IntStream.range(0, 10)
                    .mapToObj(i -> async.save(new Note("n" + i, "")))
                    .toList();
            for (Face face : Face.values()) {
                Notes refused = face.notes(small);
                for (ThrowingCallable call :
                        List.<ThrowingCallable>of(() -> refused.save(new Note("late", "")), refused::findAll)) {
                    assertThatThrownBy(call)
                            .isInstanceOf(TransientDataAccessResourceException.class)
                            .hasMessageContaining("max-pending-calls");
                }
            }
            hold.release();
            accepted.forEach(CompletableFuture::join);
            assertThat(async.count().join()).isEqualTo(10);
        }
    }
}
