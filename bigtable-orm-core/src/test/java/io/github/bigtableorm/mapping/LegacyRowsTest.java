package io.github.bigtableorm.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.mapping.LegacyEntities.Person;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.testbed.Store;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.Base64;
import java.util.Comparator;
import java.util.Date;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.Range;
import org.springframework.util.CollectionUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;

/** Rows as BetterCloud bigtable-orm 4.0.0 wrote them, against the Java values that went in. */
class LegacyRowsTest {

    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    private static Store legacy;
    private static List<JsonNode> rows;

    @BeforeAll
    static void plantCells() throws IOException {
        legacy = open();
        try (InputStream cells = LegacyRowsTest.class.getResourceAsStream("/legacy/rows.jsonl");
                InputStream expected = LegacyRowsTest.class.getResourceAsStream("/legacy/expected.json")) {
            for (JsonNode cell :
                    JSON.readerFor(JsonNode.class).<JsonNode>readValues(cells).readAll()) {
                legacy.put(
                        cell.get("table").asString(),
                        cell.get("rowKey").asString(),
                        cell.get("family").asString(),
                        cell.get("qualifier").asString(),
                        cell.get("timestampMicros").asLong(),
                        ByteString.copyFrom(Base64.getDecoder()
                                .decode(cell.get("valueBase64").asString())));
            }
            rows = List.copyOf(JSON.readTree(expected).get("rows").values());
        }
    }

    private static Store open() {
        return Store.of(LegacyEntities.ALL.toArray(Class<?>[]::new));
    }

    /** Every entity of every type, by its row key. */
    private static Map<String, Object> readAll(Store store) {
        Map<String, Object> entities = new HashMap<>();
        LegacyEntities.ALL.forEach(type -> collect(store, type, entities));
        return entities;
    }

    private static <T> void collect(Store store, Class<T> type, Map<String, Object> entities) {
        for (T entity : store.template.find(RowQuery.of(type))) {
            Object id = store.template.idOf(entity);
            assertThat(store.template.findById(id, type))
                    .get()
                    .usingRecursiveComparison()
                    .withEqualsForType(Double::equals, Double.class)
                    .withEqualsForType(Float::equals, Float.class)
                    .isEqualTo(entity);
            assertThat(entities.put(store.context.layout(type).rowKey(id).toStringUtf8(), entity))
                    .isNull();
        }
    }

    @Test
    void everyRowReadsAsItWasWritten() {
        Map<String, Object> entities = readAll(legacy);
        assertThat(entities).hasSize(41).hasSameSizeAs(rows);
        for (JsonNode row : rows) {
            Object entity = entities.get(row.get("rowKey").asString());
            assertThat(entity.getClass().getSimpleName())
                    .isEqualTo(row.get("entity").asString());
            Object id = legacy.template.idOf(entity);
            row.get("keyComponents")
                    .forEachEntry((name, part) -> assertMatches(id instanceof Record ? field(id, name) : id, part));
            row.get("fields").forEachEntry((name, field) -> {
                Object actual = field(entity, name);
                // An untyped map cannot keep its value types, there or here.
                assertMatches(
                        actual instanceof Versioned<?> version ? version.value() : actual,
                        field.get(field.get("peerReadBackEqual").asBoolean() ? "expected" : "peerReadBack"));
            });
        }
    }

    @Test
    void savingGivesTheSameKeysAndEquivalentJson() {
        Store copy = open();
        readAll(legacy).values().forEach(copy.template::save);
        for (JsonNode row : rows) {
            String table = row.get("table").asString();
            String key = row.get("rowKey").asString();
            assertThat(copy.keys(table)).isEqualTo(legacy.keys(table));
            assertThat(documents(copy.cells(table, key))).as(key).isEqualTo(documents(legacy.cells(table, key)));
        }
    }

    /** Both libraries read an empty cell as they read an absent one. Doubles count by value, not by their digits. */
    private static Map<String, Object> documents(Map<String, String> cells) {
        Map<String, Object> documents = new TreeMap<>();
        cells.forEach((column, json) -> {
            if (!json.isEmpty()) {
                documents.put(column, column.equals("s:dec") ? json : JSON.readValue(json, Object.class));
            }
        });
        return documents;
    }

    @Test
    void historiesAndTimestampsAreThoseThatWereWritten() {
        List<JsonNode> people = rows.stream()
                .filter(row -> row.get("entity").asString().equals("Person"))
                .toList();
        assertThat(people).hasSize(8);
        for (JsonNode row : people) {
            String ssn = row.get("rowKey").asString();
            JsonNode height = row.get("fields").get("heightInches");
            List<JsonNode> writes = height.get("writes")
                    .valueStream()
                    .sorted(Comparator.comparingLong(
                            write -> -write.get("timestampMillis").asLong()))
                    .toList();
            List<Versioned<Integer>> history = legacy.template.findHistory(
                    ssn, Person.class, "heightInches", Range.unbounded(), Limit.unlimited());

            assertThat(history).zipSatisfy(writes, (version, write) -> {
                assertMatches(version.value(), write.get("value"));
                assertThat(version.timestamp().toEpochMilli())
                        .isEqualTo(write.get("timestampMillis").asLong());
            });
            assertThat(legacy.template
                            .findById(ssn, Person.class)
                            .orElseThrow()
                            .heightInches()
                            .timestamp()
                            .toEpochMilli())
                    .isEqualTo(height.get("expectedTimestampMillis").asLong());
        }
    }

    private static Object field(Object owner, String name) {
        return new DirectFieldAccessor(owner).getPropertyValue(name);
    }

    private static void assertMatches(Object actual, JsonNode expected) {
        if (expected.isNull()) {
            assertThat(actual).isNull();
        } else if (expected.has("fields")) {
            expected.get("fields").forEachEntry((name, value) -> assertMatches(field(actual, name), value));
        } else if (expected.has("items")) {
            List<?> items = actual instanceof List<?> list ? list : CollectionUtils.arrayToList(actual);
            assertThat(items).zipSatisfy(expected.get("items"), LegacyRowsTest::assertMatches);
        } else if (expected.has("entries")) {
            assertThat(((Map<?, ?>) actual).entrySet()).zipSatisfy(expected.get("entries"), (entry, wanted) -> {
                assertMatches(entry.getKey(), wanted.get("key"));
                assertMatches(entry.getValue(), wanted.get("value"));
            });
        } else if (expected.has("hex")) {
            assertThat(actual)
                    .isEqualTo(HexFormat.of().parseHex(expected.get("hex").asString()));
        } else if (expected.has("epochMillis")) {
            assertThat(actual)
                    .isEqualTo(Date.from(
                            Instant.ofEpochMilli(expected.get("epochMillis").asLong())));
        } else if (expected.has("bitsHex")) {
            long bits = actual instanceof Float single
                    ? Integer.toUnsignedLong(Float.floatToIntBits(single))
                    : Double.doubleToLongBits((Double) actual);
            assertThat(bits)
                    .isEqualTo(Long.parseUnsignedLong(expected.get("bitsHex").asString(), 16));
        } else {
            assertThat(actual.getClass().getName())
                    .endsWith(expected.get("type").asString());
            assertThat(actual instanceof Enum<?> constant ? constant.name() : actual.toString())
                    .isEqualTo(expected.get("value").asString());
        }
    }
}
