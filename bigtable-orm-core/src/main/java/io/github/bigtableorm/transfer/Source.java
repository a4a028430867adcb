package io.github.bigtableorm.transfer;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.springframework.util.StreamUtils;

/** A file or a stream of records. One whose name ends in {@code .gz} is compressed. */
record Source(String name, Opener opener) {

    private static final Pattern RECORD_FILE = Pattern.compile("(?is)[^.].*\\.(jsonl|ndjson|json)(\\.gz)?");

    /** As log rotation names them: {@code events.jsonl.1}, {@code events.jsonl-20240131.gz}. */
    private static final Pattern ROTATED_FILE =
            Pattern.compile("(?is)[^.].*\\.(jsonl|ndjson|json)[.-][0-9][-0-9._]*(\\.gz)?");

    interface Opener {
        InputStream open() throws IOException;
    }

    static Source of(InputStream in, String name) {
        return new Source(name, () -> StreamUtils.nonClosing(in));
    }

    static Source of(Path file) {
        return new Source(file.toString(), () -> Files.newInputStream(file));
    }

    /** A file, or the record files of a directory, of which there must be one. */
    static List<Source> at(Path path) throws IOException {
        List<Path> files = Files.isDirectory(path) ? filesIn(path) : List.of(path);
        if (files.isEmpty()) {
            throw new NoSuchFileException(
                    path.toString(), null, "it has no .jsonl, .ndjson or .json file, plain or .gz");
        }
        return files.stream().map(Source::of).toList();
    }

    /** In the order of their names. Hidden files are left out, those of an unfinished export among them. */
    static List<Path> filesIn(Path directory) throws IOException {
        return filesIn(directory, Source::isRecordFile);
    }

    /** Those that have been rotated, oldest first, and then the others. */
    static List<Path> filesToWatch(Path directory) throws IOException {
        Map<Boolean, List<Path>> byRotation = filesIn(directory, name -> isRotated(name) || isRecordFile(name)).stream()
                .collect(Collectors.groupingBy(
                        file -> isRotated(file.getFileName().toString())));
        return Stream.concat(
                        byRotation.getOrDefault(true, List.of()).stream()
                                .map(file -> Map.entry(file.toFile().lastModified(), file))
                                .sorted(Map.Entry.comparingByKey())
                                .map(Map.Entry::getValue),
                        byRotation.getOrDefault(false, List.of()).stream())
                .toList();
    }

    private static boolean isRecordFile(String name) {
        return RECORD_FILE.matcher(name).matches();
    }

    static boolean isRotated(String name) {
        return ROTATED_FILE.matcher(name).matches();
    }

    private static List<Path> filesIn(Path directory, Predicate<String> names) throws IOException {
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.filter(file -> names.test(file.getFileName().toString()) && !Files.isDirectory(file))
                    .sorted()
                    .toList();
        }
    }

    static boolean isGzip(String name) {
        return name.toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    InputStream open() throws IOException {
        InputStream in = opener.open();
        try {
            return isGzip(name) ? new GZIPInputStream(in, 1 << 16) : in;
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }
}
