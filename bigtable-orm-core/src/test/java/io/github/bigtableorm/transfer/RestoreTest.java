package io.github.bigtableorm.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.bigtable.data.v2.models.RowCell;
import com.google.protobuf.ByteString;
import com.google.protobuf.StringValue;
import io.github.bigtableorm.codec.CellCodec;
import io.github.bigtableorm.codec.Encoding;
import io.github.bigtableorm.key.Composite;
import io.github.bigtableorm.mapping.Column;
import io.github.bigtableorm.mapping.Counter;
import io.github.bigtableorm.mapping.DynamicColumns;
import io.github.bigtableorm.mapping.Family;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.testbed.Emulator;
import io.github.bigtableorm.testbed.Store;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.ReadOnlyProperty;
import org.springframework.data.annotation.Version;

/** What an import leaves in the table. */
class RestoreTest {

    @Table(value = "t", family = "d")
    record Doc(
            @Id String id,
            Versioned<String> title,
            @Column(versioned = true) String state,
            List<Versioned<String>> log) {}

    @Table(value = "t", family = "d")
    @Family(name = "d", maxAge = "1d")
    @Family(name = "m", maxAge = "1d")
    record Session(
            @Id String id,
            String user,
            @Version Long version,
            @Counter Long hits,
            @ReadOnlyProperty Integer score,
            @DynamicColumns(prefix = "p:") Map<String, Integer> pages,
            @DynamicColumns(family = "m") Map<String, Integer> marks) {}

    static final class Opaque {
        private final String secret;

        Opaque(String secret) {
            this.secret = secret;
        }
    }

    static final class OpaqueCodec implements CellCodec<Opaque> {
        @Override
        public ByteString encode(Opaque value) {
            return ByteString.copyFromUtf8(value.secret);
        }

        @Override
        public Opaque decode(ByteString bytes) {
            return new Opaque(bytes.toStringUtf8());
        }
    }

    @Table(value = "t", family = "d")
    @SuppressWarnings("UnusedVariable")
    static final class NoGetters {
        @Id
        private Composite id = Composite.of("a", 7L, ByteString.fromHex("00ff"));

        @Version
        private long version;

        @Column(codec = OpaqueCodec.class)
        private Opaque opaque = new Opaque("\0é");

        @Column(encoding = Encoding.BINARY)
        private StringValue message = StringValue.of("hi");

        private Optional<String> none = Optional.empty();

        @Column(family = "h")
        private List<Versioned<Integer>> history = List.of(Versioned.of(2), Versioned.of(1));

        @Counter
        private long plain;

        @Counter(aggregate = true)
        @Column(family = "s")
        private long sum;

        @DynamicColumns(family = "m")
        private Map<LocalDate, Long> byDay = Map.of(LocalDate.of(2024, 2, 29), Long.MAX_VALUE);

        @DynamicColumns(family = "n")
        private Map<Long, String> byNumber = Map.of(5L, "five");
    }

    @Table(value = "t", family = "d")
    record Blob(@Id ByteString id, String name) {}

    private static final String FIRST = """
            {"id":"a","title":{"value":"x","timestamp":"2020-01-01T00:00:00Z"},"state":"x",
             "log":[{"value":"x","timestamp":"2020-01-01T00:00:00Z"}],"@timestamps":{"state":"2020-01-01T00:00:00Z"}}
            """;

    private static String at(String value, int year) {
        return FIRST.replace("\"x\"", "\"" + value + "\"").replace("2020", "" + year);
    }

    @Test
    void aRecordReplacesNewerVersionsAndKeepsOlderOnes() {
        try (Store store = Store.of(Doc.class)) {
            load(store, Doc.class, at("old", 2019) + at("new", 2022));
            assertThat(versions(store, "title")).containsExactly("new", "old");
            load(store, Doc.class, at("mid", 2020));
            for (String column : List.of("title", "state", "log")) {
                assertThat(versions(store, column)).containsExactly("mid", "old");
            }
        }
    }

    @Test
    void versionsWithNoTimestampAreAddedOnceAndShow() {
        try (Store store = Store.of(Doc.class)) {
            load(store, Doc.class, at("a", 2999));
            for (int i = 0; i < 2; i++) {
                load(store, Doc.class, "{\"id\":\"a\",\"title\":\"c\",\"state\":\"c\",\"log\":[\"c\",\"b\",\"a\"]}");
                assertThat(versions(store, "title")).containsExactly("c", "a");
                assertThat(versions(store, "state")).containsExactly("c", "a");
                assertThat(versions(store, "log")).containsExactly("c", "b", "a");
            }
        }
    }

    @Test
    void aVersionedValueThatARecordLeavesOutIsClearedOnce() {
        try (Store store = Store.of(Doc.class)) {
            load(store, Doc.class, FIRST);
            load(store, Doc.class, "{\"id\":\"a\"}");
            load(store, Doc.class, "{\"id\":\"a\"}");
            Doc doc = store.template.findById("a", Doc.class).orElseThrow();
            assertThat(doc.title().isEmpty()).isTrue();
            assertThat(doc.state()).isNull();
            assertThat(versions(store, "title")).containsExactly("", "x");
            assertThat(versions(store, "log")).containsExactly("x");
        }
    }

    @Test
    void expiringCellsKeepTheirTimesAndReadOnlyColumnsAreRestored() {
        try (Store from = Store.of(Session.class);
                Store to = Store.of(Session.class)) {
            long micros = Instant.now().minusSeconds(3600).toEpochMilli() * 1000;
            for (String qualifier : List.of("version", "score", "p:home")) {
                from.put("t", "a", "d", qualifier, micros, ByteString.copyFromUtf8("3"));
            }
            from.put("t", "a", "m", "k", micros + 1000, ByteString.copyFromUtf8("4"));
            from.put("t", "a", "d", "hits", micros, ByteString.fromHex("0000000000000009"));
            from.put("t", "bare", "d", "user", micros, ByteString.EMPTY);
            to.put("t", "a", "d", "p:stale", "1");
            to.put("t", "a", "d", "p:home", "1");
            load(to, Session.class, export(from, Session.class));
            assertThat(cells(to, "a")).hasSize(5).isEqualTo(cells(from, "a"));
            assertThat(cells(to, "bare")).isEqualTo(cells(from, "bare"));

            String noScore = "{\"id\":\"a\",\"user\":\"u\"}";
            load(to, Session.class, noScore);
            assertThat(to.cells("t", "a")).containsOnlyKeys("d:user", "d:score");
            load(to, Session.class, "{\"id\":\"a\",\"score\":8}" + noScore);
            assertThat(to.cells("t", "a")).containsEntry("d:score", "8");
        }
    }

    @Test
    void everyKindOfPropertyComesBackEqualHoweverOftenItIsImported() {
        try (Store from = Store.of(NoGetters.class);
                Store to = Store.of(NoGetters.class)) {
            Composite id = from.template.save(from.template.save(new NoGetters())).id;
            from.template.increment(id, NoGetters.class, "plain", 3);
            from.template.increment(id, NoGetters.class, "sum", -4);
            String records = export(from, NoGetters.class);
            load(to, NoGetters.class, records);
            load(to, NoGetters.class, records);
            NoGetters copy = to.template.findById(id, NoGetters.class).orElseThrow();
            assertThat(copy)
                    .usingRecursiveComparison()
                    .withEqualsForType(Object::equals, StringValue.class)
                    .withEqualsForType(Object::equals, Composite.class)
                    .ignoringFields("history.source")
                    .isEqualTo(from.template.findById(id, NoGetters.class).orElseThrow());
            assertThat(List.of(copy.version, copy.plain, copy.sum)).containsExactly(2L, 3L, -4L);
            assertThat(export(to, NoGetters.class)).isEqualTo(records);
        }
    }

    @Test
    void byteKeysComeBackEqual() {
        try (Store from = Store.of(Blob.class);
                Store to = Store.of(Blob.class)) {
            Blob blob = from.template.save(new Blob(ByteString.fromHex("00ff0a"), "b"));
            load(to, Blob.class, export(from, Blob.class));
            assertThat(to.template.findById(blob.id(), Blob.class)).contains(blob);
        }
    }

    private static <T> String export(Store store, Class<T> type) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new JsonLines(store.template).export(RowQuery.of(type).allowScan(), out);
        return out.toString(UTF_8);
    }

    private static void load(Store store, Class<?> type, String records) {
        new JsonLines(store.template).importFrom(new ByteArrayInputStream(records.getBytes(UTF_8)), "records", type);
    }

    private static List<RowCell> cells(Store store, String key) {
        return Emulator.client().readRow(store.table("t"), key).getCells();
    }

    private static List<String> versions(Store store, String qualifier) {
        return cells(store, "a").stream()
                .filter(cell -> cell.getQualifier().toStringUtf8().equals(qualifier))
                .map(cell -> cell.getValue().toStringUtf8().replace("\"", ""))
                .toList();
    }
}
