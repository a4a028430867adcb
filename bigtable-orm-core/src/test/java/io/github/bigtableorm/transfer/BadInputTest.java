package io.github.bigtableorm.transfer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.bigtableorm.key.KeyStrategy;
import io.github.bigtableorm.mapping.Column;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.testbed.Store;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.data.annotation.Id;
import org.springframework.util.unit.DataSize;

class BadInputTest {

    record Box(int width, String label) {}

    @Table(value = "t", family = "d")
    @SuppressWarnings("ArrayRecordComponent")
    record Item(
            @Id String id,
            int grams,
            String name,
            List<Box> boxes,
            int[] sizes,
            DayOfWeek day,
            LocalDate date,
            @Column(family = "h") List<Versioned<String>> log) {}

    @Table(value = "r", family = "d")
    record Drawn(@Id @KeyStrategy("{#uuid}") String id, String name) {}

    @Table(value = "n", family = "d")
    record Named(@Id @KeyStrategy("{name}") String id, String name) {}

    @AutoClose
    private static final Store STORE = Store.of(Item.class, Drawn.class, Named.class);

    private final JsonLines lines = new JsonLines(STORE.template);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            "grams":null                      | null does not fit the type int
            "boxes":[{"width":null}]          | null does not fit the type int
            "sizes":[1,null]                  | null does not fit the type int
            "grams":"12"                      | a number without quotes
            "grams":""                        | a number without quotes
            "grams":1.5                       | a number without quotes
            "grams":99999999999               | that fits int
            "grams":[1]                       | a number without quotes
            "name":5                          | text in quotes
            "day":3                           | one of [MONDAY
            "day":""                          | one of [MONDAY
            "date":"01/02/2024"               | ISO 8601
            "date":""                         | ISO 8601
            "boxes":{"width":1}               | an array
            "boxes":[""]                      | the JSON form of Box
            "colour":1                        | colour
            "boxes":[{"width":1,"colour":1}]  | /0/colour
            "boxes":[{"width":1,"width":2}]   | width
            "name":"a","name":"b"             | comes twice
            "log":[{"value":"a","timestamp":5}] | a time such as
            "name":{"@text":"5"}              | the stored form of a value
            "grams":1 "name":"n"              | "grams":1 "name"
            "grams":NaN                       | malformed JSON
            "grams":1,                        | malformed JSON
            "grams":1500.0                    | a number without quotes
            "grams":+1                        | malformed JSON
            "grams":1 /* g */                 | malformed JSON
            "grams":[1}                       | malformed JSON
            "grams":[1                        | malformed JSON
            """)
    void aBadRecordIsExplainedWithoutParserSettings(String field, String reason) {
        assertThatThrownBy(() -> lines.importFrom(text("\n{\"id\":\"a\"," + field + "}"), "in", Item.class))
                .hasMessageContainingAll("in, line 2", reason)
                .message()
                .doesNotContain("Feature", "Coercion", "ALLOW_", "REDACTED");
    }

    @Test
    void aPrimitiveThatIsLeftOutHasItsDefault() {
        assertThat(lines.read(text("{\"id\":\"a\",\"boxes\":[{\"label\":\"l\"}]}"), "in", Item.class))
                .singleElement()
                .satisfies(item -> assertThat(item.boxes()).containsExactly(new Box(0, "l")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFF{\"id\":\"a\"}\r\n\r\n  \r\n{\"id\":\"b\"}",
                "{\n  \"id\":\n  \"a\"\n}\n{\n\"id\": \"b\"}\n",
                "[{\"id\":\"a\"},{\"id\":\"b\"}]",
                "\uFEFF\r\n[\r\n {\r\n  \"id\":\"a\"\r\n },\r\n {\"id\":\"b\"}\r\n]\r\n"
            })
    void theLayoutOfAFileChangesNothing(String file) {
        assertThat(lines.read(text(file), "in", Item.class).map(Item::id)).containsExactly("a", "b");
    }

    @Test
    void theReportSaysWhatWasImported() {
        String file = "{\"id\":\"p1\"}\n{\"id\":\"p2\"}\n7\n{\"id\":\"p3\"}\n";
        assertThatExceptionOfType(TransferException.class)
                .isThrownBy(() -> lines.importFrom(text(file), "in", Item.class))
                .satisfies(e -> assertThat(e.getSummary().records()).isEqualTo(2))
                .satisfies(e ->
                        assertThat(e.getBadRecord()).extracting(BadRecord::line).isEqualTo(3L));
        assertThat(STORE.keys("t")).contains("p1", "p2").doesNotContain("p3");
    }

    @Test
    void aFileInAnotherEncodingIsNotCalledMalformed() {
        for (Charset charset : List.of(UTF_16, UTF_16LE, ISO_8859_1)) {
            InputStream in = new ByteArrayInputStream("{\"id\":\"café\"}".getBytes(charset));
            assertThatThrownBy(() -> lines.importFrom(in, "in", Item.class))
                    .hasMessageContainingAll("in, line 1", "Save the file as UTF-8");
        }
    }

    @Test
    void aSourceThatFailsWithinARecordIsNoBadRecord() throws IOException {
        InputStream closed = InputStream.nullInputStream();
        closed.close();
        InputStream in = new SequenceInputStream(text("{\"id\":\"a\",\"boxes\":[{"), closed);
        assertThatThrownBy(() -> lines.skipBadRecords().importFrom(in, "in", Item.class))
                .hasMessageContaining("Cannot read in")
                .hasCauseInstanceOf(IOException.class);
    }

    @Test
    void anArrayThatIsCutShortIsReported() {
        assertThatThrownBy(() -> lines.read(text("[{\"id\":\"a\"},"), "in").toList())
                .hasMessageContaining("no closing ']'");
    }

    @Test
    void endlessRecordsAreRefusedAtTheLimits() {
        assertThatThrownBy(() -> lines.maxRecordSize(DataSize.ofKilobytes(1))
                        .importFrom(endless("{\"id\":\"", 'x'), "in", Item.class))
                .hasMessageContainingAll("1024 bytes", "maxRecordSize");
        assertThatThrownBy(() -> lines.importFrom(endless("{\"id\":", '['), "in", Item.class))
                .hasMessageContainingAll("past a limit", "500 levels")
                .hasMessageNotContaining("StreamRead");
        assertThatThrownBy(() -> lines.importFrom(text("{\"grams\":" + "9".repeat(1001) + "}"), "in", Item.class))
                .hasMessageContainingAll("past a limit", "1000");
    }

    @Test
    void aRecordNeedsAnIdUnlessItsPropertiesDecideIt() {
        for (Class<?> type : List.of(Item.class, Drawn.class)) {
            assertThatExceptionOfType(TransferException.class)
                    .isThrownBy(() -> lines.importFrom(text("{\"name\":\"n\"}"), "in", type))
                    .withMessageContaining("line 1")
                    .withMessageContaining("id");
        }
        lines.importFrom(text("{\"name\":\"n\"}"), "in", Named.class);
        assertThat(STORE.keys("n")).containsExactly("n");
        assertThat(STORE.keys("r")).isEmpty();
    }

    private static InputStream text(String text) {
        return new ByteArrayInputStream(text.getBytes(UTF_8));
    }

    @SuppressWarnings("InputStreamSlowMultibyteRead")
    private static InputStream endless(String start, char filler) {
        return new SequenceInputStream(text(start), new InputStream() {
            @Override
            public int read() {
                return filler;
            }
        });
    }
}
