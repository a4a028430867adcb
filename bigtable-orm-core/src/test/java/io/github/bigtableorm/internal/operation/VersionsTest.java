package io.github.bigtableorm.internal.operation;

import static io.github.bigtableorm.query.Criteria.where;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.codec.Encoding;
import io.github.bigtableorm.mapping.Column;
import io.github.bigtableorm.mapping.Counter;
import io.github.bigtableorm.mapping.Family;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.query.Update;
import io.github.bigtableorm.repository.BigtableRepository;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.testbed.Store;
import io.github.bigtableorm.testbed.StrictProxy;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.data.annotation.Id;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.Range;
import tools.jackson.databind.json.JsonMapper;

class VersionsTest {

    @Table(value = "people", family = "m")
    record Person(@Id String id, String name, Versioned<Integer> height) {}

    interface People extends BigtableRepository<Person, String> {}

    @Table(value = "logs", family = "m")
    record Log(
            @Id String id,
            Versioned<List<String>> lines,
            @Column(versioned = true) String status,
            @Column(versions = 3) List<Versioned<Integer>> recent) {}

    private static final Instant MAY = Instant.parse("2024-05-01T12:00:00Z");

    private final StrictProxy proxy = StrictProxy.start(7);
    private final Store store = Store.builder().through(proxy).open(Person.class, Log.class);
    private final People people = store.repository(People.class);
    private final BigtableTemplate template = store.template;

    @AfterEach
    void closeProxy() {
        assertThat(proxy.violations()).isEmpty();
        proxy.close();
    }

    private <V> List<Versioned<V>> history(String property) {
        return template.findHistory("l", Log.class, property, Range.unbounded(), Limit.unlimited());
    }

    @Test
    void aGivenTimeIsKeptAndAMissingOneIsStamped() {
        people.save(new Person("ada", "Ada", Versioned.of(72, MAY)));
        assertThat(people.findById("ada").orElseThrow().height().timestamp()).isEqualTo(MAY);

        Instant before = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        Person taller = new Person("ada", "Ada", Versioned.of(75));
        Person saved = people.save(taller);

        assertThat(saved).isEqualTo(taller);
        assertThat(saved.height().timestamp())
                .isAfterOrEqualTo(before)
                .isEqualTo(people.findById("ada").orElseThrow().height().timestamp());

        List<Versioned<Integer>> heights = people.findHistory("ada", Person::height);
        Optional<Person> inMay = people.findByIdAsOf("ada", MAY);

        assertThat(heights).extracting(Versioned::value).containsExactly(75, 72);
        assertThat(inMay).contains(new Person("ada", "Ada", Versioned.of(72)));
        assertThat(people.findByIdAsOf("ada", MAY.minusMillis(1)))
                .contains(new Person("ada", "Ada", Versioned.empty()));
        assertThat(people.findByIdAsOf("ada", Instant.MAX)).contains(taller);
    }

    @Test
    void anUnchangedValueAddsNoVersionYetSurvivesADeleteInBetween() {
        store.put("logs", "l", "m", "lines", 5000, ByteString.copyFromUtf8("[ \"a\" ]"));
        Log loaded = template.findById("l", Log.class).orElseThrow();
        template.save(loaded);
        template.delete(loaded);
        template.save(loaded);

        assertThat(history("lines")).extracting(Versioned::timestamp).containsExactly(Instant.ofEpochMilli(5));
        assertThat(store.cells("logs", "l")).containsEntry("m:lines", "[ \"a\" ]");
    }

    @Test
    void aValueChangedInPlaceIsANewVersion() {
        template.save(new Log("l", Versioned.of(List.of("a"), MAY), null, null));
        Log loaded = template.findById("l", Log.class).orElseThrow();
        loaded.lines().value().add("b");
        Log saved = template.save(loaded);
        saved.lines().value().add("c");
        template.save(saved);

        assertThat(this.<List<String>>history("lines"))
                .extracting(Versioned::value)
                .containsExactly(List.of("a", "b", "c"), List.of("a", "b"), List.of("a"));
    }

    @Test
    void aLoadedValueIsANewVersionWhenItMovesToAnotherRow() {
        people.save(new Person("bo", null, Versioned.of(60)));
        people.save(new Person("ada", null, Versioned.of(72, MAY)));
        people.save(new Person("bo", null, people.findById("ada").orElseThrow().height()));

        assertThat(people.findHistory("bo", Person::height)).containsExactly(Versioned.of(72), Versioned.of(60));
    }

    @Test
    void savesInATightLoopAreAllKeptAndDoNotMoveOtherRowsIntoTheFuture() {
        People direct = store.sibling().open(Person.class).repository(People.class);
        for (int i = 0; i < 2000; i++) {
            direct.save(new Person("ada", null, Versioned.of(i)));
        }
        assertThat(direct.findHistory("ada", Person::height))
                .extracting(Versioned::value)
                .isEqualTo(IntStream.range(0, 2000).map(i -> 1999 - i).boxed().toList());
        assertThat(direct.save(new Person("bo", null, Versioned.of(1))).height().timestamp())
                .isBeforeOrEqualTo(Instant.now());
    }

    @Test
    void aChangeToALoadedEntityWinsThoughItsWritersClockWasAhead() {
        people.save(new Person("ada", null, Versioned.of(72, Instant.now().plusSeconds(30))));
        people.findById("ada");
        people.save(new Person("ada", null, Versioned.of(75)));

        assertThat(people.findById("ada").orElseThrow().height().value()).isEqualTo(75);
    }

    @Test
    void nullClearsTheValueAndKeepsHistoryWhileEmptySavesNothing() {
        people.save(new Person("ada", null, Versioned.of(72, MAY)));
        people.save(new Person("ada", null, Versioned.empty()));
        assertThat(people.findById("ada").orElseThrow().height().value()).isEqualTo(72);

        people.save(new Person("ada", null, null));
        people.save(people.findById("ada").orElseThrow());
        assertThat(people.findById("ada").orElseThrow().height()).isEqualTo(Versioned.empty());
        assertThat(people.findHistory("ada", Person::height)).containsExactly(Versioned.empty(), Versioned.of(72));
    }

    @Test
    void whatCannotBeAVersionIsRefused() {
        @Table(value = "raw", family = "m", encoding = Encoding.TEXT)
        record Raw(@Id String id, Versioned<String> text) {}
        assertThatThrownBy(() -> Store.of(Raw.class).template.save(new Raw("r", null)))
                .hasMessageContaining("save Versioned.empty()");
        assertThatThrownBy(() -> Versioned.of(1, Instant.ofEpochMilli(-1))).hasMessageContaining("from 1970 on");
        assertThatThrownBy(() -> people.findHistory("ada", "name")).hasMessageContaining("keeps no history");
    }

    @Test
    void timesAndBoundsAreRoundedDownToTheMillisecond() {
        Instant precise = Instant.parse("2024-05-01T12:00:00.123456Z");
        people.save(new Person("ada", null, Versioned.of(72, precise)));

        assertThat(people.findHistory("ada", "height", Range.just(precise), Limit.unlimited()))
                .extracting(Versioned::timestamp)
                .containsExactly(Instant.parse("2024-05-01T12:00:00.123Z"));
        assertThat(people.findHistory("ada", "height", Range.rightOpen(MAY, precise), Limit.unlimited()))
                .isEmpty();
        assertThat(people.findByIdAsOf("ada", precise)).isPresent();

        @Table(value = "plain", family = "m")
        record Plain(@Id String id, Instant at) {}
        BigtableTemplate plain = Store.of(Plain.class).template;
        assertThat(plain.findById(plain.save(new Plain("p", precise)).id(), Plain.class)
                        .orElseThrow()
                        .at())
                .isEqualTo(precise);
    }

    @Test
    void historyIsReadAndDeletedByTimeRange() {
        IntStream.range(0, 5)
                .forEach(i -> people.save(new Person("ada", null, Versioned.of(i, Instant.ofEpochMilli(i)))));
        Range<Instant> oneToThree = Range.closed(Instant.ofEpochMilli(1), Instant.ofEpochMilli(3));
        assertThat(people.findHistory("ada", "height", oneToThree, Limit.of(2)))
                .extracting(Versioned::value)
                .containsExactly(3, 2);

        people.deleteVersions("ada", "height", Range.rightOpen(Instant.MIN, Instant.EPOCH));
        people.deleteVersions("ada", "height", oneToThree);
        assertThat(people.findHistory("ada", "height"))
                .extracting(Versioned::value)
                .containsExactly(4, 0);
    }

    @Test
    void aPlainTypeAddsAVersionOnEachSave() {
        Stream.of("new", "new", null).forEach(status -> template.save(new Log("l", Versioned.empty(), status, null)));

        assertThat(history("status")).extracting(Versioned::value).containsExactly(null, "new", "new");
        assertThat(template.findById("l", Log.class)).contains(new Log("l", Versioned.empty(), null, List.of()));
    }

    @Test
    void aBulkSaveKeepsTheVersionsOfEntitiesThatShareAnId() {
        people.saveAll(List.of(
                new Person("ada", "first", Versioned.of(3, MAY.plusSeconds(2))),
                new Person("ada", "second", Versioned.of(0, MAY)),
                new Person("ada", "last", Versioned.of(1, MAY))));

        assertThat(people.findById("ada")).contains(new Person("ada", "last", Versioned.of(3)));
        assertThat(people.findHistory("ada", Person::height)).containsExactly(Versioned.of(3), Versioned.of(1));
    }

    @Test
    void anUpdateCannotRemoveAListOfVersions() {
        assertThatThrownBy(() -> template.update("l", Update.of(Log.class).remove(Log::recent)))
                .hasMessageContaining("deleteVersions");
    }

    @Test
    void aListHoldsTheNewestVersionsAndAppends() {
        template.save(
                new Log("l", Versioned.empty(), "s", List.of(Versioned.of(3), Versioned.of(2), Versioned.of(1, MAY))));
        Log loaded = template.findById("l", Log.class).orElseThrow();
        loaded.recent().add(Versioned.of(4));
        proxy.reset();
        Log saved = template.save(loaded);

        assertThat(saved.recent()).extracting(Versioned::value).containsExactly(4, 3, 2);
        assertThat(template.findById("l", Log.class)).contains(saved);
        assertThat(history("recent")).extracting(Versioned::value).containsExactly(4, 3, 2, 1);
    }

    @Table(value = "sessions", family = "s")
    @Family(name = "s", maxAge = "1h")
    @Family(name = "h", maxVersions = 2)
    record Session(
            @Id String id,
            String user,
            @Counter long hits,
            @Column(family = "h") Versioned<String> page) {}

    @Test
    void expiredCellsAreInvisibleBeforeTheyAreCollected() {
        Store expiring = Store.builder().through(proxy).open(Session.class);
        BigtableTemplate sessions = expiring.template;
        long twoHoursAgo = Instant.now().minus(Duration.ofHours(2)).toEpochMilli() * 1000;
        for (String id : List.of("old", "counted")) {
            expiring.put("sessions", id, "s", "user", twoHoursAgo, ByteString.copyFromUtf8("\"ada\""));
            expiring.put("sessions", id, "s", "hits", twoHoursAgo, ByteString.fromHex("0000000000000009"));
        }

        assertThat(sessions.findById("old", Session.class)).isEmpty();
        assertThat(sessions.existsById("old", Session.class)).isFalse();
        assertThat(sessions.count(RowQuery.of(Session.class))).isZero();
        assertThat(sessions.update("old", Update.of(Session.class).set(Session::user, "bo")))
                .isFalse();
        assertThat(sessions.increment("counted", Session.class, "hits", 1)).isEqualTo(1);
        assertThat(sessions.update(
                        "counted",
                        Update.of(Session.class)
                                .set(Session::user, "bo")
                                .when(where(Session::user).is("ada"))))
                .isFalse();
        assertThat(sessions.update(
                        "counted",
                        Update.of(Session.class)
                                .set(Session::user, "bo")
                                .when(where(Session::user).isNull())))
                .isTrue();
        assertThat(sessions.insert(new Session("old", "cy", 0, Versioned.empty())))
                .isEqualTo(sessions.findById("old", Session.class).orElseThrow());
    }

    @Test
    void versionsBeyondTheDeclaredNumberAreInvisibleToo() {
        BigtableTemplate sessions = Store.builder().through(proxy).open(Session.class).template;
        IntStream.rangeClosed(1, 3)
                .forEach(i -> sessions.save(new Session("s", "ada", 0, Versioned.of("p" + i, MAY.plusSeconds(i)))));

        assertThat(sessions.findHistory("s", Session.class, "page", Range.unbounded(), Limit.unlimited()))
                .extracting(Versioned::value)
                .containsExactly("p3", "p2");
        assertThat(sessions.findByIdAsOf("s", Session.class, MAY.plusSeconds(1))
                        .orElseThrow()
                        .page()
                        .isEmpty())
                .isTrue();
    }

    @Test
    void anApplicationsOwnJacksonReadsAndWritesVersions() {
        String json = JsonMapper.shared().writeValueAsString(new Person("ada", null, Versioned.of(72, MAY)));

        assertThat(json)
                .isEqualTo(
                        "{\"id\":\"ada\",\"name\":null,\"height\":{\"value\":72,\"timestamp\":\"2024-05-01T12:00:00Z\"}}");
        assertThat(JsonMapper.shared().readValue(json, Person.class).height().timestamp())
                .isEqualTo(MAY);
    }
}
