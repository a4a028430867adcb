package io.github.bigtableorm.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.testbed.Emulator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A watch reads each record once and in order, whatever log rotation does to its file. */
class RotationTest {

    @TempDir
    Path directory;

    private final JsonLines lines =
            new JsonLines(BigtableTemplate.create(Emulator.client())).pollInterval(Duration.ofMillis(5));
    private int polls;

    private Path file(String name) {
        return directory.resolve(name);
    }

    private void append(String name, int... numbers) throws IOException {
        StringBuilder records = new StringBuilder();
        Arrays.stream(numbers).forEach(n -> records.append("{\"n\":").append(n).append("}\n"));
        Files.writeString(file(name), records, UTF_8, CREATE, APPEND);
    }

    private byte[] gzipped(String name) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            Files.copy(file(name), out);
        }
        return bytes.toByteArray();
    }

    /** What a watch reads before a record in the file that it comes to last. */
    private List<Object> poll() throws IOException {
        int end = - ++polls;
        append("zzz.jsonl", end);
        List<Object> seen = Collections.synchronizedList(new ArrayList<>());
        try (DirectoryWatch watch = lines.watch(directory, file(".place"), record -> seen.add(record.get("n")))) {
            await().pollInterval(Duration.ofMillis(5)).until(() -> seen.contains(end));
        }
        return seen.subList(0, seen.size() - 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"events.jsonl.1", "events.jsonl-20240131", "events-1.jsonl", "old.jsonl"})
    void aRenamedFileIsFinishedFirstAndNotReadAgainWhenCompressed(String rotated) throws IOException {
        append("events.jsonl", 1);
        assertThat(poll()).containsExactly(1);

        append("events.jsonl", 2);
        Files.move(file("events.jsonl"), file(rotated));
        append("events.jsonl", 3);
        assertThat(poll()).containsExactly(2, 3);

        Files.write(file(rotated + ".gz"), gzipped(rotated));
        Files.delete(file(rotated));
        assertThat(poll()).isEmpty();
    }

    @Test
    void aFileThatIsCopiedAndTruncatedIsFinishedInItsCopy() throws IOException {
        append("events.jsonl", 1);
        assertThat(poll()).containsExactly(1);

        append("events.jsonl", 2);
        Files.copy(file("events.jsonl"), file("events.jsonl.1"));
        Files.writeString(file("events.jsonl"), "");
        append("events.jsonl", 3);
        assertThat(poll()).containsExactly(2, 3);
    }

    @Test
    void aFileThatComesBackCompressedBitByBitIsWaitedFor() throws IOException {
        append("events.jsonl", IntStream.range(0, 20_000).toArray());
        assertThat(poll()).hasSize(20_000);

        append("events.jsonl", 20_000);
        byte[] archive = gzipped("events.jsonl");
        Files.delete(file("events.jsonl"));
        assertThat(poll()).isEmpty();
        Files.write(file("old.jsonl.gz"), Arrays.copyOf(archive, archive.length / 2));
        assertThat(poll()).isEmpty();
        Files.write(file("old.jsonl.gz"), archive);
        assertThat(poll()).containsExactly(20_000);
    }

    @Test
    void aFileThatGoesBackToEarlierContentIsReadAgain() throws IOException {
        for (int n : new int[] {1, 2, 1}) {
            Files.writeString(file("a.jsonl"), "");
            append("a.jsonl", n);
            assertThat(poll()).containsExactly(n);
        }
    }

    @Test
    void anEmptyFileThatIsRotatedStandsForNoOther() throws IOException {
        append("events.jsonl");
        for (int n = 0; n < 4; n++) {
            for (int age = n; age > 0; age--) {
                Files.move(file("events.jsonl." + age), file("events.jsonl." + (age + 1)));
            }
            Files.move(file("events.jsonl"), file("events.jsonl.1"));
            append("events.jsonl", n);
            assertThat(poll()).containsExactly(n);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 333})
    void aNewFileInTheInodeOfADeletedOneIsNewAndInItsTurn(int n) throws IOException {
        append("1.jsonl", 1);
        Files.setLastModifiedTime(file("1.jsonl"), FileTime.fromMillis(0));
        assertThat(poll()).containsExactly(1);

        append("2.jsonl", 2);
        // Unlike a delete, this is sure to reuse the inode.
        Files.move(file("1.jsonl"), file("3.jsonl"));
        Files.writeString(file("3.jsonl"), "");
        append("3.jsonl", n);
        assertThat(poll()).containsExactly(2, n);
    }

    @Test
    void aGzipFileThatIsFlushedRecordByRecordIsReadAsItGrows() throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file("a.jsonl.gz")), true)) {
            for (int n = 0; n < 3; n++) {
                out.write(("{\"n\":" + n + "}\n").getBytes(UTF_8));
                out.flush();
                assertThat(poll()).containsExactly(n);
            }
        }
    }

    @Test
    void theSameRecordsInANewFileAreNew() throws IOException {
        append("a.jsonl", 1);
        assertThat(poll()).containsExactly(1);

        append("b.jsonl", 1);
        assertThat(poll()).containsExactly(1);

        Files.write(file("again.jsonl.gz"), gzipped("a.jsonl"));
        assertThat(poll()).containsExactly(1);

        Files.delete(file("a.jsonl"));
        assertThat(poll()).isEmpty();
        append("c.jsonl", 1);
        assertThat(poll()).containsExactly(1);
    }
}
