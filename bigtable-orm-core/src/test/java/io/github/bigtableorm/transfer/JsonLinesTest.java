package io.github.bigtableorm.transfer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.codec.Encoding;
import io.github.bigtableorm.codec.JsonValue;
import io.github.bigtableorm.key.Composite;
import io.github.bigtableorm.mapping.Column;
import io.github.bigtableorm.mapping.Counter;
import io.github.bigtableorm.mapping.DynamicColumns;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.testbed.Store;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.Version;

class JsonLinesTest {

    record Key(String site, Instant at) {}

    @Table(value = "t", family = "d")
    record Device(
            @Id Key id,
            @Version Long version,
            double level,
            BigDecimal price,
            Optional<String> note,
            JsonValue doc,
            @Column(encoding = Encoding.BINARY) ByteString raw,
            @Column(family = "h") Versioned<String> firmware,
            @Counter long reboots,
            @DynamicColumns(family = "t") Map<Composite, String> tags) {}

    @Table(value = "f", family = "d")
    record Fruit(@Id String id, int grams) {}

    @TempDir
    Path directory;

    @Test
    void anExportImportsAsEqualEntities() {
        try (Store from = Store.of(Device.class);
                Store to = Store.of(Device.class)) {
            Key id = new Key("oslo", Instant.EPOCH);
            from.template.save(new Device(
                    id,
                    null,
                    Double.NaN,
                    new BigDecimal("19.90"),
                    Optional.of("é"),
                    JsonValue.of(" [1,\n2]"),
                    ByteString.fromHex("ff00"),
                    Versioned.of("1.2"),
                    0,
                    Map.of(Composite.of("a", 1L, Instant.EPOCH), "b")));
            from.template.increment(id, Device.class, "reboots", 3);
            Path file = directory.resolve("devices.jsonl.gz");
            new JsonLines(from.template).export(Device.class, file);
            new JsonLines(to.template).importFrom(file, Device.class);
            Device saved = from.template.findById(id, Device.class).orElseThrow();
            Device copy = to.template.findById(id, Device.class).orElseThrow();
            assertThat(copy).isEqualTo(saved);
            assertThat(copy.firmware().timestamp()).isEqualTo(saved.firmware().timestamp());
        }
    }

    @Test
    void badRecordsStopTheImportOrAreCollected() throws IOException {
        Path file = Files.writeString(
                directory.resolve("a.jsonl"),
                "\uFEFF{\"id\":\"a\",\"grams\":1}\r\n{\"id\":\"b\",\n{\"id\":\"c\",\"gram\":1}\n\n{\"id\":\"a\",\n \"grams\":2}");
        try (Store store = Store.of(Fruit.class)) {
            JsonLines lines = new JsonLines(store.template);
            assertThatThrownBy(() -> lines.importFrom(file, Fruit.class))
                    .hasMessageContainingAll("a.jsonl, line 2", "imported before it: 1");
            assertThat(lines.skipBadRecords().importFrom(file, Fruit.class).badRecords())
                    .extracting(BadRecord::line)
                    .containsExactly(2L, 3L);
            assertThat(store.template.findById("a", Fruit.class)).contains(new Fruit("a", 2));
        }
    }

    @Test
    void aWatchFinishesAHalfWrittenLineAfterARestart() throws IOException {
        Path file = Files.writeString(directory.resolve("a.jsonl"), "{\"id\":\"a\"}\n{\"id\":\"b\",\"gr");
        try (Store store = Store.of(Fruit.class)) {
            JsonLines lines = new JsonLines(store.template);
            try (DirectoryWatch watch = lines.watch(directory, Fruit.class)) {
                await().until(() -> watch.summary().records() == 1);
            }
            store.template.deleteById("a", Fruit.class);
            Files.writeString(file, "ams\":7}\n", StandardOpenOption.APPEND);
            try (DirectoryWatch watch = lines.watch(directory, Fruit.class)) {
                await().until(() -> watch.summary().records() > 0);
            }
            assertThat(store.keys("f")).containsExactly("b");
        }
    }
}
