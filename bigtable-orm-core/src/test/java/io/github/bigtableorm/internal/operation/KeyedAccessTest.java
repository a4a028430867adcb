package io.github.bigtableorm.internal.operation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.bigtable.v2.MutateRowRequest;
import com.google.bigtable.v2.Mutation;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.codec.Encoding;
import io.github.bigtableorm.convert.CellDecodingException;
import io.github.bigtableorm.key.KeyFormat;
import io.github.bigtableorm.key.KeyPart;
import io.github.bigtableorm.key.RowKey;
import io.github.bigtableorm.mapping.DynamicColumns;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.testbed.Emulator;
import io.github.bigtableorm.testbed.Store;
import io.github.bigtableorm.testbed.StrictProxy;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.data.annotation.Id;

@SuppressWarnings("ArrayRecordComponent")
class KeyedAccessTest {

    @Table(value = "t", family = "f")
    record Person(@Id @RowKey("person#{id}") String id, String name, Integer age) {}

    @Table(value = "t", family = "f", encoding = Encoding.BINARY)
    record Pet(@Id @RowKey("pet#{id}") String id, String name, Long weight) {}

    private final Store store = Store.of(Person.class, Pet.class);
    private final BigtableTemplate template = store.template;

    @Test
    void nullRemovesAValueAndNoOlderOneComesBack() {
        for (String name : Arrays.asList("a", "b", null, "")) {
            template.save(new Person("p", name, 1));
            template.save(new Pet("p", name, 1L));
            assertThat(template.findById("p", Person.class)).contains(new Person("p", name, 1));
            assertThat(template.findById("p", Pet.class)).contains(new Pet("p", name, 1L));
        }
    }

    @Test
    void anEntityWithOnlyItsIdExists() {
        for (Object empty : List.of(new Person("p", null, null), new Pet("p", null, null))) {
            template.save(empty);
            assertThat(template.findById("p", empty.getClass())).get().isEqualTo(empty);
            assertThat(template.existsById("p", empty.getClass())).isTrue();
            assertThat(template.find(RowQuery.of(empty.getClass()))).isEqualTo(List.of(empty));
            assertThat(template.count(RowQuery.of(empty.getClass()))).isEqualTo(1);
        }
        assertThat(store.cells("t", "person#p")).isEqualTo(Map.of("f:name", ""));
        assertThat(store.cells("t", "pet#p")).isEqualTo(Map.of("f:_e", ""));
    }

    @Test
    void inASharedTableEachEntitySeesOnlyItsOwnRows() {
        template.save(new Person("p", "Ada", 36));
        template.save(new Pet("p", "Rex", 9L));
        store.put("t", "person#foreign", "f", "colour", "red");

        assertThat(template.find(RowQuery.of(Person.class))).containsExactly(new Person("p", "Ada", 36));
        assertThat(template.existsById("foreign", Person.class)).isFalse();
        assertThat(template.deleteAll(RowQuery.of(Person.class))).isEqualTo(1);
        assertThat(store.keys("t")).containsExactly("person#foreign", "pet#p");
    }

    @Test
    void aSaveLeavesUnmappedColumnsAndADeleteRemovesTheRow() {
        store.put("t", "person#p", "f", "colour", "red");
        template.save(new Person("p", "Ada", null));
        assertThat(store.cells("t", "person#p")).isEqualTo(Map.of("f:colour", "red", "f:name", "\"Ada\""));

        template.deleteById("p", Person.class);
        assertThat(store.keys("t")).isEmpty();
    }

    @Test
    void entitiesInOneRowLeaveEachOtherAlone() {
        @Table(value = "t", family = "f")
        record Profile(
                @Id @RowKey("person#{id}") String id,
                String bio,
                @DynamicColumns(prefix = "link:") Map<String, String> links) {}
        Store shared = Store.of(Person.class, Profile.class);
        Person person = shared.template.save(new Person("p", null, null));
        assertThat(shared.template.existsById("p", Profile.class)).isFalse();
        Profile profile = shared.template.insert(new Profile("p", "hi", Map.of("home", "x")));

        shared.template.delete(profile);
        assertThat(shared.cells("t", "person#p")).containsOnlyKeys("f:name");
        shared.template.save(profile);
        shared.template.delete(person);
        assertThat(shared.cells("t", "person#p")).containsOnlyKeys("f:bio", "f:link:home");
    }

    @Test
    void aDeclaredSharedRowKeepsForeignColumns() {
        @Table(value = "t", family = "f", sharedRow = true)
        record Guest(@Id String id, String name) {}
        Store shared = Store.of(Guest.class);
        shared.put("t", "g", "f", "colour", "red");
        shared.template.delete(shared.template.save(new Guest("g", "Ada")));

        assertThat(shared.cells("t", "g")).containsOnlyKeys("f:colour");
    }

    @Test
    void aSaveIsReadThoughThePreviousWritersClockWasAhead() {
        long now = System.currentTimeMillis();
        store.put("t", "person#p", "f", "name", (now - 60_000) * 1000, ByteString.copyFromUtf8("\"history\""));
        store.put("t", "person#p", "f", "name", (now + 5_000) * 1000, ByteString.copyFromUtf8("\"earlier\""));
        try (StrictProxy proxy = StrictProxy.start(1)) {
            store.sibling().through(proxy).open(Person.class).template.save(new Person("p", "later", null));

            assertThat(proxy.requests(MutateRowRequest.class).get(0).getMutationsList())
                    .filteredOn(Mutation::hasSetCell)
                    .extracting(mutation -> mutation.getSetCell().getTimestampMicros())
                    .singleElement()
                    .satisfies(micros -> assertThat(micros / 1000).isBetween(now, System.currentTimeMillis()));
        }
        assertThat(template.findById("p", Person.class)).contains(new Person("p", "later", null));
        assertThat(Emulator.client().readRow(store.table("t"), "person#p").getCells())
                .extracting(cell -> cell.getValue().toStringUtf8())
                .contains("\"history\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.9", "12x"})
    void anUndecodableCellNamesTableRowColumnAndProperty(String cell) {
        store.put("t", "person#p\n", "f", "age", cell);
        assertThatThrownBy(() -> template.findById("p\n", Person.class))
                .isInstanceOf(CellDecodingException.class)
                .hasMessageContainingAll("_t'", "'person#p\\n'", "'f:age'", "Person.age");
    }

    @Test
    void aDecodingErrorNamesTheEncodingThatWouldFit() {
        store.put("t", "person#p", "f", "age", -1, ByteString.fromHex("0000002a"));
        assertThatThrownBy(() -> template.findById("p", Person.class))
                .hasMessageEndingWith("would fit Encoding.BINARY.");
    }

    @Test
    void whatIsOverALimitIsRefusedBeforeAnythingIsWritten() {
        @Table(value = "l", family = "f", encoding = Encoding.BINARY)
        record Blob(
                @Id String id,
                ByteString bytes,
                @DynamicColumns(family = "d") Map<String, Integer> entries) {}
        Store limited = Store.of(Blob.class);
        ByteString mebibyte = ByteString.copyFrom(new byte[1 << 20]);
        Map.of(
                        new Blob("", null, null), "4 KiB",
                        new Blob("k".repeat(4097), null, null), "4 KiB",
                        new Blob("cell", ByteString.copyFrom(Collections.nCopies(101, mebibyte)), null), "100 MiB",
                        new Blob("qualifier", null, Map.of("q".repeat(16_385), 1)), "16 KiB",
                        new Blob(
                                        "wide",
                                        null,
                                        IntStream.range(0, 100_001)
                                                .boxed()
                                                .collect(Collectors.toMap(Object::toString, n -> n))),
                                "100,000 mutations")
                .forEach((blob, limit) -> assertThatThrownBy(
                                () -> limited.template.saveAll(List.of(new Blob("fine", null, null), blob), Blob.class))
                        .isInstanceOf(InvalidDataAccessApiUsageException.class)
                        .hasMessageContaining(limit));

        assertThat(limited.keys("l")).isEmpty();
        limited.template.save(new Blob("k".repeat(4096), null, Map.of("q".repeat(16_384), 1)));
        assertThat(limited.template.count(RowQuery.of(Blob.class))).isEqualTo(1);
    }

    @Test
    void aDeclaredPrecisionTruncatesAndTheSavedEntityShowsIt() {
        @Table(value = "d", family = "f")
        record Daily(@Id @KeyPart(pattern = "yyyyMMdd") Instant day, int total) {}
        BigtableTemplate daily = Store.of(Daily.class).template;
        Instant noon = Instant.parse("2024-05-01T12:00:00Z");
        Daily saved = daily.save(new Daily(noon, 1));

        assertThat(saved.day()).isEqualTo("2024-05-01T00:00:00Z");
        assertThat(daily.findMapById(List.of(noon, Instant.EPOCH), Daily.class)).isEqualTo(Map.of(noon, saved));
    }

    record Opaque(int n) {}

    @Test
    void aKeyThatCannotBeParsedBackStillWorksById() {
        @Table(value = "o", family = "f")
        record Thing(@Id @KeyPart(format = KeyFormat.PLAIN) Opaque id, int value) {}
        Store opaque = Store.of(Thing.class);
        Thing thing = opaque.template.save(new Thing(new Opaque(1), 2));

        assertThat(opaque.keys("o")).containsExactly("Opaque[n=1]");
        assertThat(opaque.template.findAllById(List.of(thing.id()), Thing.class))
                .containsExactly(thing);
        assertThatThrownBy(() -> opaque.template.find(RowQuery.of(Thing.class)))
                .hasMessageContaining("valueOf(String)");
    }
}
