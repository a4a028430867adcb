package io.github.bigtableorm.engine;

import static io.github.bigtableorm.testbed.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.tuple;

import com.google.bigtable.v2.MutateRowRequest;
import com.google.bigtable.v2.MutateRowsRequest;
import com.google.bigtable.v2.ReadRowsRequest;
import com.google.common.collect.Lists;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.key.KeyRange;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.template.AsyncBigtableTemplate;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.template.ReactiveBigtableTemplate;
import io.github.bigtableorm.testbed.Face;
import io.github.bigtableorm.testbed.Hold;
import io.github.bigtableorm.testbed.Shop.Note;
import io.github.bigtableorm.testbed.Shop.Sample;
import io.github.bigtableorm.testbed.Shop.SampleKey;
import io.github.bigtableorm.testbed.Store;
import io.github.bigtableorm.testbed.StrictProxy;
import io.grpc.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.data.annotation.Id;

/** Calls that are too large for one request. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BulkTest {

    @Table(value = "wide", family = "w")
    record Wide(@Id String id, int a, int b, int c, int d, int e, int f) {}

    @AutoClose
    private static final StrictProxy PROXY = StrictProxy.start(5);

    @AutoClose
    private final Store store = Store.builder()
            .through(PROXY)
            .settings(settings -> settings.timeout(Duration.ofMinutes(1)))
            .open(Wide.class, Note.class, Sample.class);

    private final BigtableTemplate template = store.template;

    @AfterEach
    void noLimitWasBroken() {
        PROXY.clearFaults();
        assertThat(PROXY.violations()).isEmpty();
        PROXY.reset();
    }

    private static List<Note> notes(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> new Note("note-" + (1_000_000 + i), "t" + i))
                .toList();
    }

    @Test
    void fiftyThousandIdsGiveEachFoundEntityOnce() {
        List<Note> all = notes(45_000);
        List<Note> stored =
                IntStream.range(0, 1500).mapToObj(i -> all.get(30 * i)).toList();
        template.saveAll(stored, Note.class);
        List<String> ids = Stream.concat(all.stream(), all.stream().limit(5000))
                .map(Note::id)
                .toList();
        assertThat(template.findAllById(ids, Note.class)).isEqualTo(stored);
    }

    @Test
    void theLongestIdsAreSplitByTheirBytes() {
        List<Note> notes = IntStream.range(1000, 1300)
                .mapToObj(i -> new Note(i + "k".repeat(4092), ""))
                .toList();
        template.saveAll(notes, Note.class);
        assertThat(template.findAllById(Lists.transform(notes, Note::id), Note.class))
                .isEqualTo(notes);
    }

    @Test
    void twentyThousandEntitiesAreSavedAndTheLastOfTwoWins() {
        List<Wide> rows = new ArrayList<>();
        IntStream.range(0, 20_000).forEach(i -> rows.add(new Wide("w" + i, i, 2, 3, 4, 5, 6)));
        Wide last = new Wide("w7", -1, -2, -3, -4, -5, -6);
        rows.add(last);
        assertThat(template.saveAll(rows, Wide.class)).hasSize(20_001);
        assertThat(store.keys("wide")).hasSize(20_000);
        assertThat(template.findAllById(List.of("w7", "w19999"), Wide.class)).containsExactly(last, rows.get(19_999));
    }

    @ParameterizedTest
    @EnumSource
    void aRejectedEntityIsTheOnlyOneNamed(Face face) {
        List<Note> three = notes(3);
        PROXY.rejectRow(ByteString.copyFromUtf8(three.get(1).id()), Status.INVALID_ARGUMENT);
        assertThatExceptionOfType(BulkWriteException.class)
                .isThrownBy(() -> face.notes(store).saveAll(three))
                .withMessageContaining(three.get(1).id())
                .withMessageNotContainingAny(three.get(0).id(), three.get(2).id())
                .satisfies(e -> assertThat(e.getFailures())
                        .extracting(BulkWriteException.Failure::id, BulkWriteException.Failure::mayHaveBeenApplied)
                        .containsExactly(tuple(three.get(1).id(), false)));
        assertThat(store.keys("notes"))
                .containsExactly(three.get(0).id(), three.get(2).id());
    }

    @Test
    void aWriteThatWasAppliedAndCouldNotBeLookedAtIsNotCalledUnapplied() {
        PROXY.failNextAfterApplying(request -> true, Status.UNAVAILABLE);
        IntStream.range(0, 3)
                .forEach(look -> PROXY.failNext(ReadRowsRequest.class::isInstance, Status.UNAUTHENTICATED));
        assertThatExceptionOfType(BulkWriteException.class)
                .isThrownBy(() -> template.saveAll(notes(3), Note.class))
                .satisfies(e -> assertThat(e.getFailures())
                        .hasSize(3)
                        .allMatch(BulkWriteException.Failure::mayHaveBeenApplied));
        assertThat(store.keys("notes")).hasSize(3);

        PROXY.failNext(request -> true, Status.UNAUTHENTICATED);
        assertThatExceptionOfType(BulkWriteException.class)
                .isThrownBy(() -> template.saveAll(notes(3), Note.class))
                .satisfies(e -> assertThat(e.getFailures())
                        .hasSize(3)
                        .noneMatch(BulkWriteException.Failure::mayHaveBeenApplied));
    }

    @Test
    void aBulkWriteStopsSendingToAServerThatFailsEverything() {
        IntStream.range(0, 2000).forEach(request -> PROXY.failNext(any -> true, Status.INTERNAL));
        assertThatExceptionOfType(BulkWriteException.class)
                .isThrownBy(() -> template.saveAll(notes(20_000), Note.class))
                .satisfies(e -> assertThat(e.getFailures())
                        .hasSize(20_000)
                        .filteredOn(BulkWriteException.Failure::mayHaveBeenApplied)
                        .hasSize(32 * 500));
        assertThat(PROXY.requests(MutateRowsRequest.class)).hasSize(32);
        assertThat(PROXY.requests(ReadRowsRequest.class)).hasSizeBetween(64, 64 + 32 * 16);
        assertThat(PROXY.requests(MutateRowRequest.class)).isEmpty();
    }

    @Test
    void fewBatchesAreInFlightAndCancellingSendsNoMore() {
        Hold hold = PROXY.hold(MutateRowsRequest.class::isInstance);
        CompletableFuture<?> save = new AsyncBigtableTemplate(store.engine).saveAll(notes(20_000), Note.class);
        eventually(() -> hold.waiting() == 32);
        save.cancel(true);
        eventually(() -> hold.waiting() == 0);
        hold.release();
        assertThat(template.count(RowQuery.of(Note.class))).isZero();
        assertThat(PROXY.requests(MutateRowsRequest.class)).hasSize(32);
    }

    @Test
    void aParallelScanGivesEachRowOnce() {
        // The emulator offers about one key in a hundred as a split point.
        List<Note> notes = template.saveAll(notes(1500), Note.class);
        assertThat(sortedBy(Note::id, template.find(RowQuery.of(Note.class).parallel(4))))
                .isEqualTo(notes);
        assertThat(PROXY.requests(ReadRowsRequest.class)).hasSizeGreaterThan(1);
        assertThat(template.find(RowQuery.of(Note.class).parallel(4).limit(700)))
                .hasSize(700)
                .doesNotHaveDuplicates();
        eventually(() -> PROXY.openCalls() == 0);
    }

    @Test
    void aParallelScanOfSaltedKeysGivesEachRowOfItsRangeOnce() {
        List<Sample> samples = template.saveAll(
                IntStream.range(0, 1500)
                        .mapToObj(i -> new Sample(new SampleKey(i < 1000 ? "a" : "b", i), i))
                        .toList(),
                Sample.class);
        RowQuery<Sample, Sample> query = RowQuery.of(Sample.class).parallel(3);
        PROXY.cutNextStreamMidRow(5);
        assertThat(sortedBy(
                        Sample::value,
                        new AsyncBigtableTemplate(store.engine).find(query).join()))
                .isEqualTo(samples);
        assertThat(sortedBy(
                        Sample::value,
                        new ReactiveBigtableTemplate(store.engine)
                                .find(query.within(KeyRange.prefix("a").from(100)))
                                .collectList()
                                .block()))
                .isEqualTo(samples.subList(100, 1000));
    }

    private static <T, C extends Comparable<C>> List<T> sortedBy(Function<T, C> key, List<T> rows) {
        return rows.stream().sorted(Comparator.comparing(key)).toList();
    }
}
