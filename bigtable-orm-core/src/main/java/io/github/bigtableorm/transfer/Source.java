package io.github.bigtableorm.transfer;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.springframework.util.StreamUtils;

/** A file or a stream of records. One whose name ends in {@code .gz} is compressed. */
record Source(String name, Opener opener) {

    /** Hidden files are left out, those of an unfinished export among them. */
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
        List<Path> files = Files.isDirectory(path) ? filesIn(path, RECORD_FILE.asMatchPredicate()) : List.of(path);
        if (files.isEmpty()) {
            throw new NoSuchFileException(
                    path.toString(), null, "it has no .jsonl, .ndjson or .json file, plain or .gz");
        }
        return files.stream().map(Source::of).toList();
    }

    /** Those that have been rotated, oldest first, and then the others. */
    static List<Path> filesToWatch(Path directory) throws IOException {
        Map<Path, Long> modified = Maps.toMap(
                filesIn(directory, RECORD_FILE.asMatchPredicate().or(Source::isRotated)),
                file -> isRotated(file.getFileName().toString()) ? file.toFile().lastModified() : Long.MAX_VALUE);
        return modified.keySet().stream()
                .sorted(Comparator.comparing(modified::get))
                .toList();
    }

    static boolean isRotated(String name) {
        return ROTATED_FILE.matcher(name).matches();
    }

    /** In the order of their names. */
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
