package io.github.bigtableorm.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.cloud.bigtable.data.v2.models.RowMutation;
import io.github.bigtableorm.codec.Encoding;
import io.github.bigtableorm.key.RowKey;
import io.github.bigtableorm.key.Salted;
import io.github.bigtableorm.mapping.DynamicColumns;
import io.github.bigtableorm.mapping.RawRow;
import io.github.bigtableorm.mapping.RowPatch;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.migration.Backfill;
import io.github.bigtableorm.query.Criteria;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.query.Update;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.testbed.Emulator;
import io.github.bigtableorm.testbed.SmallHeap;
import io.github.bigtableorm.testbed.Store;
import io.github.bigtableorm.testbed.StrictProxy;
import java.lang.management.ManagementFactory;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.data.annotation.Id;

/** Time, memory and traffic grow no faster than the job. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class GrowthTest {

    @Table(value = "items", family = "i", encoding = Encoding.TEXT)
    record Item(@Id String id, String text) {}

    @RowKey("{device}#{at}")
    @Salted(buckets = 256)
    record Key(String device, int at) {}

    @Table(value = "salted", family = "s")
    record Reading(@Id Key key, int value) {}

    @Table(value = "maps", family = "m")
    record Tagged(@Id String id, @DynamicColumns Map<Integer, String> tags) {}

    @Table(value = "logs", family = "l")
    record Log(@Id String id, List<Versioned<String>> lines, Versioned<String> state) {}

    @AutoClose
    private final StrictProxy proxy = StrictProxy.start(13).plain();

    @AutoClose
    private final Store store = Store.builder().through(proxy).open(Item.class, Reading.class, Tagged.class, Log.class);

    private final BigtableTemplate template = store.template;

    private static long allocatedBy(Runnable job) {
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        job.run();
        return threads.getCurrentThreadAllocatedBytes() - before;
    }

    private static void assertLinear(IntConsumer job, int size) {
        job.accept(size / 10);
        assertThat(allocatedBy(() -> job.accept(size))).isLessThan(15 * allocatedBy(() -> job.accept(size / 10)));
    }

    @Test
    void aPausedConsumerHoldsAboutTheReadAheadThoughASmallRowCameFirst() throws InterruptedException {
        Store direct = store.sibling().open(Item.class);
        direct.template.save(new Item("a", "x".repeat(100)));
        IntStream.range(10, 40).forEach(i -> direct.template.save(new Item("b" + i, "x".repeat(3 << 20))));

        try (Stream<Item> all = template.stream(RowQuery.of(Item.class))) {
            assertThat(all.iterator().next().id()).isEqualTo("a");
            for (long sent = -1; sent != proxy.rowsSent(); Thread.sleep(500)) {
                sent = proxy.rowsSent();
            }
            // Besides the read-ahead, there are the batch in hand and gRPC's own window.
            assertThat(proxy.rowsSent()).isLessThan(12);
        }
    }

    @Test
    void manyValuesOnManySaltBucketsArePlannedOnce() {
        List<String> devices = IntStream.range(0, 20_000).mapToObj(i -> "d" + i).toList();
        RowQuery<Reading, Reading> many = RowQuery.of(Reading.class)
                .where(Criteria.<Reading>where("key.device").in(devices));
        List<Reading> first = IntStream.range(0, 3000)
                .mapToObj(at -> new Reading(new Key("d0", at), at))
                .toList();
        template.saveAll(first, Reading.class);
        proxy.recording(false);

        assertThat(allocatedBy(() -> assertThat(template.find(many.limit(2))).isEqualTo(first.subList(0, 2))))
                .isLessThan(400L << 20);
        assertThatThrownBy(() -> template.count(many.parallel(2)))
                .hasMessageContainingAll("5,120,000 ranges", "1,000,000");
    }

    @Test
    void aLongChainOfOrIsLinearToBuildAndToRun() {
        template.saveAll(
                IntStream.range(0, 20_000).mapToObj(i -> new Item("i" + i, "")).toList(), Item.class);
        proxy.recording(false);

        assertLinear(
                size -> {
                    Criteria<Item> any = Criteria.where(Item::id).is("i0");
                    for (int i = 1; i < size; i++) {
                        any = any.or(Criteria.<Item>where("id").is("i" + i));
                    }
                    assertThat(template.count(RowQuery.of(Item.class).where(any)))
                            .isEqualTo(size);
                },
                20_000);
    }

    @Test
    void aLongChainOfPutsIsLinear() {
        assertLinear(
                size -> {
                    Update<Tagged> update = Update.of(Tagged.class);
                    for (int i = 0; i < size; i++) {
                        update = update.put("tags", i, "v");
                    }
                    // The row is absent, so the whole request is built and sent but costs the emulator nothing.
                    assertThat(template.update("t", update)).isFalse();
                },
                40_000);
    }

    @Test
    void aQueryThatIsTooLargeToPlanIsRefusedWithTheLimit() {
        Criteria<Item> deep = Criteria.where(Item::id).is("a");
        for (int i = 0; i < 10_000; i++) {
            deep = deep.or(Criteria.<Item>where("id").is("a"))
                    .and(Criteria.<Item>where("text").is("b"));
        }
        RowQuery<Item, Item> nested = RowQuery.of(Item.class).where(deep);
        RowQuery<Item, Item> wide =
                RowQuery.of(Item.class).where(Criteria.where(Item::id).in(Collections.nCopies(1_000_001, "a")));

        assertThatThrownBy(() -> template.find(nested))
                .isInstanceOf(InvalidDataAccessApiUsageException.class)
                .hasMessageContaining("100 deep");
        assertThatThrownBy(() -> template.deleteAll(wide))
                .isInstanceOf(InvalidDataAccessApiUsageException.class)
                .hasMessageContaining("1,000,000");
        assertThat(proxy.requests()).isEmpty();
    }

    private void plantVersions(String qualifier, int count) {
        RowMutation versions = RowMutation.create(store.table("logs"), "l");
        IntStream.rangeClosed(1, count)
                .forEach(i -> versions.setCell("l", qualifier, i * 1000L, "\"version " + i + "\""));
        Emulator.client().mutateRow(versions);
    }

    private long bytesFetchedBy(Runnable read) {
        proxy.reset();
        read.run();
        return proxy.bytesSent();
    }

    static class RenameText implements RowPatch<Log> {
        @Override
        public int fromVersion() {
            return 1;
        }

        @Override
        public void apply(RawRow row) {
            row.rename("l", "text", "l", "lines");
        }
    }

    @Test
    void aPatchedEntityFetchesOnlyTheVersionsThatItShows() {
        plantVersions("state", 2000);
        plantVersions("text", 3);
        try (Store next =
                store.sibling().through(proxy).patches(new RenameText()).open(Log.class)) {
            BigtableTemplate patched = next.template;
            Runnable reads = () -> {
                Log log = patched.findById("l", Log.class).orElseThrow();
                assertThat(log.lines()).hasSize(3);
                assertThat(patched.findAllById(List.of("l"), Log.class)).containsExactly(log);
                assertThat(patched.find(RowQuery.of(Log.class))).containsExactly(log);
                assertThat(patched.existsById("l", Log.class)).isTrue();
                assertThat(patched.count(RowQuery.of(Log.class))).isOne();
            };

            assertThat(bytesFetchedBy(reads)).isLessThan(3000);
            assertThat(new Backfill(patched).run(Log.class).patched()).isOne();
            assertThat(bytesFetchedBy(reads)).isLessThan(3000);
        }
    }

    @Test
    void aReadAsOfATimeFetchesOnlyWhatItReturns() {
        plantVersions("lines", 2000);

        assertThat(bytesFetchedBy(() -> assertThat(template.findByIdAsOf("l", Log.class, Instant.ofEpochMilli(1))
                                .orElseThrow()
                                .lines())
                        .containsExactly(Versioned.of("version 1"))))
                .isLessThan(200);
    }

    @Test
    void lazySourcesOfAMillionFitInASmallHeap() throws Exception {
        assertThat(SmallHeap.run(Million.class, 128, store.table("items").getTableId()))
                .contains("found 0, saved 1000000");
    }

    /** Runs in a JVM of its own. */
    static final class Million {

        private Million() {}

        public static void main(String[] args) {
            BigtableTemplate template = new BigtableTemplate(new BigtableEngine(
                    Emulator.newClient(SmallHeap.port(args)),
                    SmallHeap.mapping(args, Item.class),
                    EngineSettings.builder().build()));
            Iterable<String> ids =
                    () -> IntStream.range(0, 1_000_000).mapToObj(i -> "id" + i).iterator();
            template.deleteAllById(ids, Item.class);
            int found = template.findAllById(ids, Item.class).size();
            // Few rows, many times over, as the emulator keeps all that it is given in memory.
            long saved = template.saveStream(
                    IntStream.range(0, 1_000_000).mapToObj(i -> new Item("id" + i % 50_000, null)),
                    Item.class,
                    progress -> {});
            System.out.println("found " + found + ", saved " + saved);
            Runtime.getRuntime().halt(0);
        }
    }
}
