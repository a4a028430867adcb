package io.github.bigtableorm.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.bigtable.v2.MutateRowRequest;
import com.google.bigtable.v2.ReadRowsRequest;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.query.Criteria;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.query.Update;
import io.github.bigtableorm.template.AsyncBigtableTemplate;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.testbed.Hold;
import io.github.bigtableorm.testbed.Store;
import io.github.bigtableorm.testbed.StrictProxy;
import io.github.bigtableorm.testbed.Waiting;
import io.github.bigtableorm.transfer.JsonLines;
import io.grpc.Status;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.data.annotation.Id;

/** A write whose answer is lost is sent again only if the row shows that it was not applied. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RepeatsTest {

    @Table(value = "jobs", family = "j")
    record Job(@Id String id, String state, String owner) {}

    @Table(value = "ticks", family = "t", appendOnly = true)
    record Tick(@Id String id, int value) {}

    @AutoClose
    private final StrictProxy proxy = StrictProxy.start(11);

    @AutoClose
    private final Store store = Store.builder().through(proxy).open(Job.class, Tick.class);

    private final AsyncBigtableTemplate async = new AsyncBigtableTemplate(store.engine);

    /** Another process, which this one knows nothing of. */
    private BigtableTemplate host(int skewMillis) {
        Clock clock = Clock.offset(Clock.system(ZoneId.of("Europe/Oslo")), Duration.ofMillis(skewMillis));
        return store.sibling().settings(settings -> settings.clock(clock)).open(Job.class).template;
    }

    /** Applies a write, loses its answer, and lets something else happen before the writer's next request. */
    private Throwable losingTheAnswer(Supplier<CompletableFuture<?>> write, Runnable meanwhile) {
        proxy.reset();
        proxy.failNextAfterApplying(MutateRowRequest.class::isInstance, Status.UNAVAILABLE);
        AtomicInteger requests = new AtomicInteger();
        Hold next = proxy.hold(request -> requests.incrementAndGet() > 1);
        CompletableFuture<?> pending = write.get();
        Waiting.eventually(() -> next.waiting() == 1);
        meanwhile.run();
        next.release();
        Throwable failure = catchThrowable(pending::join);
        assertThat(proxy.requests(MutateRowRequest.class)).hasSize(1);
        return failure == null ? null : failure.getCause();
    }

    private static boolean claim(BigtableTemplate host, String owner) {
        return host.update(
                "j",
                Update.of(Job.class)
                        .set(Job::state, "TAKEN")
                        .set(Job::owner, owner)
                        .when(Criteria.where(Job::state).is("NEW")));
    }

    @Test
    void aSaveWhoseAnswerIsLostDoesNotUndoAClaim() {
        BigtableTemplate other = host(100);

        Throwable failure = losingTheAnswer(
                () -> async.save(new Job("j", "NEW", null)),
                () -> assertThat(claim(other, "a")).isTrue());

        assertThat(failure).isNull();
        assertThat(claim(other, "b")).isFalse();
        assertThat(other.findById("j", Job.class)).contains(new Job("j", "TAKEN", "a"));
    }

    @Test
    void aHostWhoseClockIsBehindErasesTheEvidenceAndTheOutcomeIsUnknown() {
        BigtableTemplate slow = host(-5000);

        Throwable failure = losingTheAnswer(
                () -> async.save(new Job("j", "NEW", "me")), () -> slow.save(new Job("j", "TAKEN", "slow")));

        assertThat(failure).isInstanceOf(OutcomeUnknownException.class).hasMessageContaining("outcome is unknown");
        assertThat(slow.findById("j", Job.class)).contains(new Job("j", "TAKEN", "slow"));
    }

    @ParameterizedTest
    @ValueSource(ints = {-5000, 0, 5000})
    void aDeleteWhoseAnswerIsLostDoesNotUndoAnInsert(int skew) {
        store.template.save(new Job("j", "DONE", "me"));
        BigtableTemplate other = host(skew);

        Throwable failure =
                losingTheAnswer(() -> async.deleteById("j", Job.class), () -> other.insert(new Job("j", "NEW", null)));

        assertThat(failure).isInstanceOf(OutcomeUnknownException.class);
        assertThat(other.findById("j", Job.class)).contains(new Job("j", "NEW", null));
    }

    @Test
    void aDeleteWhoseAnswerIsLostSucceedsIfTheRowIsGone() {
        store.template.save(new Job("j", "DONE", "me"));

        assertThat(losingTheAnswer(() -> async.deleteById("j", Job.class), () -> {}))
                .isNull();
    }

    @Test
    void aWriteThatWasNotAppliedIsSentAgainIfTheRowIsNewOldOrKnown() {
        store.put(
                "jobs",
                "old",
                "j",
                "state",
                (System.currentTimeMillis() - 120_000) * 1000,
                ByteString.copyFromUtf8("\"NEW\""));
        store.template.save(new Job("written", "NEW", null));
        host(2000).save(new Job("read", "NEW", null));
        store.template.findById("read", Job.class);

        for (String id : List.of("new", "old", "written", "read")) {
            proxy.failNext(MutateRowRequest.class::isInstance, Status.UNAVAILABLE);
            store.template.save(new Job(id, "DONE", "me"));
            assertThat(store.template.findById(id, Job.class)).contains(new Job(id, "DONE", "me"));
            proxy.failNext(MutateRowRequest.class::isInstance, Status.UNAVAILABLE);
            store.template.deleteById(id, Job.class);
        }
        assertThat(store.keys("jobs")).isEmpty();
    }

    @Test
    void anAppendIsSentAgainAsItWasWithNoLook() {
        proxy.failNextAfterApplying(request -> true, Status.UNAVAILABLE);

        store.template.save(new Tick("t", 1));

        assertThat(proxy.requests()).hasSize(2).containsOnly(proxy.requests().get(0));
    }

    @Test
    void aCallerThatMayNotReadWritesAgainAfterAFault() {
        IntStream.range(0, 2)
                .forEach(read -> proxy.failNext(ReadRowsRequest.class::isInstance, Status.PERMISSION_DENIED));
        proxy.failNext(MutateRowRequest.class::isInstance, Status.UNAVAILABLE);
        assertThatThrownBy(() -> store.template.save(new Job("a", "NEW", null)))
                .isInstanceOf(OutcomeUnknownException.class);

        store.template.save(new Job("b", "NEW", null));

        assertThat(store.keys("jobs")).containsExactly("b");
    }

    @Test
    void withNoFaultASaveIsOneRequest() {
        store.template.save(new Job("j", "NEW", null));

        assertThat(proxy.requests()).singleElement().isInstanceOf(MutateRowRequest.class);
    }

    /** Even where another host has just written the rows, so that a look could not tell. */
    @Test
    void writesThatNeverLeftWaitOutALostConnection() throws InterruptedException {
        BigtableTemplate other = host(-2000);
        other.save(new Job("shared", "NEW", null));
        store.template.existsById("shared", Job.class);
        proxy.disconnect();
        // The client hears of the closed connection a moment later, and what it writes until then is in doubt.
        Thread.sleep(200);
        List<CompletableFuture<?>> writes = List.of(
                async.save(new Job("shared", "DONE", "me")),
                async.insert(new Job("inserted", "NEW", null)),
                async.saveAll(List.of(new Job("a", "NEW", null), new Job("b", "NEW", null)), Job.class));
        Thread.sleep(2000);
        proxy.reconnect();

        writes.forEach(CompletableFuture::join);
        assertThat(store.keys("jobs")).containsExactly("a", "b", "inserted", "shared");
        assertThat(other.findById("shared", Job.class)).contains(new Job("shared", "DONE", "me"));
    }

    @Test
    void anOutageOfSomeSecondsFailsNoSave() throws InterruptedException {
        BigtableTemplate other = host(-2000);
        List<Job> own = IntStream.range(0, 200)
                .mapToObj(i -> new Job("own" + i, "NEW", null))
                .toList();
        List<Job> shared = IntStream.range(0, 20)
                .mapToObj(i -> new Job("shared" + i, "NEW", null))
                .toList();
        store.template.saveAll(own, Job.class);
        other.saveAll(shared, Job.class);
        List<CompletableFuture<?>> saves = new ArrayList<>();

        proxy.outage(true);
        own.forEach(job -> saves.add(async.save(new Job(job.id(), "DONE", "me"))));
        for (Job job : shared) {
            Thread.sleep(150);
            saves.add(async.save(new Job(job.id(), "DONE", "me")));
        }
        proxy.outage(false);

        saves.forEach(CompletableFuture::join);
        assertThat(other.find(RowQuery.of(Job.class)))
                .hasSize(220)
                .extracting(Job::state)
                .containsOnly("DONE");
    }

    @Test
    void aRefusedEntryFailsOnlyItsOwnRowThoughItFailsItsWholeBatch() {
        proxy.refuseRow(ByteString.copyFromUtf8("j107"), Status.INVALID_ARGUMENT.withDescription("a bad row"));
        List<Job> jobs = IntStream.range(100, 150)
                .mapToObj(i -> new Job("j" + i, "NEW", null))
                .toList();

        assertThatThrownBy(() -> store.template.saveAll(jobs, Job.class))
                .isInstanceOfSatisfying(
                        BulkWriteException.class,
                        e -> assertThat(e.getFailures())
                                .singleElement()
                                .matches(failure -> failure.id().equals("j107") && !failure.mayHaveBeenApplied()));
        assertThat(store.keys("jobs")).hasSize(49);

        String lines = jobs.stream()
                .map(job -> "{\"id\":\"" + job.id() + "\",\"state\":\"DONE\"}\n")
                .collect(Collectors.joining());
        assertThatThrownBy(() -> new JsonLines(store.template)
                        .importFrom(
                                new ByteArrayInputStream(lines.getBytes(StandardCharsets.UTF_8)), "jobs", Job.class))
                .hasMessageContaining("line 8:");
    }

    @Table(value = "user_profiles", family = "p")
    record Profile(@Id String id, String name) {}

    @Test
    void aRefusalIsNotBlamedOnTheAppProfileForAWordInTheTablesName() {
        try (Store profiles = Store.builder().through(proxy).open(Profile.class)) {
            proxy.failNext(
                    request -> true,
                    Status.INVALID_ARGUMENT.withDescription("Too large (projects/p/instances/i/tables/user_profiles)"));

            assertThatThrownBy(() -> profiles.template.insert(new Profile("a", "")))
                    .hasMessageContaining("Too large")
                    .hasMessageNotContaining("routing");
        }
    }
}
