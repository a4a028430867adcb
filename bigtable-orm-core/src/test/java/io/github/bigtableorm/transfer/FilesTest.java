package io.github.bigtableorm.transfer;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.testbed.Store;
import io.github.bigtableorm.testbed.StrictProxy;
import io.grpc.Status;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.data.annotation.Id;

/** Files and directories: written, read and watched. */
class FilesTest {

    @Table(value = "f", family = "d")
    record Fruit(@Id String id, int grams) {}

    private static final List<Fruit> FRUIT = List.of(new Fruit("a", 1), new Fruit("b", 2), new Fruit("c", 3));

    @TempDir
    Path directory;

    @AutoClose
    private final Store store = Store.of(Fruit.class);

    private final BigtableTemplate template = store.template;
    private final JsonLines lines = new JsonLines(template).pollInterval(Duration.ofMillis(10));

    @Test
    void aGzipFileIsExportedAndImported() throws IOException {
        template.saveAll(FRUIT, Fruit.class);
        Path file = directory.resolve("fruit.jsonl.gz");

        JsonLines jsonLines = new JsonLines(template);
        jsonLines.export(Fruit.class, file);

        template.deleteById("b", Fruit.class);

        TransferSummary summary = jsonLines.importFrom(file, Fruit.class);

        assertThat(summary.records()).isEqualTo(3);
        assertThat(store.keys("f")).containsExactly("a", "b", "c");
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
            assertThat(in.readAllBytes()).asString().startsWith("{\"id\":\"a\",\"grams\":1}\n");
        }
        byte[] whole = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(whole, whole.length - 12));
        assertThatThrownBy(() -> lines.importFrom(file, Fruit.class)).hasMessageContaining("fruit.jsonl.gz");
    }

    @Test
    void aDirectoryIsExportedInPartsAndImportedInNameOrder() throws IOException {
        template.saveAll(FRUIT, Fruit.class);
        Path parts = directory.resolve("parts");
        lines.exportToDirectory(RowQuery.of(Fruit.class).allowScan(), parts, 2, true);
        assertThat(parts.toFile().list()).containsOnly("part-00000000.jsonl.gz", "part-00000001.jsonl.gz");
        assertThat(lines.read(parts, Fruit.class)).isEqualTo(FRUIT);
        assertThatThrownBy(
                        () -> lines.exportToDirectory(RowQuery.of(Fruit.class).allowScan(), parts, 2, true))
                .hasMessageContaining("not empty");

        Files.writeString(parts.resolve("z.ndjson"), "{\"id\":\"a\",\"grams\":9}");
        Files.writeString(parts.resolve("notes.txt"), "not a record");
        List<TransferSummary> progress = new ArrayList<>();
        lines.onProgress(progress::add).importFrom(parts, Fruit.class);
        assertThat(progress).extracting(TransferSummary::records).containsExactly(4L);
        assertThat(template.findById("a", Fruit.class)).contains(new Fruit("a", 9));
    }

    @Test
    void aFailedExportLeavesNothingAndKeepsTheOldFile() throws IOException {
        template.saveAll(FRUIT, Fruit.class);
        store.put("f", "z", "d", "grams", "heavy");
        Path old = Files.writeString(directory.resolve("old.jsonl"), "old");
        assertThatExceptionOfType(TransferException.class).isThrownBy(() -> lines.export(Fruit.class, old));
        assertThatExceptionOfType(TransferException.class)
                .isThrownBy(() -> lines.exportToDirectory(
                        RowQuery.of(Fruit.class).allowScan(), directory.resolve("parts"), 1, false));
        assertThat(directory.toFile().list()).containsExactly("old.jsonl");
        assertThat(old).hasContent("old");
    }

    @Test
    void recordsWithNoTypeAreMaps() throws IOException {
        Path file = Files.writeString(directory.resolve("a.json"), "[{\"price\":19.90,\"tags\":[\"x\"]}]");

        try (Stream<Map<String, Object>> records = lines.read(file)) {
            assertThat(records).containsExactly(Map.of("price", new BigDecimal("19.90"), "tags", List.of("x")));
        }
    }

    @Test
    void skippedRecordsAreCollected() throws IOException {
        Path file = Files.writeString(directory.resolve("a.jsonl"), "{\"id\":\"a\",\"gram\":1}\n{\"id\":\"b\"}");
        JsonLines jsonLines = lines;

        List<BadRecord> skipped =
                jsonLines.skipBadRecords().importFrom(file, Fruit.class).badRecords();

        assertThat(skipped).singleElement().asString().contains("a.jsonl, line 1", "gram");
        assertThat(store.keys("f")).containsExactly("b");
    }

    @Test
    void aRowThatBigtableRefusesIsReportedWithItsLine() throws IOException {
        Path file = Files.writeString(directory.resolve("a.jsonl"), "{\"id\":\"a\"}\n{\"id\":\"b\"}\n");
        try (StrictProxy proxy = StrictProxy.start(1);
                Store through = store.sibling().through(proxy).open(Fruit.class)) {
            proxy.rejectRow(ByteString.copyFromUtf8("b"), Status.INVALID_ARGUMENT);
            assertThatThrownBy(() -> new JsonLines(through.template).importFrom(file, Fruit.class))
                    .hasMessageContainingAll("a.jsonl, line 2", "records imported: 1");
        }
    }

    @Test
    void aWatchWaitsForTheEndOfALineAndMayReadARecordTwice() throws IOException {
        Path file = Files.writeString(
                directory.resolve("a.jsonl"), "{\"id\":\"a\",\"grams\":1}\n{\"id\":\"a\",\"grams\":2");
        JsonLines jsonLines = lines;

        try (DirectoryWatch watch = jsonLines.watch(directory, Fruit.class)) {

            await().until(() -> watch.summary().records() == 1);
            Files.writeString(file, "5}\n", APPEND);
            Files.writeString(directory.resolve("b.jsonl"), "{\"id\":\"b\"}\n");
            await().until(() -> watch.summary().records() == 3);
        }
        try (DirectoryWatch again = lines.watch(directory, directory.resolve(".another"), Fruit.class)) {
            await().until(() -> again.summary().records() == 3);
        }
        assertThat(template.findAllById(List.of("a", "b"), Fruit.class))
                .containsExactly(new Fruit("a", 25), new Fruit("b", 0));
    }

    @Test
    void aFileThatIsReplacedWhileNoWatchRunsIsReadFromItsStart() throws IOException {
        List<Object> seen = new CopyOnWriteArrayList<>();
        for (String content : List.of("{\"n\":1}\n", "{\"n\":2}\n{\"n\":3}\n")) {
            Files.writeString(directory.resolve("a.jsonl"), content);
            try (DirectoryWatch watch =
                    lines.watch(directory, directory.resolve(".place"), record -> seen.add(record.get("n")))) {
                await().until(() -> watch.summary().records() == content.lines().count());
            }
        }
        assertThat(seen).containsExactly(1, 2, 3);
    }

    @Test
    void aBadRecordEndsAWatchAndIsNotSkippedByARestart() throws IOException {
        Files.writeString(directory.resolve("a.jsonl"), "{\"id\":\"a\"}\n{\"id\":\"b\",\"gram\":1}\n");
        for (int start = 0; start < 2; start++) {
            try (DirectoryWatch watch = lines.watch(directory, Fruit.class)) {
                assertThatThrownBy(() -> watch.completion().join()).hasMessageContaining("line 2");
            }
        }
        assertThat(store.keys("f")).containsExactly("a");
    }
}
