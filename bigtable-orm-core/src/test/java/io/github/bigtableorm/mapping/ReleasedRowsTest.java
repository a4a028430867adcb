package io.github.bigtableorm.mapping;

import static io.github.bigtableorm.query.Criteria.where;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.cloud.bigtable.data.v2.models.Mutation;
import com.google.cloud.bigtable.data.v2.models.RowMutation;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.mapping.ReleasedEntities.Beside;
import io.github.bigtableorm.mapping.ReleasedEntities.Binary;
import io.github.bigtableorm.mapping.ReleasedEntities.Counted;
import io.github.bigtableorm.mapping.ReleasedEntities.Historic;
import io.github.bigtableorm.mapping.ReleasedEntities.Left;
import io.github.bigtableorm.mapping.ReleasedEntities.Locked;
import io.github.bigtableorm.mapping.ReleasedEntities.Maps;
import io.github.bigtableorm.mapping.ReleasedEntities.Patched;
import io.github.bigtableorm.mapping.ReleasedEntities.Plain;
import io.github.bigtableorm.mapping.ReleasedEntities.Right;
import io.github.bigtableorm.query.Update;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.testbed.Emulator;
import io.github.bigtableorm.testbed.Store;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.Range;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Cells as commit 1bab2d6 wrote them. Every later release must read them and write over them, so never regenerate. */
@ParameterizedClass
@EnumSource(ReleasedRowsTest.Stamped.class)
class ReleasedRowsTest {

    enum Stamped {
        AS_WRITTEN,
        BY_A_FAST_CLOCK
    }

    private static final String SUM_FAMILY = "s";
    private static final List<Object> ENTITIES = List.of(
            new Plain("full", "Åse", List.of(1, 2), -150L, true),
            new Plain("nulls", null, null, 5L, null),
            new Plain("empty", null, null, null, null),
            new Binary("full", "raw"),
            new Binary("empty", null),
            new Locked("full", 2L, "two"),
            new Historic("full", Versioned.of(72), "glad", List.of(Versioned.of("grew"), Versioned.of("born"))),
            new Historic("cleared", Versioned.empty(), "calm", List.of()),
            new Counted("full", "page", 7, 70),
            new Maps("full", "box", Map.of("a", "1", "b", "2"), Map.of(-5, "low", 42, "high")),
            new Beside("full", "box", Map.of("a", "1", "z", "2")),
            new Patched("full", "Ada", 2),
            new Patched("migrated", "Grace", 0),
            new Left("full", "left"),
            new Right("full", "right", Map.of("a", "1")));

    private final Stamped stamped;
    private final Store store = ReleasedEntities.open();
    private final BigtableTemplate template = store.template;

    ReleasedRowsTest(Stamped stamped) {
        this.stamped = stamped;
    }

    @BeforeEach
    void plantCells() throws IOException {
        List<JsonNode> cells;
        try (InputStream in = ReleasedRowsTest.class.getResourceAsStream("/format-1/rows.jsonl")) {
            cells = JsonMapper.shared()
                    .readerFor(JsonNode.class)
                    .<JsonNode>readValues(in)
                    .readAll();
        }
        long shift = shift(cells);
        for (JsonNode cell : cells) {
            String family = cell.get("family").asString();
            String qualifier = cell.get("qualifier").asString();
            byte[] value = Base64.getDecoder().decode(cell.get("valueBase64").asString());
            Mutation mutation = family.equals(SUM_FAMILY)
                    ? Mutation.create()
                            .addToCell(
                                    family,
                                    qualifier,
                                    micros(cell),
                                    ByteBuffer.wrap(value).getLong())
                    : Mutation.create()
                            .setCell(
                                    family,
                                    ByteString.copyFromUtf8(qualifier),
                                    micros(cell) + shift,
                                    ByteString.copyFrom(value));
            Emulator.client()
                    .mutateRow(RowMutation.create(
                            store.table(cell.get("table").asString()),
                            cell.get("rowKey").asString(),
                            mutation));
        }
    }

    @AfterEach
    void close() {
        store.close();
    }

    @Test
    void everyRowReadsWhole() {
        ENTITIES.forEach(this::assertStored);

        assertThat(history("full", "height")).containsExactly(72, 70);
        assertThat(history("full", "mood")).containsExactly("glad", "calm");
        assertThat(history("cleared", "height")).containsExactly(null, 70);
    }

    @Test
    void savesReplacePlainColumnsAndMaps() {
        List<Object> replacements = List.of(
                new Plain("full", null, List.of(3), null, false),
                new Plain("nulls", null, null, null, null),
                new Plain("empty", "filled", List.of(), 1L, true),
                new Binary("full", null),
                new Binary("empty", "filled"),
                new Maps("full", "crate", Map.of("b", "3", "c", "4"), Map.of(42, "higher", 0, "zero")),
                new Beside("full", "crate", Map.of("a", "3", "m", "4")),
                new Patched("migrated", "Hopper", 0),
                new Left("full", "port"),
                new Right("full", "starboard", Map.of("b", "2")));

        replacements.forEach(template::save);

        replacements.forEach(this::assertStored);
    }

    @Test
    void savesLeaveCountersAlone() {
        template.save(new Counted("full", "sheet", 0, 0));
        template.save(new Patched("full", "Lovelace", 0));

        assertStored(new Counted("full", "sheet", 7, 70));
        assertStored(new Patched("full", "Lovelace", 2));
    }

    @Test
    void theLockGoesOnFromItsStoredVersion() {
        assertThatThrownBy(() -> template.save(new Locked("full", 1L, "stale")))
                .isInstanceOf(OptimisticLockingFailureException.class);

        template.save(new Locked("full", 2L, "three"));
        assertStored(new Locked("full", 3L, "three"));
        assertThat(template.update("full", Update.of(Locked.class).set("name", "four")))
                .isTrue();
        assertStored(new Locked("full", 4L, "four"));

        template.delete(new Locked("full", 4L, "four"));
        assertThat(store.keys("locked")).isEmpty();
    }

    @Test
    void loadingChangingAndSavingAddsToTheHistory() {
        Historic loaded = template.findById("full", Historic.class).orElseThrow();
        List<Versioned<String>> log =
                List.of(Versioned.of("left"), loaded.log().get(0), loaded.log().get(1));

        template.save(new Historic("full", Versioned.of(75), "sad", log));

        assertThat(history("full", "height")).containsExactly(75, 72, 70);
        assertThat(history("full", "mood")).containsExactly("sad", "glad", "calm");
        assertThat(history("full", "log")).containsExactly("left", "grew", "born");
    }

    @Test
    void anUpdateAddsTheCurrentVersion() {
        update("full", Update.of(Historic.class).set("height", Versioned.of(75)).set("mood", "sad"));
        update("cleared", Update.of(Historic.class).set("height", Versioned.of(71)));

        assertThat(history("full", "height")).containsExactly(75, 72, 70);
        assertThat(history("full", "mood")).containsExactly("sad", "glad", "calm");
        assertThat(history("cleared", "height")).containsExactly(71, null, 70);
    }

    @Test
    void updatesChangeOnlyWhatTheyName() {
        update(
                "full",
                Update.of(Plain.class)
                        .set("weight", 1L)
                        .remove("ripe")
                        .when(where(Plain::name).is("Åse")));
        update(
                "empty",
                Update.of(Plain.class)
                        .set("name", "filled")
                        .when(where(Plain::name).isNull()));
        update("full", Update.of(Binary.class).remove("name"));
        update("empty", Update.of(Binary.class).set("name", "filled"));
        update(
                "full",
                Update.of(Maps.class)
                        .put("tags", "a", "9")
                        .removeEntry("tags", "b")
                        .removeEntry("alone", -5));
        update("full", Update.of(Beside.class).put("rest", "z", "9"));
        update("full", Update.of(Patched.class).set("fullName", "Lovelace"));
        update("full", Update.of(Right.class).put("tags", "a", "9"));

        assertStored(new Plain("full", "Åse", List.of(1, 2), 1L, null));
        assertStored(new Plain("empty", "filled", null, null, null));
        assertStored(new Binary("full", null));
        assertStored(new Binary("empty", "filled"));
        assertStored(new Maps("full", "box", Map.of("a", "9"), Map.of(42, "high")));
        assertStored(new Beside("full", "box", Map.of("a", "1", "z", "9")));
        assertStored(new Patched("full", "Lovelace", 2));
        assertStored(new Right("full", "right", Map.of("a", "9")));
        assertStored(new Left("full", "left"));
    }

    @Test
    void conditionsSeeOnlyWhatIsCurrent() {
        Update<Plain> superseded =
                Update.of(Plain.class).remove("name").when(where(Plain::name).is("first"));

        assertThat(template.update("full", superseded)).isFalse();
        for (Object entity : ENTITIES) {
            assertThatThrownBy(() -> template.insert(entity)).isInstanceOf(DuplicateKeyException.class);
            assertStored(entity);
        }
    }

    @Test
    void incrementsGoOnFromTheStoredCounts() {
        assertThat(template.increment("full", Counted.class, "hits", 1)).isEqualTo(8);
        assertThat(template.increment("full", Counted.class, "total", 1)).isEqualTo(71);
        assertThat(template.increment("full", Patched.class, "hits", 1)).isEqualTo(3);

        assertStored(new Counted("full", "page", 8, 71));
        assertStored(new Patched("full", "Ada", 3));
    }

    @Test
    void deletesTakeOneEntityWhole() {
        for (Object entity : ENTITIES) {
            assertStored(entity);
            template.deleteById(template.idOf(entity), entity.getClass());
            assertThat(template.findById(template.idOf(entity), entity.getClass()))
                    .isEmpty();
        }

        assertThat(List.of("plain", "binary", "locked", "history", "counted", "maps", "beside", "patched", "shared"))
                .allSatisfy(table -> assertThat(store.keys(table)).isEmpty());
    }

    private void update(String id, Update<?> update) {
        assertThat(template.update(id, update)).isTrue();
    }

    private void assertStored(Object entity) {
        Object stored =
                template.findById(template.idOf(entity), entity.getClass()).orElse(null);
        assertThat(stored).isEqualTo(entity);
    }

    private List<Object> history(String id, String property) {
        return template.findHistory(id, Historic.class, property, Range.unbounded(), Limit.unlimited()).stream()
                .map(Versioned::value)
                .toList();
    }

    /** Puts the oldest cell two seconds ahead of now. Sums are at timestamp 0 by any clock. */
    private long shift(List<JsonNode> cells) {
        long oldest = cells.stream()
                .mapToLong(ReleasedRowsTest::micros)
                .filter(micros -> micros > 0)
                .min()
                .orElseThrow();
        return stamped == Stamped.AS_WRITTEN ? 0 : (System.currentTimeMillis() + 2000) * 1000 - oldest;
    }

    private static long micros(JsonNode cell) {
        return cell.get("timestampMicros").asLong();
    }
}
