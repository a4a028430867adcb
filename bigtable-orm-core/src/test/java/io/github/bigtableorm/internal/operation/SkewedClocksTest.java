package io.github.bigtableorm.internal.operation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.bigtable.v2.MutateRowRequest;
import com.google.cloud.bigtable.data.v2.models.RowMutation;
import io.github.bigtableorm.mapping.Column;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.query.Criteria;
import io.github.bigtableorm.query.Update;
import io.github.bigtableorm.template.AsyncBigtableTemplate;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.testbed.Store;
import io.github.bigtableorm.testbed.StrictProxy;
import io.grpc.Status;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.Version;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.Range;

/** The write that arrives last is the one that is read, and under a condition so is its version. */
class SkewedClocksTest {

    @Table(value = "scores", family = "s")
    record Score(
            @Id String id,
            String name,
            @Column(family = "h") Versioned<Integer> best) {}

    @Table(value = "devices", family = "d")
    record Device(
            @Id String id,
            @Version Long version,
            String owner,
            @Column(family = "h") Versioned<String> firmware) {}

    @AutoClose
    private final StrictProxy proxy = StrictProxy.start(3);

    @AutoClose
    private final Store store = Store.of(Score.class, Device.class);

    private BigtableTemplate host(Clock clock) {
        return store.sibling()
                .through(proxy)
                .settings(settings -> settings.clock(clock))
                .open(Score.class, Device.class)
                .template;
    }

    private BigtableTemplate host(int skewSeconds) {
        return host(Clock.offset(Clock.systemUTC(), Duration.ofSeconds(skewSeconds)));
    }

    @ParameterizedTest
    @ValueSource(ints = {-2, 0, 2})
    void aSaveIsReadAfterThePlainClientWroteWithAClockAheadOfTheServers(int skew) {
        proxy.serverClock(Duration.ofSeconds(-2));
        BigtableTemplate host = host(skew);
        host.save(new Device("d", null, "first", Versioned.empty()));
        proxy.client().mutateRow(RowMutation.create(store.table("scores"), "s").setCell("s", "name", "\"plain\""));
        proxy.client().mutateRow(RowMutation.create(store.table("devices"), "d").setCell("d", "owner", "\"plain\""));

        host.save(new Score("s", "saved", Versioned.empty()));
        host.modify("d", Device.class, device -> new Device("d", device.version(), "modified", device.firmware()));

        assertThat(store.cells("scores", "s")).containsEntry("s:name", "\"saved\"");
        assertThat(store.cells("devices", "d")).containsEntry("d:owner", "\"modified\"");
    }

    @Test
    void ofThreeRacingUpdatesToAVersionedColumnTheHighestStays() {
        List<AsyncBigtableTemplate> hosts = Stream.of(-2, 0, 2)
                .map(skew -> new AsyncBigtableTemplate(host(skew).getEngine()))
                .toList();
        List<Integer> values = List.of(9, 5, 3);
        for (int round = 0; round < 30; round++) {
            String id = store.template
                    .save(new Score("s" + round, "", Versioned.of(0)))
                    .id();
            IntStream.range(0, 3)
                    .mapToObj(i -> hosts.get(i)
                            .update(
                                    id,
                                    Update.of(Score.class)
                                            .set("best", values.get(i))
                                            .when(Criteria.<Score>where("best").lessThan(values.get(i)))))
                    .toList()
                    .forEach(CompletableFuture::join);

            assertThat(store.template
                            .findById(id, Score.class)
                            .orElseThrow()
                            .best()
                            .value())
                    .isEqualTo(9);
        }
    }

    @Test
    void aLockedSaveFromAHostThatIsBehindAddsTheNewestVersion() {
        Device first = host(0).save(new Device("d", null, "ops", Versioned.of("1.0")));

        Device second = host(-2).save(new Device("d", first.version(), "ops", Versioned.of("2.0")));

        assertThat(second.firmware().timestamp()).isAfter(first.firmware().timestamp());
        assertThat(store.template.findHistory("d", Device.class, "firmware", Range.unbounded(), Limit.unlimited()))
                .containsExactly(Versioned.of("2.0"), Versioned.of("1.0"));
    }

    @Test
    void anUpdateAddsTheNewestVersionEvenAfterOneDatedFarAhead() {
        store.template.save(new Score("s", "", Versioned.of(1, Instant.now().plus(Duration.ofDays(365)))));

        host(0).update("s", Update.of(Score.class).set("best", 2));

        assertThat(store.template
                        .findById("s", Score.class)
                        .orElseThrow()
                        .best()
                        .value())
                .isEqualTo(2);
    }

    @Test
    void aLockedSaveOfAVersionThatWasLoadedEarlierRevertsToIt() {
        Device first = store.template.save(new Device("d", null, "ops", Versioned.of("1.0")));
        Device second = store.template.save(new Device("d", first.version(), "ops", Versioned.of("2.0")));

        store.template.save(new Device("d", second.version(), "ops", first.firmware()));

        assertThat(store.template
                        .findById("d", Device.class)
                        .orElseThrow()
                        .firmware()
                        .value())
                .isEqualTo("1.0");
    }

    @Test
    void veryManyVersionsOfOneRowWaitForTheClockSoThatOtherHostsCanComeAfterThem() {
        AtomicLong now = new AtomicLong(System.currentTimeMillis());
        Clock steered = ((InstantSource) () -> Instant.ofEpochMilli(now.get())).withZone(ZoneOffset.UTC);
        List<Score> scores = IntStream.range(0, 90_000)
                .mapToObj(i -> new Score("s", "", Versioned.of(i)))
                .toList();
        // The emulator's time for one column grows with the square of its versions, so the request is only looked at.
        proxy.failNext(request -> true, Status.PERMISSION_DENIED);

        CompletableFuture<?> saved = new AsyncBigtableTemplate(host(steered).getEngine()).saveAll(scores, Score.class);
        assertThatThrownBy(() -> saved.get(300, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
        assertThat(proxy.requests()).isEmpty();
        now.addAndGet(40_000);
        assertThatThrownBy(saved::join).hasRootCauseMessage("PERMISSION_DENIED");

        assertThat(proxy.requests(MutateRowRequest.class).get(0).getMutationsList().stream()
                        .filter(each -> each.getSetCell().getFamilyName().equals("h"))
                        .map(each -> each.getSetCell().getTimestampMicros() / 1000)
                        .distinct()
                        .toList())
                .hasSize(90_000)
                .allMatch(millis -> millis < now.get() + 60_000);
    }
}
