package io.github.bigtableorm.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.bigtable.v2.MutateRowRequest;
import com.google.bigtable.v2.MutateRowsRequest;
import com.google.bigtable.v2.ReadRowsRequest;
import com.google.bigtable.v2.SampleRowKeysRequest;
import com.google.common.collect.Lists;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.mapping.RawRow;
import io.github.bigtableorm.mapping.RowPatch;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.migration.Backfill;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.template.AsyncBigtableTemplate;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.testbed.Hold;
import io.github.bigtableorm.testbed.Store;
import io.github.bigtableorm.testbed.StrictProxy;
import io.github.bigtableorm.testbed.Waiting;
import io.grpc.Status;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.data.annotation.Id;

/** Rows share a request only with their neighbours, and nothing depends on learning who those are. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LocalityTest {

    @Table(value = "items", family = "i")
    record Item(@Id String id, String text) {}

    @AutoClose
    private final StrictProxy proxy = StrictProxy.start(6).splitAt("b", "c", "d");

    private final CompletableFuture<Void> senderGate = new CompletableFuture<>();
    private volatile boolean gated;

    @AutoClose
    private final Store store = Store.builder()
            .through(proxy)
            .settings(settings -> settings.meters(layout -> new EntityMeters() {
                @Override
                public void batch(Direction direction, int size) {
                    if (gated) {
                        senderGate.join();
                    }
                }
            }))
            .open(Item.class);

    private final BigtableTemplate template = store.template;
    private final AsyncBigtableTemplate async = new AsyncBigtableTemplate(store.engine);
    private final BigtableTemplate direct = store.sibling().open(Item.class).template;

    /** So many on each of the four tablets, in no order. */
    private static List<Item> scattered(int each) {
        List<Item> items = new ArrayList<>();
        "abcd"
                .chars()
                .forEach(tablet -> IntStream.range(0, each)
                        .forEach(i -> items.add(new Item((char) tablet + "" + (1000 + i), "text"))));
        Collections.shuffle(items, new Random(1));
        return items;
    }

    private List<List<String>> keysOfEachRequest() {
        List<List<ByteString>> keys = new ArrayList<>();
        proxy.requests(MutateRowsRequest.class)
                .forEach(request ->
                        keys.add(Lists.transform(request.getEntriesList(), MutateRowsRequest.Entry::getRowKey)));
        proxy.requests(MutateRowRequest.class).forEach(request -> keys.add(List.of(request.getRowKey())));
        proxy.requests(ReadRowsRequest.class)
                .forEach(request -> keys.add(request.getRows().getRowKeysList()));
        return keys.stream()
                .map(some -> Lists.transform(some, ByteString::toStringUtf8))
                .toList();
    }

    private static long tabletsOf(List<String> keys) {
        return keys.stream().map(key -> key.charAt(0)).distinct().count();
    }

    /** Starts all calls before any is answered, and with the sender held up until then. */
    private <R> List<R> burst(List<Item> items, Function<Item, CompletableFuture<R>> call) {
        gated = true;
        List<CompletableFuture<R>> calls;
        try (Hold hold = proxy.hold(request -> true)) {
            calls = items.stream().map(call).toList();
            senderGate.complete(null);
        }
        return calls.stream().map(CompletableFuture::join).toList();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void mergedCallsNeverWaitForAnotherTablet(boolean writes) {
        store.knowingTablets(Item.class);

        burst(
                scattered(200),
                item -> writes ? async.save(item).thenApply(saved -> true) : async.existsById(item.id(), Item.class));

        assertThat(keysOfEachRequest()).allMatch(keys -> tabletsOf(keys) == 1).anyMatch(keys -> keys.size() > 1);
    }

    @Test
    void withSplitPointsForbiddenEachCallGoesAloneAndBulkCallsAreStillSorted() {
        proxy.failNext(SampleRowKeysRequest.class::isInstance, Status.PERMISSION_DENIED);

        burst(scattered(10), async::save);
        assertThat(keysOfEachRequest()).hasSize(40).allMatch(keys -> keys.size() == 1);
        assertThat(proxy.requests(SampleRowKeysRequest.class)).hasSize(1);

        proxy.reset();
        template.saveAll(scattered(100), Item.class);
        assertThat(keysOfEachRequest())
                .allSatisfy(keys -> assertThat(keys).isSorted())
                .allMatch(keys -> tabletsOf(keys) <= 2);
    }

    @Test
    void noCallWaitsForSplitPointsAndClosingEndsTheRequestForThem() {
        proxy.silence(SampleRowKeysRequest.class::isInstance);
        List<Item> items = scattered(50);

        template.saveAll(items, Item.class);
        assertThat(template.findAllById(Lists.transform(items, Item::id), Item.class))
                .isEqualTo(items);
        assertThat(template.count(RowQuery.of(Item.class).parallel(4))).isEqualTo(200);

        assertThat(proxy.requests(SampleRowKeysRequest.class)).hasSize(1);
        store.close();
        Waiting.eventually(() -> proxy.openCalls() == 0);
    }

    @Test
    void bulkCallsGoTabletByTabletWithinTheAdvisedSizes() {
        store.knowingTablets(Item.class);
        List<Item> items = scattered(1024);
        List<String> ids = Lists.transform(items, Item::id);

        template.saveAll(items, Item.class);
        assertThat(template.findAllById(ids, Item.class)).isEqualTo(items);
        template.deleteAllById(ids, Item.class);

        assertThat(keysOfEachRequest())
                .allSatisfy(keys -> assertThat(keys).isSorted())
                .allMatch(keys -> tabletsOf(keys) <= 2);
        assertThat(proxy.requests(ReadRowsRequest.class))
                .allMatch(read -> read.getRows().getRowKeysCount() <= 100);
        assertThat(store.keys("items")).isEmpty();

        proxy.reset();
        template.saveAll(scattered(2), Item.class);
        assertThat(keysOfEachRequest()).hasSize(4).allMatch(keys -> tabletsOf(keys) == 1);
    }

    @Test
    void aLargeWriteGoesAlone() {
        store.knowingTablets(Item.class);
        List<Item> items = IntStream.range(0, 40)
                .mapToObj(i -> new Item("a" + i, i % 10 == 5 ? "x".repeat(100_000) : "small"))
                .toList();

        burst(items, async::save);

        assertThat(proxy.requests(MutateRowsRequest.class))
                .isNotEmpty()
                .allMatch(request -> request.getSerializedSize() < 100_000);
    }

    @Test
    void aMergedReadThatMeetsALargeRowIsGivenUpAndLaterReadsGoAlone() {
        store.knowingTablets(Item.class);
        List<Item> items = IntStream.range(10, 50)
                .mapToObj(i -> new Item("a" + i, i % 10 == 5 ? "x".repeat(1 << 20) : "small"))
                .toList();
        direct.saveAll(items, Item.class);

        assertThat(burst(items, item -> async.findById(item.id(), Item.class).thenApply(Optional::orElseThrow)))
                .isEqualTo(items);
        assertThat(keysOfEachRequest()).anyMatch(keys -> keys.size() > 1).contains(List.of("a49"));

        proxy.reset();
        burst(items, item -> async.findById(item.id(), Item.class));
        assertThat(keysOfEachRequest()).hasSize(40);
    }

    @Test
    void aParallelScanStartsWithoutSplitPointsAndSplitsWhatIsLeftWhenTheyCome() {
        List<Item> items = direct.saveAll(scattered(400), Item.class);
        Hold samples = proxy.hold(SampleRowKeysRequest.class::isInstance);
        List<Item> found = new ArrayList<>();

        try (Stream<Item> scan = template.stream(RowQuery.of(Item.class).parallel(4))) {
            Iterator<Item> each = scan.iterator();
            found.add(each.next());
            samples.release();
            store.knowingTablets(Item.class);
            each.forEachRemaining(found::add);
        }

        assertThat(found).hasSize(items.size()).containsAll(new HashSet<>(items));
    }

    @Test
    void aSilentParallelScanIsSplitOnceThePointsCome() {
        direct.saveAll(scattered(10), Item.class);
        Hold samples = proxy.hold(SampleRowKeysRequest.class::isInstance);
        AtomicInteger reads = new AtomicInteger();
        Hold first = proxy.hold(request -> request instanceof ReadRowsRequest && reads.incrementAndGet() == 1);

        CompletableFuture<Long> count = async.count(RowQuery.of(Item.class).parallel(4));
        Waiting.eventually(() -> first.waiting() == 1);
        samples.release();

        assertThat(count.join()).isEqualTo(40);
        assertThat(proxy.requests(ReadRowsRequest.class)).hasSize(5);
    }

    static class Shout implements RowPatch<Item> {
        @Override
        public int fromVersion() {
            return 1;
        }

        @Override
        public void apply(RawRow row) {
            row.setJson("i", "text", "TEXT");
        }
    }

    @Test
    void aBackfillGoesOnWhereSplitPointsAreForbidden() {
        direct.saveAll(scattered(5), Item.class);
        proxy.failNext(SampleRowKeysRequest.class::isInstance, Status.PERMISSION_DENIED);

        try (Store next = store.sibling().through(proxy).patches(new Shout()).open(Item.class)) {
            assertThat(new Backfill(next.template).run(Item.class).patched()).isEqualTo(20);
        }
    }
}
