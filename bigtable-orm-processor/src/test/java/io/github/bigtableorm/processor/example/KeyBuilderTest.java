package io.github.bigtableorm.processor.example;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.bigtableorm.key.CompositeKey;
import io.github.bigtableorm.key.KeyRange;
import io.github.bigtableorm.key.RowKey;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.processor.EmulatedTables;
import io.github.bigtableorm.repository.BigtableRepository;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.data.annotation.Id;
import org.springframework.data.domain.Range;

@SuppressWarnings("ArrayRecordComponent")
class KeyBuilderTest {

    @Table(value = "telemetry", family = "m")
    record Reading(@Id ReadingKey key, int day) {}

    interface Readings extends BigtableRepository<Reading, ReadingKey> {}

    @RowKey("{{{to}}}#{from}")
    record Flight(String from, String to) {}

    @CompositeKey
    record Blob(byte[] hash, long build) {}

    record Pair(String left, int right) {}

    abstract static class Keyed<K> {
        @Id
        K key;
    }

    @Table(value = "pairs", family = "p")
    static class Joined extends Keyed<Pair> {}

    @Table(value = "pairs", family = "p")
    record Swapped(@Id @RowKey("{right}/{left}") Pair key) {}

    @Table(value = "flights", family = "f")
    record Departure(@Id @RowKey("{from}#{to}") Flight key) {}

    private static EmulatedTables tables;
    private static Readings readings;

    private final Instant monday = day(1);
    private final Instant friday = day(5);

    @BeforeAll
    static void start() throws Exception {
        tables = new EmulatedTables(List.of(Reading.class));
        readings = tables.repository(Readings.class);
        for (int day = 0; day <= 6; day++) {
            readings.save(new Reading(new ReadingKey("d7", day(day)), day));
        }
        readings.save(new Reading(new ReadingKey("d70", day(3)), 70));
        readings.save(new Reading(new ReadingKey("e", day(3)), 99));
    }

    @AfterAll
    static void stop() {
        tables.close();
    }

    @Test
    void anUnfinishedBuilderIsAPrefix() {
        ReadingKey key = ReadingKeyBuilder.create().device("d7").at(monday).build();

        ReadingKeyBuilder.AtStep device = ReadingKeyBuilder.create().device("d7");
        List<Reading> latest = readings.findAll(device.prefix().limit(10));
        List<Reading> week = readings.findAll(device.atBetween(monday, friday));

        assertThat(key).isEqualTo(new ReadingKey("d7", monday));
        assertThat(latest).extracting(Reading::day).containsExactly(6, 5, 4, 3, 2, 1, 0);
        assertThat(week).extracting(Reading::day).containsExactly(5, 4, 3, 2, 1);
    }

    @Test
    void eachBoundSelectsItsRows() {
        ReadingKeyBuilder.AtStep device = ReadingKeyBuilder.create().device("d7");

        assertThat(days(device.atFrom(friday))).containsExactly(6, 5);
        assertThat(days(device.atAfter(friday))).containsExactly(6);
        assertThat(days(device.atTo(monday))).containsExactly(1, 0);
        assertThat(days(device.atBefore(monday))).containsExactly(0);
        assertThat(days(device.atWithin(Range.open(monday, friday)))).containsExactly(4, 3, 2);
        assertThat(days(ReadingKeyBuilder.create().deviceStartingWith("d")))
                .hasSize(8)
                .contains(70);
        assertThat(days(ReadingKeyBuilder.create().prefix())).hasSize(9);
    }

    @Test
    void stepsFollowTheTemplateRatherThanTheRecord() {
        assertThat(KeyBuilderTestFlightBuilder.create().to("OSL").from("LIS").build())
                .isEqualTo(new Flight("LIS", "OSL"));
    }

    @Test
    void aCompositeKeyHasStepsInTheRecordsOrder() {
        KeyBuilderTestBlobBuilder.BuildStep hash =
                KeyBuilderTestBlobBuilder.create().hash(new byte[] {1, 2});

        assertThat(hash.prefix().fixedParts()).isOne();
        assertThat(hash.build(9).build().build()).isEqualTo(9);
    }

    @Test
    void anEntityThatDecidesTheOrderGetsItsOwnBuilder() {
        assertThat(KeyBuilderTestJoinedKeyBuilder.create().left("a").right(1).build())
                .isEqualTo(KeyBuilderTestSwappedKeyBuilder.create()
                        .right(1)
                        .left("a")
                        .build())
                .isEqualTo(new Pair("a", 1));
        assertThat(KeyBuilderTestDepartureRowKeyBuilder.create()
                        .from("LIS")
                        .to("OSL")
                        .build())
                .isEqualTo(new Flight("LIS", "OSL"));
    }

    private static List<Integer> days(KeyRange range) {
        return readings.findAll(range).stream().map(Reading::day).toList();
    }

    private static Instant day(int day) {
        return Instant.parse("2026-03-01T00:00:00Z").plus(Duration.ofDays(day));
    }
}
