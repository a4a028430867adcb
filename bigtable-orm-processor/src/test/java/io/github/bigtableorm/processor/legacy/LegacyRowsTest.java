package io.github.bigtableorm.processor.legacy;

import static io.github.bigtableorm.processor.legacy.ExpectedRow.property;
import static io.github.bigtableorm.processor.legacy.ExpectedRow.value;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.bigtable.data.v2.models.RowCell;
import com.google.cloud.bigtable.data.v2.models.RowMutation;
import com.google.cloud.bigtable.data.v2.models.TableId;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.processor.EmulatedTables;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.beans.BeanUtils;
import org.springframework.data.repository.CrudRepository;
import org.springframework.util.ClassUtils;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.DoubleNode;

/** Generated entities against cells that BetterCloud bigtable-orm 4.0.0 wrote. */
class LegacyRowsTest {

    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();
    private static final List<Class<?>> ENTITIES = List.of(
            MyEntity.class, Regional.class, Pokemon.class, Digimon.class, Person.class, Scalars.class, Composite.class);

    private static List<JsonNode> cells;
    private static EmulatedTables theirs;
    private static EmulatedTables ours;

    @BeforeAll
    static void plantTheirCells() throws Exception {
        theirs = new EmulatedTables(ENTITIES);
        ours = new EmulatedTables(ENTITIES);
        try (InputStream lines = LegacyRowsTest.class.getResourceAsStream("/legacy/rows.jsonl")) {
            cells = JSON.readerFor(JsonNode.class).<JsonNode>readValues(lines).readAll();
        }
        for (JsonNode cell : cells) {
            theirs.client.mutateRow(RowMutation.create(
                            TableId.of(cell.get("table").asString()),
                            cell.get("rowKey").asString())
                    .setCell(
                            cell.get("family").asString(),
                            ByteString.copyFromUtf8(cell.get("qualifier").asString()),
                            cell.get("timestampMicros").asLong(),
                            ByteString.copyFrom(Base64.getDecoder()
                                    .decode(cell.get("valueBase64").asString()))));
        }
    }

    @AfterAll
    static void stop() {
        theirs.close();
        ours.close();
    }

    static Stream<ExpectedRow> rows() throws IOException {
        try (InputStream file = LegacyRowsTest.class.getResourceAsStream("/legacy/expected.json")) {
            return JSON.readTree(file).get("rows").valueStream().map(ExpectedRow::new);
        }
    }

    @Test
    void everyRowIsFoundByExactlyOneEntity() {
        List<String> found = new ArrayList<>();
        for (Class<?> type : ENTITIES) {
            repository(theirs, type)
                    .findAll()
                    .forEach(entity -> found.add(property(entity, "get", "key").toString()));
        }

        assertThat(found)
                .containsExactlyInAnyOrderElementsOf(cells.stream()
                        .map(cell -> cell.get("rowKey").asString())
                        .distinct()
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("rows")
    void readsWhatWasWritten(ExpectedRow row) {
        Object entity = repository(theirs, row.entity()).findById(row.key()).orElseThrow();

        assertThat(row.key()).hasToString(row.rowKey());
        row.fields().forEachEntry((name, field) -> {
            // JSON does not keep the types in a Map<String, Object>; then the writer's own reading is the measure.
            assertThat(property(entity, "get", name))
                    .as(name)
                    .usingRecursiveComparison()
                    .withEqualsForType(Double::equals, Double.class)
                    .withEqualsForType(Float::equals, Float.class)
                    .isEqualTo(value(field.get(field.has("peerReadBack") ? "peerReadBack" : "expected")));
            if (field.has("expectedTimestampMillis")) {
                assertThat(property(entity, "get", name + "Timestamp"))
                        .isEqualTo(field.get("expectedTimestampMillis").asLong());
            }
        });
    }

    @ParameterizedTest
    @MethodSource("rows")
    void writesTheSameKeyAndEquivalentCells(ExpectedRow row) {
        CrudRepository<Object, Object> repository = repository(ours, row.entity());
        Object entity = BeanUtils.instantiateClass(row.entity());
        property(entity, "set", "key", row.key());

        if (entity instanceof Person person) {
            for (JsonNode write : row.fields().get("heightInches").get("writes")) {
                person.setHeightInches(
                        (Integer) value(write.get("value")),
                        write.get("timestampMillis").asLong());
                repository.save(person);
            }
            assertThat(stored(ours, row)).isEqualTo(stored(theirs, row));
        } else {
            row.fields().forEachEntry((name, field) -> property(entity, "set", name, value(field.get("expected"))));
            repository.save(entity);
            assertThat(newestValues(stored(ours, row))).isEqualTo(newestValues(stored(theirs, row)));
        }
    }

    private static List<RowCell> stored(EmulatedTables tables, ExpectedRow row) {
        return tables.client.readRow(TableId.of(row.table()), row.rowKey()).getCells();
    }

    /** An empty cell and an absent one both mean null, and the order of an object's members means nothing. */
    private static Map<String, JsonNode> newestValues(List<RowCell> cells) {
        Map<String, JsonNode> newest = new TreeMap<>();
        cells.forEach(cell -> newest.putIfAbsent(
                cell.getFamily() + ":" + cell.getQualifier().toStringUtf8(),
                JSON.readTree(cell.getValue().toByteArray())));
        newest.values().removeIf(JsonNode::isMissingNode);
        // JDK 17 spelled the double 2.0E23 as 1.9999999999999998E23.
        newest.computeIfPresent(
                "s:dbl", (column, value) -> value.isNumber() ? DoubleNode.valueOf(value.doubleValue()) : value);
        return newest;
    }

    @SuppressWarnings("unchecked")
    private static CrudRepository<Object, Object> repository(EmulatedTables tables, Class<?> entity) {
        return (CrudRepository<Object, Object>)
                tables.repository(ClassUtils.resolveClassName(entity.getName() + "Repository", null));
    }
}
