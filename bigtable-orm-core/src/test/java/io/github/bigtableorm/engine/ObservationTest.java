package io.github.bigtableorm.engine;

import static io.github.bigtableorm.testbed.Shop.item;
import static io.github.bigtableorm.testbed.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Throwables;
import io.github.bigtableorm.key.KeyRange;
import io.github.bigtableorm.mapping.RawRow;
import io.github.bigtableorm.mapping.RowPatch;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.testbed.Face;
import io.github.bigtableorm.testbed.Hold;
import io.github.bigtableorm.testbed.Shop;
import io.github.bigtableorm.testbed.Shop.Account;
import io.github.bigtableorm.testbed.Shop.AsyncNotes;
import io.github.bigtableorm.testbed.Shop.Item;
import io.github.bigtableorm.testbed.Shop.ItemKey;
import io.github.bigtableorm.testbed.Shop.Items;
import io.github.bigtableorm.testbed.Shop.Note;
import io.github.bigtableorm.testbed.Shop.Notes;
import io.github.bigtableorm.testbed.Shop.ReactiveNotes;
import io.github.bigtableorm.testbed.Store;
import io.github.bigtableorm.testbed.StrictProxy;
import io.grpc.Status;
import io.micrometer.common.KeyValue;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.dao.QueryTimeoutException;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ObservationTest {

    @AutoClose
    private static final StrictProxy PROXY = StrictProxy.start(6);

    private final List<Observation.Context> stopped = new CopyOnWriteArrayList<>();
    private final ObservationRegistry registry = ObservationRegistry.create();
    private final MeterRegistry meters = new SimpleMeterRegistry();

    @AutoClose
    private final Store store = observed(Store.builder()).open(Note.class, Account.class, Item.class);

    private Store.Builder observed(Store.Builder builder) {
        return builder.through(PROXY)
                .settings(settings ->
                        settings.observations(registry).meters(layout -> new MicrometerEntityMeters(meters, layout)));
    }

    @BeforeEach
    void listen() {
        onStop(stopped::add);
    }

    @AfterEach
    void clearFaults() {
        PROXY.clearFaults();
    }

    private void onStop(Consumer<Observation.Context> action) {
        registry.observationConfig().observationHandler(new ObservationHandler<>() {
            @Override
            public boolean supportsContext(Observation.Context context) {
                return context.getName().equals("bigtable.operation");
            }

            @Override
            public void onStop(Observation.Context context) {
                action.accept(context);
            }
        });
    }

    private static String tag(Observation.Context context, String key) {
        return context.getLowCardinalityKeyValue(key).getValue();
    }

    private List<String> outcomes() {
        return stopped.stream()
                .map(context -> tag(context, "operation") + " " + tag(context, "outcome"))
                .toList();
    }

    @ParameterizedTest
    @EnumSource
    void eachOperationIsObservedOnce(Face face) {
        Items items = face.items(store);
        items.saveAll(Shop.shelf("a", 300));
        items.save(item("b", 0));
        items.findById(new ItemKey("b", 0));
        items.findAll();
        assertThat(items.findBySizeGreaterThan(0)).hasSize(299);
        items.countByKeyShelf("a");
        items.removeByKeyShelf("b");
        assertThat(outcomes())
                .containsExactly(
                        "saveAll success",
                        "save success",
                        "findById success",
                        "find success",
                        "findBySizeGreaterThan success",
                        "countByKeyShelf success",
                        "removeByKeyShelf success");
        assertThat(stopped)
                .allSatisfy(context -> assertThat(context.getAllKeyValues())
                        .hasSize(4)
                        .contains(
                                KeyValue.of("table", store.table("items").getTableId()),
                                KeyValue.of("entity", "Item")));
    }

    @ParameterizedTest
    @EnumSource
    void failuresAreToldApartAndGiveAwayNoKeyOrValue(Face face) {
        Notes notes = face.notes(store);
        store.put("notes", "secret", "n", "text", "{secret");
        assertThatThrownBy(() -> notes.findById("secret")).hasMessageContaining("secret");
        assertThatThrownBy(() -> notes.insert(new Note("secret", "secret"))).hasMessageContaining("secret");
        PROXY.failNext(request -> true, Status.UNAVAILABLE.withDescription("secret"));
        assertThatThrownBy(() -> notes.insert(new Note("secret", "secret"))).hasMessageContaining("secret");
        assertThat(outcomes()).containsExactly("findById error", "insert conflict", "insert unknown");
        assertThat(stopped)
                .allSatisfy(context -> assertThat(context + Throwables.getStackTraceAsString(context.getError()))
                        .doesNotContain("secret"));
        assertThat(meters.getMeters())
                .isNotEmpty()
                .allSatisfy(meter -> assertThat(meter.getId().toString()).doesNotContain("secret"));
    }

    @Test
    void givingUpAndTimingOutAreOutcomesToo() {
        PROXY.silence(request -> true);
        store.repository(AsyncNotes.class).findById("a").cancel(true);
        store.repository(ReactiveNotes.class).findAll().subscribe().dispose();
        store.template.stream(RowQuery.of(Note.class)).close();
        try (Store quick = observed(store.sibling())
                .settings(settings -> settings.timeout(Duration.ofMillis(20)))
                .open(Note.class)) {
            assertThatThrownBy(() -> quick.template.findById("a", Note.class))
                    .isInstanceOf(QueryTimeoutException.class);
        }
        assertThat(outcomes())
                .containsExactly("findById cancelled", "find cancelled", "find cancelled", "findById timeout");
    }

    @Test
    void eachMergedCallAndItsContinuationKeepTheirOwnParent() {
        store.knowingTablets(Note.class);
        stopped.clear();
        AsyncNotes notes = store.repository(AsyncNotes.class);
        Map<Observation, CompletableFuture<Observation>> seen = new HashMap<>();
        try (Hold hold = PROXY.hold(request -> true)) {
            for (int i = 0; i < 64; i++) {
                Observation parent = Observation.start("request", registry);
                String id = "n" + i;
                seen.put(
                        parent,
                        parent.scoped(() -> notes.findById(id)).thenApply(found -> registry.getCurrentObservation()));
            }
        }
        eventually(() -> seen.values().stream().allMatch(CompletableFuture::isDone));
        seen.forEach((parent, current) -> assertThat(current.join()).isSameAs(parent));
        assertThat(stopped)
                .<Object>extracting(Observation.Context::getParentObservation)
                .containsExactlyInAnyOrderElementsOf(seen.keySet());
        // The first goes alone, and so does any that the sender finds waiting by itself.
        assertThat(meters.get("bigtable.batch.size")
                        .tags("entity", "Note", "direction", "read")
                        .summary()
                        .totalAmount())
                .isBetween(2.0, 63.0);
    }

    @Test
    void callsMadeByAnActionOrASubscriberShareTheCallersParent() {
        store.put("notes", "a", "n", "text", "\"x\"");
        Observation parent = Observation.start("request", registry);
        AsyncNotes async = store.repository(AsyncNotes.class);
        ReactiveNotes reactive = store.repository(ReactiveNotes.class);
        parent.scoped(() -> async.forEach(KeyRange.all(), store.template::save)).join();
        reactive.findAll()
                .concatMap(reactive::save)
                .contextWrite(context -> context.put("micrometer.observation", parent))
                .blockLast();
        assertThat(stopped).hasSize(4).allMatch(context -> parent.equals(context.getParentObservation()));
    }

    @ParameterizedTest
    @EnumSource
    void aHandlerThatFailsCostsTheCallerNothing(Face face) {
        onStop(context -> {
            throw new IllegalStateException("A broken handler");
        });
        Notes notes = face.notes(store);
        Note saved = notes.save(new Note("a", ""));
        assertThat(notes.findAll()).containsExactly(saved);
    }

    static final class Rename implements RowPatch<Note> {
        @Override
        public int fromVersion() {
            return 1;
        }

        @Override
        public void apply(RawRow row) {
            row.rename("n", "body", "n", "text");
        }
    }

    @Test
    void metersCountRowsBatchesConflictsAndPatches() {
        Items items = store.repository(Items.class);
        items.saveAll(Shop.shelf("a", 150));
        items.save(item("b", 0));
        items.findById(new ItemKey("b", 0));
        items.findById(new ItemKey("absent", 0));
        items.findByKeyShelf("a");
        assertThatThrownBy(() -> items.insert(item("b", 0))).isInstanceOf(DuplicateKeyException.class);
        assertThat(count("bigtable.rows", "entity", "Item", "direction", "written"))
                .isEqualTo(151);
        assertThat(count("bigtable.rows", "entity", "Item", "direction", "read"))
                .isEqualTo(151);
        assertThat(count("bigtable.conflicts", "entity", "Item")).isEqualTo(1);
        assertThat(meters.get("bigtable.batch.size")
                        .tags("entity", "Item", "direction", "written")
                        .summary())
                .satisfies(sizes -> assertThat(List.of(sizes.count(), (long) sizes.totalAmount()))
                        .containsExactly(5L, 150L));

        store.put("notes", "old", "n", "body", "\"x\"");
        try (Store newer = observed(store.sibling()).patches(new Rename()).open(Note.class)) {
            assertThat(newer.template.findById("old", Note.class)).contains(new Note("old", "x"));
        }
        assertThat(count("bigtable.rows.patched", "entity", "Note")).isEqualTo(1);
    }

    private double count(String name, String... tags) {
        return meters.get(name).tags(tags).counter().count();
    }
}
