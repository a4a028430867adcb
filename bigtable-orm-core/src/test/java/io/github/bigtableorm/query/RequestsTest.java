package io.github.bigtableorm.query;

import static io.github.bigtableorm.query.Criteria.where;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.bigtable.v2.ReadRowsRequest;
import io.github.bigtableorm.key.KeyRange;
import io.github.bigtableorm.key.RowKey;
import io.github.bigtableorm.key.Salted;
import io.github.bigtableorm.mapping.Column;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.repository.BigtableRepository;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.testbed.Store;
import io.github.bigtableorm.testbed.StrictProxy;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.data.annotation.Id;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.ScrollPosition;

/** What queries ask of the server, and how much comes back. */
class RequestsTest {

    @RowKey("r#{device}#{n}")
    record Key(String device, int n) {}

    @Table(value = "t", family = "f")
    record Reading(
            @Id Key key,
            String large,
            Double celsius,
            @Column(family = "g") String other) {}

    record Temperature(int n, Double celsius) {}

    interface Warmth {
        Key getKey();

        Optional<Double> getCelsius();
    }

    interface Readings extends BigtableRepository<Reading, Key> {
        List<Reading> findByKeyDeviceInAndKeyNBetween(List<String> devices, int from, int to);

        <P> List<P> findByKeyDevice(String device, Class<P> projection);

        long countByKeyDevice(String device);

        boolean existsByKeyDevice(String device);
    }

    private static final String LARGE = "x".repeat(10_000);

    private final StrictProxy proxy = StrictProxy.start(5).plain();
    private final Store store = Store.builder().through(proxy).open(Reading.class);
    private final Readings readings = store.repository(Readings.class);

    @BeforeEach
    void saveReadings() {
        for (String device : List.of("a", "b", "c")) {
            readings.saveAll(IntStream.range(0, 20)
                    .mapToObj(n -> new Reading(new Key(device, n), LARGE, n == 0 ? null : 1.0 * n, LARGE))
                    .toList());
        }
        proxy.reset();
    }

    @AfterEach
    void closeProxy() {
        assertThat(proxy.violations()).isEmpty();
        proxy.close();
    }

    private List<String> ranges() {
        return proxy.requests(ReadRowsRequest.class).stream()
                .flatMap(request -> request.getRows().getRowRangesList().stream())
                .map(range -> range.getStartKeyClosed().toStringUtf8() + " to "
                        + range.getEndKeyOpen().toStringUtf8())
                .toList();
    }

    @Test
    void aKeyBoundFinderAsksOnlyForItsRanges() {
        assertThat(readings.findByKeyDeviceInAndKeyNBetween(List.of("c", "a"), 3, 4))
                .hasSize(4);

        assertThat(ranges())
                .containsExactly("r#a#00000000003 to r#a#00000000004\0", "r#c#00000000003 to r#c#00000000004\0");
        assertThat(proxy.rowsSent()).isEqualTo(4);
    }

    @Test
    void nothingToAskForSendsNoRequest() {
        assertThat(readings.findByKeyDeviceInAndKeyNBetween(List.of(), 3, 4)).isEmpty();
        assertThat(readings.findByKeyDeviceInAndKeyNBetween(List.of("a"), 4, 3)).isEmpty();
        assertThat(readings.findAllById(List.of())).isEmpty();
        assertThat(readings.saveAll(List.of())).isEmpty();
        readings.deleteAllById(List.of());
        assertThat(store.template.deleteAll(RowQuery.of(Reading.class)
                        .where(where(Reading::other).in(List.of()))
                        .allowScan()))
                .isZero();

        assertThat(proxy.requests()).isEmpty();
    }

    @Test
    void aProjectionFetchesOnlyItsColumnsYetSeesRowsThatLackThem() {
        assertThat(readings.findByKeyDevice("a", Temperature.class))
                .hasSize(20)
                .startsWith(new Temperature(0, null), new Temperature(1, 1.0));
        assertThat(readings.findByKeyDevice("a", Warmth.class))
                .extracting(Warmth::getCelsius)
                .startsWith(Optional.empty(), Optional.of(1.0));

        assertThat(proxy.bytesSent()).isLessThan(LARGE.length());
    }

    @Test
    void countAndExistsFetchNoValues() {
        assertThat(readings.countByKeyDevice("b")).isEqualTo(20);
        assertThat(readings.count()).isEqualTo(60);
        assertThat(readings.existsByKeyDevice("b")).isTrue();
        assertThat(readings.existsById(new Key("b", 1))).isTrue();

        assertThat(proxy.bytesSent()).isLessThan(LARGE.length());
        assertThat(proxy.rowsSent()).isEqualTo(20 + 60 + 1 + 1);
    }

    @Test
    void aWindowFetchesOneRowMoreThanItHolds() {
        assertThat(readings.scroll(KeyRange.all(), ScrollPosition.keyset(), Limit.of(10)))
                .hasSize(10);
        assertThat(proxy.rowsSent()).isEqualTo(11);
    }

    @Test
    void anEqualityOnAColumnIsNarrowedOnTheServer() {
        readings.save(new Reading(new Key("a", 99), null, null, "rare"));

        assertThat(store.template.find(RowQuery.of(Reading.class)
                        .where(where(Reading::other).is("rare"))
                        .allowScan()))
                .hasSize(1);
        assertThat(proxy.bytesSent()).isLessThan(LARGE.length());
    }

    @Test
    void foreignColumnsBetweenTheEntitysAreFetchedOnlyOnce() {
        store.put("t", "r#a#00000000001", "f", "foreign", LARGE.repeat(10));
        readings.findById(new Key("a", 1));
        proxy.reset();

        assertThat(readings.findById(new Key("a", 1))).isPresent();
        assertThat(proxy.bytesSent()).isLessThan(3L * LARGE.length());
    }

    @Test
    void aLongInListIsSplitUnderTheRequestLimit() {
        List<String> devices = Stream.concat(
                        Stream.of("b"), IntStream.range(0, 3000).mapToObj(n -> n + "y".repeat(200)))
                .toList();

        assertThat(readings.findByKeyDeviceInAndKeyNBetween(devices, 0, 1)).hasSize(2);
        assertThat(proxy.requests()).hasSizeGreaterThan(1);
        assertThat(readings.findByKeyDevice("z".repeat(5000), Reading.class)).isEmpty();
    }

    @Test
    void aSaltedQueryAsksOneBucketIfItFixesTheHashedParts() {
        @Salted(buckets = 4, parts = "device")
        record SaltedKey(String device, int n) {}
        @Table(value = "s", family = "f")
        record Spread(@Id SaltedKey key) {}
        BigtableTemplate template = Store.builder().through(proxy).open(Spread.class).template;

        template.find(RowQuery.of(Spread.class).within(KeyRange.prefix("a")));
        assertThat(ranges()).containsExactly("3#a# to 3#a$");
        template.find(RowQuery.of(Spread.class).within(KeyRange.all().startingWith("a")));
        assertThat(ranges()).hasSize(1 + 4);
    }
}
