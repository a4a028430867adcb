package io.github.bigtableorm.transfer;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Streams;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.operation.Engine;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.template.BigtableTemplate;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import org.springframework.util.unit.DataSize;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectReader;

/**
 * Exports entities to JSON Lines and imports them, in bounded memory. A file whose name ends in {@code .gz} is
 * compressed. A failure is a {@link TransferException}, which says how far the transfer had come.
 *
 * <p>Instances are immutable: each setting returns a new one.
 */
public final class JsonLines {

    private static final ObjectReader MAPS = RecordParser.MAPPER
            .readerForMapOf(Object.class)
            .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    private final Engine engine;
    private final TransferSettings settings;

    public JsonLines(BigtableTemplate template) {
        this(
                Engine.of(template.getEngine()),
                new TransferSettings(16 << 20, null, summary -> {}, Duration.ofMillis(500)));
    }

    private JsonLines(Engine engine, TransferSettings settings) {
        this.engine = engine;
        this.settings = settings;
    }

    private JsonLines with(
            int size, @Nullable Consumer<BadRecord> bad, Consumer<TransferSummary> progress, Duration poll) {
        return new JsonLines(engine, new TransferSettings(size, bad, progress, poll));
    }

    /** Passes over bad records, and collects them in the summary. By default the first one stops the transfer. */
    public JsonLines skipBadRecords() {
        return skipBadRecords(bad -> {});
    }

    /** As {@link #skipBadRecords()}, with a listener that hears of every one. It may throw to stop the transfer. */
    public JsonLines skipBadRecords(Consumer<BadRecord> listener) {
        return with(settings.maxRecordBytes(), listener, settings.onProgress(), settings.pollInterval());
    }

    /** The listener is called about every 10,000 records and at the end, on the thread that does the transfer. */
    public JsonLines onProgress(Consumer<TransferSummary> listener) {
        return with(settings.maxRecordBytes(), settings.onBadRecord(), listener, settings.pollInterval());
    }

    /** The largest record that is read. The default is 16 MiB. */
    public JsonLines maxRecordSize(DataSize size) {
        Assert.isTrue(
                size.toBytes() > 0 && size.toBytes() <= 1 << 29, "The record size must be from 1 byte to 512 MiB");
        return with((int) size.toBytes(), settings.onBadRecord(), settings.onProgress(), settings.pollInterval());
    }

    /** How long a watch waits between looks at its directory. The default is half a second. */
    public JsonLines pollInterval(Duration interval) {
        Assert.isTrue(interval.compareTo(Duration.ZERO) > 0, "The interval must be above 0");
        return with(settings.maxRecordBytes(), settings.onBadRecord(), settings.onProgress(), interval);
    }

    /** Exports every entity of a type to a file. */
    public <T> TransferSummary export(Class<T> type, Path file) {
        return export(RowQuery.of(type).allowScan(), file);
    }

    /** The file appears, or replaces the one that is there, only once it is whole. */
    public <T> TransferSummary export(RowQuery<T, T> query, Path file) {
        return export(query, file, export -> Staging.replace(file, out -> export.write(out, Long.MAX_VALUE)));
    }

    /** The stream is flushed and stays open. */
    public <T> TransferSummary export(RowQuery<T, T> query, OutputStream out) {
        return export(query, "a stream", export -> export.write(new BufferedOutputStream(out), Long.MAX_VALUE));
    }

    /** Exports to numbered files in a directory that is new or empty. They all appear at once. */
    public <T> TransferSummary exportToDirectory(
            RowQuery<T, T> query, Path directory, long recordsPerFile, boolean gzip) {
        Assert.isTrue(recordsPerFile > 0, "A file must take at least one record");
        return export(query, directory, export -> export.writeParts(directory, recordsPerFile, gzip));
    }

    private <T> TransferSummary export(RowQuery<T, T> query, Object name, Export.Destination destination) {
        return Export.run(engine, query, new Tally(settings), name, destination);
    }

    /**
     * Imports a file, or the {@code .jsonl}, {@code .ndjson} and {@code .json} files of a directory in the order of
     * their names. Each record replaces the entity with its id, counters and lock version included.
     */
    public TransferSummary importFrom(Path path, Class<?> type) {
        return importFrom(sources(path), type);
    }

    /** Imports a stream, which stays open. The name is for messages, and one that ends in {@code .gz} means gzip. */
    public TransferSummary importFrom(InputStream in, String name, Class<?> type) {
        return importFrom(List.of(Source.of(in, name)), type);
    }

    private TransferSummary importFrom(List<Source> sources, Class<?> type) {
        Tally tally = new Tally(settings);
        try (SourceReader reader =
                new SourceReader(sources, settings.maxRecordBytes(), new TableSink<>(engine, type, tally), tally)) {
            while (reader.advance()) {}
        }
        return tally.summary();
    }

    /** The entities in a file or directory, read lazily and not stored. Close the stream. */
    public <T> Stream<T> read(Path path, Class<T> type) {
        return read(sources(path), entities(type));
    }

    public <T> Stream<T> read(InputStream in, String name, Class<T> type) {
        return read(List.of(Source.of(in, name)), entities(type));
    }

    /** The records in a file or directory as Maps, with fractions as BigDecimal. Close the stream. */
    public Stream<Map<String, Object>> read(Path path) {
        return read(sources(path), JsonLines::toMap);
    }

    public Stream<Map<String, Object>> read(InputStream in, String name) {
        return read(List.of(Source.of(in, name)), JsonLines::toMap);
    }

    private <R> Stream<R> read(List<Source> sources, Function<RecordParser, R> conversion) {
        Tally tally = new Tally(settings);
        List<R> ready = new ArrayList<>();
        SourceReader reader = new SourceReader(
                sources, settings.maxRecordBytes(), RecordSink.of(conversion, ready::add, tally), tally);
        return Streams.stream(new AbstractIterator<R>() {
                    @Override
                    protected @Nullable R computeNext() {
                        while (ready.isEmpty()) {
                            if (!reader.advance()) {
                                return endOfData();
                            }
                        }
                        return ready.remove(0);
                    }
                })
                .onClose(reader::close);
    }

    /** Imports records as they are appended to the files of a directory, with a hidden checkpoint file in it. */
    public DirectoryWatch watch(Path directory, Class<?> type) {
        EntityModel<?> model = EntityModel.of(engine.mappingContext().layout(type));
        return watch(directory, directory.resolve("." + model.table() + "." + model.name() + ".checkpoint"), type);
    }

    /** The checkpoint file notes how far each file has been imported, and a later watch goes on from there. */
    public DirectoryWatch watch(Path directory, Path checkpoint, Class<?> type) {
        Tally tally = new Tally(settings);
        return DirectoryWatch.start(directory, checkpoint, settings, new TableSink<>(engine, type, tally), tally);
    }

    /** Hands appended records to a consumer as Maps, at least once each, and stores nothing. */
    public DirectoryWatch watch(Path directory, Path checkpoint, Consumer<Map<String, Object>> consumer) {
        Tally tally = new Tally(settings);
        return DirectoryWatch.start(
                directory, checkpoint, settings, RecordSink.of(JsonLines::toMap, consumer, tally), tally);
    }

    private <T> Function<RecordParser, T> entities(Class<T> type) {
        EntityRecords<T> records =
                new EntityRecords<>(EntityModel.of(engine.mappingContext().layout(type)));
        return record -> records.read(record).entity();
    }

    private static Map<String, Object> toMap(RecordParser record) {
        return MAPS.readValue(record.text());
    }

    private List<Source> sources(Path path) {
        try {
            return Source.at(path);
        } catch (IOException e) {
            throw new Tally(settings).failure("Cannot read " + path + ": " + e, e);
        }
    }
}
