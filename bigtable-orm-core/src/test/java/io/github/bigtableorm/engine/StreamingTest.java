package io.github.bigtableorm.engine;

import static io.github.bigtableorm.testbed.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.Iterators;
import com.google.common.util.concurrent.Uninterruptibles;
import io.github.bigtableorm.mapping.BigtableMappingContext;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.template.AsyncBigtableTemplate;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.template.ReactiveBigtableTemplate;
import io.github.bigtableorm.testbed.Face;
import io.github.bigtableorm.testbed.RowFeed;
import io.github.bigtableorm.testbed.Shop.Note;
import io.github.bigtableorm.testbed.StrictProxy;
import io.grpc.Status;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.reactivestreams.Subscription;
import org.springframework.dao.PermissionDeniedDataAccessException;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.dao.TransientDataAccessResourceException;
import reactor.core.publisher.BaseSubscriber;
import reactor.test.StepVerifier;

/** Demand, cancellation and silence, as the server sees them. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StreamingTest {

    private static final RowQuery<Note, Note> ALL = RowQuery.of(Note.class);

    private volatile Consumer<RowFeed.Answer> script;

    @AutoClose
    private final RowFeed feed = new RowFeed(answer -> script.accept(answer));

    private BigtableEngine engine(Duration scanTimeout) {
        return new BigtableEngine(
                feed.client(),
                new BigtableMappingContext(),
                EngineSettings.builder().scanTimeout(scanTimeout).build());
    }

    /** Takes one row, asks for no more, and gives the way to cancel. */
    private Runnable takeOne(Face face, BigtableEngine engine) {
        CompletableFuture<Note> first = new CompletableFuture<>();
        Runnable cancel = switch (face) {
            case BLOCKING -> {
                Stream<Note> stream = new BigtableTemplate(engine).stream(ALL);
                Iterator<Note> rows = stream.iterator();
                first.complete(rows.next());
                yield stream::close;
            }
            case ASYNC -> {
                CompletableFuture<Void> left = new CompletableFuture<>();
                CompletableFuture<Long> scan = new AsyncBigtableTemplate(engine).forEach(ALL, note -> {
                    first.complete(note);
                    left.join();
                });
                yield () -> {
                    scan.cancel(true);
                    left.complete(null);
                };
            }
            case REACTIVE ->
                new ReactiveBigtableTemplate(engine).find(ALL).subscribeWith(new BaseSubscriber<Note>() {
                    @Override
                    protected void hookOnSubscribe(Subscription subscription) {
                        request(1);
                    }

                    @Override
                    protected void hookOnNext(Note note) {
                        first.complete(note);
                    }
                })::cancel;
        };
        assertThat(first.join().id()).isEqualTo("n100000000");
        return cancel;
    }

    @ParameterizedTest
    @EnumSource
    void aConsumerThatStopsAskingStopsTheServerAndLeavingCancelsIt(Face face) {
        script = answer -> answer.rows(1_000_000, "x".repeat(1000));
        Runnable cancel = takeOne(face, engine(Duration.ofMinutes(1)));
        AtomicLong sent = new AtomicLong();
        await().pollInterval(Duration.ofMillis(150))
                .atMost(Duration.ofSeconds(30))
                .until(() -> sent.getAndSet(feed.rowsSent()) == sent.get());
        // Up to three batches, the engine's buffer and the transport's window.
        assertThat(feed.rowsSent()).isLessThan(32_000);
        cancel.run();
        eventually(() -> feed.cancelledCalls() == 1 && feed.openCalls() == 0);
    }

    @Test
    void takingOneRowAndClosingAThousandTimesCancelsEveryCall() {
        script = answer -> {
            // The rest of the 10,000 is withheld, so that no call can end by itself before it is cancelled.
            answer.rows(300, "x");
            answer.stall();
        };
        BigtableEngine engine = engine(Duration.ofMinutes(1));
        for (int i = 0; i < 1000; i++) {
            takeOne(List.of(Face.values()).get(i % 3), engine).run();
        }
        eventually(() -> feed.cancelledCalls() == 1000 && feed.openCalls() == 0);
    }

    @Test
    void aStreamThatIsDroppedUnclosedIsCancelledWhenCollected() {
        script = answer -> {
            answer.rows(1, "x");
            answer.stall();
        };
        assertThat(new BigtableTemplate(engine(Duration.ofMinutes(1)))
                        .stream(ALL).findFirst())
                .isPresent();
        await().pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofSeconds(30))
                .until(() -> {
                    System.gc();
                    return feed.cancelledCalls() == 1;
                });
    }

    @Test
    void aServerThatIsSkippingRowsIsNotSilentAndKeepsNoOtherScanAlive() {
        AtomicBoolean skipping = new AtomicBoolean(true);
        script = answer -> {
            if (answer.request().getReversed()) {
                answer.stall();
            }
            while (skipping.get()) {
                answer.skippedRow();
                answer.pause(Duration.ofMillis(5));
            }
            answer.rows(1, "found");
        };
        AsyncBigtableTemplate template = new AsyncBigtableTemplate(engine(Duration.ofSeconds(1)));
        CompletableFuture<List<Note>> busy = template.find(ALL);
        eventually(() -> feed.openCalls() == 1);
        assertThatThrownBy(template.find(ALL.reverse()).orTimeout(30, TimeUnit.SECONDS)::join)
                .hasCauseInstanceOf(QueryTimeoutException.class);
        skipping.set(false);
        assertThat(busy.join()).extracting(Note::text).containsExactly("found");
    }

    @Test
    void aStreamThatAlwaysBreaksInsideOneRowIsGivenUp() {
        script = answer -> {
            answer.unfinishedRow();
            throw StrictProxy.withRetryInfo(Status.UNAVAILABLE).asRuntimeException();
        };
        assertThatThrownBy(() -> new BigtableTemplate(engine(Duration.ofSeconds(5))).find(ALL))
                .isInstanceOf(TransientDataAccessResourceException.class);
    }

    @Test
    void aSlowConsumerIsNeverTakenForASilentServer() {
        script = answer -> answer.rows(20_000, "x".repeat(1000));
        // The first call of a client also connects, which may take longer than this test's short timeout.
        takeOne(Face.BLOCKING, engine(Duration.ofMinutes(1))).run();
        try (Stream<Note> stream = new BigtableTemplate(engine(Duration.ofSeconds(1))).stream(ALL)) {
            Iterator<Note> rows = stream.iterator();
            rows.next();
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(1200));
            assertThat(Iterators.size(rows)).isEqualTo(19_999);
        }
    }

    @Test
    void rowsBeforeAFailureReachASlowSubscriberFirst() {
        script = answer -> {
            answer.rows(3, "x");
            throw Status.PERMISSION_DENIED.asRuntimeException();
        };
        StepVerifier.create(new ReactiveBigtableTemplate(engine(Duration.ofMinutes(1))).find(ALL), 1)
                .expectNextCount(1)
                .thenAwait(Duration.ofMillis(100))
                .thenRequest(2)
                .expectNextCount(2)
                .verifyError(PermissionDeniedDataAccessException.class);
    }
}
