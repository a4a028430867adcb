package io.github.bigtableorm.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.github.bigtableorm.codec.Encoding;
import io.github.bigtableorm.key.CompositeKey;
import io.github.bigtableorm.key.KeyFormat;
import io.github.bigtableorm.key.KeyPart;
import io.github.bigtableorm.key.KeyStrategy;
import io.github.bigtableorm.key.RowKey;
import io.github.bigtableorm.key.Salted;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.springframework.data.annotation.CreatedDate;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.Version;

@SuppressWarnings({"unused", "ArrayRecordComponent"})
class MappingFaultsTest {

    private static List<String> faults(Class<?>... entities) {
        BigtableMappingContext context = new BigtableMappingContext();
        return catchThrowableOfType(
                        EntityMappingException.class,
                        () -> Arrays.stream(entities).forEach(context::layout))
                .getFaults();
    }

    private static void assertFaults(List<String> faults, String... patterns) {
        assertThat(faults).hasSize(patterns.length);
        for (String pattern : patterns) {
            assertThat(faults)
                    .anyMatch(fault -> Pattern.compile(pattern).matcher(fault).find(), pattern);
        }
    }

    @Test
    void keyAnnotationsThatWouldBeIgnoredAreRefused() {
        @Table(value = "t", family = "f")
        @RowKey("memo#{id}")
        @Salted(buckets = 4)
        @CompositeKey
        record OnTheEntity(@Id String id, String text) {}
        record Key(
                @Salted(buckets = 4) String user,
                @RowKey("n#{n}") int n) {}
        @Table(value = "t", family = "f")
        record OnAPart(@Id Key key, String text) {}

        assertFaults(
                faults(OnTheEntity.class),
                "@RowKey has no effect.*@Id property",
                "@Salted has no effect.*@Id property",
                "@CompositeKey has no effect.*record");
        assertFaults(faults(OnAPart.class), "'user': @Salted.*@Id property", "'n': @RowKey.*@Id property");
    }

    @RowKey("k#{n}")
    interface Prefixed {}

    static class Parent {
        @Column(qualifier = "parent")
        String name;

        public String getName() {
            return name;
        }
    }

    @Table(value = "t", family = "f")
    static class Misannotated extends Parent {
        record Key(int n) implements Prefixed {}

        @Id
        Key key;

        boolean isActive;

        @Column(qualifier = "c")
        transient String cache;

        @Column(qualifier = "act")
        public boolean isActive() {
            return isActive;
        }

        @Column(qualifier = "child")
        @Override
        public String getName() {
            return name;
        }

        @Version
        public long version() {
            return 0;
        }
    }

    @Test
    void annotationsThatReachNoPropertyAreRefused() {
        assertFaults(
                faults(Misannotated.class),
                "@Column on cache has no effect",
                "@Column on isActive\\(\\) has no effect",
                "@Column on getName\\(\\) has no effect",
                "@Version on version\\(\\) has no effect",
                "@RowKey is not inherited. Put it on Key");
    }

    @Test
    void aKeyCannotDependOnAZoneThatItDoesNotUseOrState() {
        @Table(value = "t", family = "f")
        record UnusedZone(@Id @KeyPart(zone = "Europe/Oslo") Instant id) {}
        @Table(value = "t", family = "f")
        record FromADate(@Id @KeyStrategy("e#{at}") String id, Date at) {}

        assertFaults(faults(UnusedZone.class), "a zone applies only");
        assertFaults(faults(FromADate.class), "no stable text.*Instant");
    }

    @Test
    void aDelimiterThatEveryValueHoldsIsRefused() {
        @RowKey("{day}-{name}")
        record Key(@KeyPart(format = KeyFormat.PLAIN) LocalDate day, String name) {}
        @Table(value = "t", family = "f")
        record Daily(@Id Key key) {}

        assertFaults(faults(Daily.class), "'day' holds its delimiter.*width");
    }

    interface Shape {}

    @Test
    void allOfAnEntitysFaultsComeTogetherWithRemedies() {
        @Table("bad name")
        record Broken(
                @Id @RowKey("x#{other}") String id,
                String noFamily,
                @Column(family = "a b") int badFamily,
                @Column(family = "f", qualifier = "q") int first,
                @Column(family = "f", qualifier = "q") int second,

                @Column(family = "f", encoding = Encoding.BINARY)
                List<String> list,

                @Column(family = "f") @Counter int counter,
                @Column(family = "f") @Version String version,
                @Column(family = "f") List<Shape> shapes,
                @DynamicColumns(family = "t") List<String> notAMap,
                @DynamicColumns(family = "t") Map<String, Versioned<String>> versionedEntries) {}
        assertFaults(
                faults(Broken.class),
                "table 'bad name'.*Rename",
                "'id'.*must name each of \\[id\\]",
                "'noFamily'.*Set family",
                "'a b' of \\[badFamily\\].*Rename",
                "'second'.*also that of 'first'",
                "'list'.*Use Encoding.JSON",
                "'counter'.*long or Long",
                "'version'.*Declare it as Long",
                "'shapes'.*Shape is abstract.*@JsonTypeInfo",
                "'notAMap'.*Map<K, V>",
                "'versionedEntries'.*Versioned can only");
    }

    @Test
    void keyMistakesNameThePart() {
        record Key(
                double real,
                @KeyPart(descending = true) String text,
                @KeyPart(pattern = "MMdd") LocalDate day,
                @KeyPart(format = KeyFormat.EPOCH_MILLIS) String millis) {}
        @Table(value = "t", family = "f")
        record Keyed(@Id Key key) {}
        assertFaults(
                faults(Keyed.class),
                "'real'.*PLAIN",
                "'text'.*@CompositeKey",
                "'day'.*from the year down",
                "'millis'.*Instant or a long");

        @RowKey("{first}{second}")
        record Joined(String first, String second) {}
        @Table(value = "t", family = "f")
        record Adjacent(@Id Joined key) {}
        assertFaults(faults(Adjacent.class), "'first'.*constant between");
    }

    @Test
    void thereMustBeExactlyOneId() {
        @Table(value = "t", family = "f")
        record None(String id) {}
        @Table(value = "t", family = "f")
        record Two(@Id String first, @Id String second) {}
        assertFaults(faults(None.class), "no id");
        assertFaults(faults(Two.class), "\\[first, second\\].*key record");
        assertFaults(faults(String.class), "not an entity");
    }

    static final class TwoConstructors {
        public final int number;

        private TwoConstructors(int number) {
            this.number = number;
        }

        private TwoConstructors(long number) {
            this.number = (int) number;
        }
    }

    static final class GetterOnly {
        private String URL;

        public String getURL() {
            return URL;
        }
    }

    static final class Hidden {
        private int secret;
        private int shown;

        public int getShown() {
            return shown;
        }
    }

    record Nested(Map<String, List<GetterOnly>> deep) {}

    record Point(int x, int y) {}

    @Test
    void typesThatCouldBeWrittenButNotReadBackFail() {
        @Table(value = "t", family = "f")
        record Lossy(
                @Id String id, TwoConstructors noCreator, Nested nested, Hidden hidden, Map<Point, String> oddKeys) {}
        assertFaults(
                faults(Lossy.class),
                "'noCreator'.*not read back",
                "'nested'.*GetterOnly.URL.*setter",
                "'hidden'.*Hidden.secret would be lost",
                "'oddKeys'.*cannot read it back");
    }

    @Test
    void aKeyStrategyNeedsMoreThanATime() {
        @Table(value = "t", family = "f")
        record TimeAlone(
                @Id @KeyStrategy("e:{#inverseTime}") String id) {}
        @Table(value = "t", family = "f")
        record Unknown(@Id @KeyStrategy("{nobody}") String id) {}
        assertFaults(faults(TimeAlone.class), "a time alone.*\\{#uuid\\}");
        assertFaults(faults(Unknown.class), "\\{nobody\\} is not");
    }

    @Test
    void aCreatedDateNeedsAWayToTellANewEntity() {
        @Table(value = "t", family = "f")
        record Audited(@Id String id, @CreatedDate Instant created) {}
        assertFaults(faults(Audited.class), "'created'.*@Version.*Persistable");
    }

    @Test
    void retentionMustMakeSense() {
        @Table(value = "t", family = "f")
        @Family(name = "f", maxAge = "30")
        @Family(name = "typo")
        @Family(name = "h", maxVersions = 2)
        record Kept(
                @Id String id,
                int value,
                @Column(family = "h", versions = 3) List<Versioned<Integer>> history,

                @Column(family = "s") @Counter(aggregate = true)
                long sum,

                @Column(family = "s") int beside) {}
        assertFaults(
                faults(Kept.class),
                "maxAge \"30\"",
                "'typo' holds none",
                "more versions than maxVersions",
                "aggregate family holds only");
    }

    @Table(value = "t", family = "f")
    record User(@Id @RowKey("user#{id}") String id, String name) {}

    @Test
    void entitiesWhoseKeysCanBeEqualMayNotShareAColumn() {
        @Table(value = "t", family = "f")
        record Admin(@Id @RowKey("user#admin#{id}") String id, String name) {}
        assertFaults(faults(User.class, Admin.class), "'name'.*can equal the key.*of User.*different constants");
    }

    @Test
    void entitiesMustAgreeOnAFamilysRetention() {
        @Table(value = "t", family = "f")
        @Family(name = "f", maxAge = "1h")
        record Session(@Id @RowKey("session#{id}") String id, String name) {}
        assertFaults(faults(User.class, Session.class), "family 'f' is also used by User");
    }

    @Test
    void anIllegalNameIsCaughtAfterThePrefixIsAdded() {
        BigtableMappingContext context = new BigtableMappingContext();
        context.setTableNames((type, name) -> "x".repeat(50) + name);
        assertThatThrownBy(() -> context.layout(User.class)).hasMessageContaining("up to 50");
    }
}
