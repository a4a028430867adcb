package io.github.bigtableorm.engine;

import static java.lang.System.Logger.Level.DEBUG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.template.AsyncBigtableTemplate;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.template.ReactiveBigtableTemplate;
import io.github.bigtableorm.testbed.Face;
import io.github.bigtableorm.testbed.Store;
import io.github.bigtableorm.testbed.StrictProxy;
import io.grpc.Status;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.data.annotation.Id;
import org.springframework.util.Assert;
import reactor.core.publisher.Flux;

/** Saving and deleting a stream, on each face. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WriteStreamsTest {

    @Table(value = "items", family = "i")
    record Item(@Id String id, String text) {}

    @AutoClose
    private final StrictProxy proxy = StrictProxy.start(12);

    @AutoClose
    private final Store store = Store.builder().through(proxy).open(Item.class);

    private final List<BulkProgress> progress = new CopyOnWriteArrayList<>();

    private static Stream<Item> items(int count) {
        return IntStream.range(0, count).mapToObj(i -> new Item("i" + i, "text"));
    }

    private long save(Face face, Stream<Item> items) {
        return switch (face) {
            case BLOCKING -> store.template.saveStream(items, Item.class, progress::add);
            case ASYNC -> join(new AsyncBigtableTemplate(store.engine).saveStream(items, Item.class, progress::add));
            case REACTIVE ->
                new ReactiveBigtableTemplate(store.engine)
                        .saveStream(Flux.fromStream(items), Item.class, progress::add)
                        .block();
        };
    }

    private long delete(Face face, Stream<String> ids) {
        return switch (face) {
            case BLOCKING -> store.template.deleteStream(ids, Item.class, progress::add);
            case ASYNC -> join(new AsyncBigtableTemplate(store.engine).deleteStream(ids, Item.class, progress::add));
            case REACTIVE ->
                new ReactiveBigtableTemplate(store.engine)
                        .deleteStream(Flux.fromStream(ids), Item.class, progress::add)
                        .block();
        };
    }

    private static long join(CompletableFuture<Long> future) {
        try {
            return future.join();
        } catch (CompletionException e) {
            throw (RuntimeException) e.getCause();
        }
    }

    @Test
    void theManualsExample() {
        BigtableTemplate template = store.template;
        System.Logger log = System.getLogger("example");
        Stream<Item> items = items(3);

        long saved =
                template.saveStream(items, Item.class, progress -> log.log(DEBUG, "{0} saved", progress.written()));

        assertThat(saved).isEqualTo(store.keys("items").size()).isEqualTo(3);
    }

    @ParameterizedTest
    @EnumSource
    void theLastWriteToARowWinsAndProgressIsReported(Face face) {
        assertThat(save(face, Stream.concat(items(1200), Stream.of(new Item("i7", "last")))))
                .isEqualTo(1201);

        assertThat(progress)
                .hasSizeGreaterThan(1)
                .extracting(BulkProgress::written)
                .isSorted()
                .endsWith(1201L);
        assertThat(store.cells("items", "i7")).containsEntry("i:text", "\"last\"");
        assertThat(delete(face, items(1199).map(Item::id))).isEqualTo(1199);
        assertThat(store.keys("items")).containsExactly("i1199");
    }

    @ParameterizedTest
    @EnumSource
    void failuresDoNotStopTheRestAndAreReportedAtTheEnd(Face face) {
        proxy.refuseRow(ByteString.copyFromUtf8("i3"), Status.INVALID_ARGUMENT);

        assertThatThrownBy(() -> save(face, Stream.concat(Stream.of(new Item("", "no key")), items(10))))
                .isInstanceOfSatisfying(BulkWriteException.class, e -> {
                    assertThat(e.getFailures())
                            .extracting(BulkWriteException.Failure::id)
                            .containsExactly("", "i3");
                    assertThat(List.of(e.getWrittenCount(), e.getFailedCount())).containsExactly(9L, 2L);
                });
        assertThat(store.keys("items")).hasSize(9);
    }

    @ParameterizedTest
    @EnumSource
    void whatCameBeforeTheSourceFailedIsWritten(Face face) {
        assertThatThrownBy(() -> save(face, items(10).map(item -> {
                    Assert.state(!item.id().equals("i5"), "the source broke");
                    return item;
                })))
                .hasMessage("the source broke");

        assertThat(store.keys("items")).hasSize(5);
    }

    @ParameterizedTest
    @EnumSource
    void anEndlessStreamStopsWhenEveryWriteIsDeniedAndListsOnlySoMany(Face face) {
        proxy.recording(false);
        IntStream.range(0, 1000).forEach(request -> proxy.failNext(any -> true, Status.UNAUTHENTICATED));

        assertThatThrownBy(() -> save(face, Stream.iterate(0, i -> i + 1).map(i -> new Item("i" + i, ""))))
                .hasMessageContaining("The rest of the stream was not written")
                .isInstanceOfSatisfying(
                        BulkWriteException.class,
                        e -> assertThat(e.getFailures()).hasSizeBetween(64, 1000));
    }
}
