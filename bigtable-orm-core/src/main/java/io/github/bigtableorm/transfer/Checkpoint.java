package io.github.bigtableorm.transfer;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.hash.Hashing;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;

/** How far each file of a watched directory has been read, kept in a file. It follows files that are rotated. */
final class Checkpoint {

    /** So much of a file's start picks out the files that it may have become. */
    private static final int HEAD_BYTES = 256;

    /** So much of what precedes the position tells whether it is still the same content. */
    private static final int TAIL_BYTES = 1 << 16;

    /** A file that has gone may turn up again, compressed. */
    private static final int MAX_GONE = 100;

    private final Path file;
    private final Marks marks;
    private Map<String, WatchedFile> present = Map.of();

    record Marks(Map<String, Mark> files, List<Mark> gone) {}

    record Mark(WatchedFile file, RecordReader.Position position, String head, String tail) {}

    /** Writes the file at once, so that a place where it cannot be written is refused before anything is imported. */
    Checkpoint(Path file) throws IOException {
        this.file = file;
        try {
            this.marks = Files.exists(file)
                    ? RecordParser.MAPPER
                            .readerFor(Marks.class)
                            .with(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
                            .readValue(Files.readAllBytes(file))
                    : new Marks(new TreeMap<>(), new ArrayList<>());
        } catch (JacksonException e) {
            throw new IOException(
                    file + " is not a checkpoint. Name another file, or delete it to read everything again", e);
        }
        save();
    }

    /**
     * Takes note of what the directory holds now. Returns whether a known file has gone.
     *
     * @param names those of the files, and of any that could not be looked at
     */
    boolean look(List<WatchedFile> files, Set<String> names) {
        present = Maps.uniqueIndex(files, WatchedFile::name);
        List<String> others = marks.files.keySet().stream()
                .filter(name -> !names.contains(name))
                .toList();
        others.forEach(this::retire);
        Set<@Nullable String> identities = new HashSet<>();
        files.forEach(each -> identities.add(each.identity()));
        marks.gone.replaceAll(mark -> identities.contains(mark.file.identity())
                ? mark
                : new Mark(mark.file.deleted(), mark.position, mark.head, mark.tail));
        return !others.isEmpty();
    }

    /** Whether it was last read under another name. */
    boolean isRenamed(WatchedFile entry, Source source) throws IOException {
        Mark own = marks.files.get(entry.name());
        return (own == null || !entry.mayBe(own.file))
                && furthest(source, mark -> entry.mayBeRenamed(mark.file)) != null;
    }

    /**
     * Where to go on in a file: after what was read of it, under this name or another, and otherwise at its start.
     * Throws EOFException for a gzip file that is not yet long enough to tell.
     */
    RecordReader.Position resume(WatchedFile entry, Source source) throws IOException {
        Mark own = marks.files.get(entry.name());
        if (own != null && own.position.offset() > 0 && entry.mayBe(own.file) && stillHolds(source, own)) {
            return own.position;
        }
        Mark found = furthest(source, mark -> mark.equals(own) || mayContinue(entry, mark.file));
        if (own != null) {
            retire(entry.name());
        }
        return found != null ? found.position : RecordReader.Position.START;
    }

    /** Equal records in any other file are new, and must be stored again. */
    private boolean mayContinue(WatchedFile entry, WatchedFile earlier) {
        WatchedFile successor = present.get(earlier.name());
        boolean compressed = Source.isGzip(entry.name())
                && !Source.isGzip(earlier.name())
                && (successor == null
                        || !successor.mayBe(earlier)
                        || entry.name().startsWith(earlier.name()));
        return compressed || entry.mayBeRenamed(earlier) || Source.isRotated(entry.name());
    }

    /** Of some marks, the furthest that the source has the content for. */
    private @Nullable Mark furthest(Source source, Predicate<Mark> eligible) throws IOException {
        List<Mark> candidates = Stream.concat(marks.files.values().stream(), marks.gone.stream())
                .filter(mark -> mark.position.offset() > 0 && eligible.test(mark))
                .sorted(Comparator.comparingLong(mark -> -mark.position.offset()))
                .toList();
        byte[] start = candidates.isEmpty() ? new byte[0] : read(source, 0, HEAD_BYTES);
        for (Mark mark : candidates) {
            long offset = mark.position.offset();
            if (mark.head.equals(hash(Arrays.copyOf(start, (int) Math.min(offset, start.length))))
                    && mark.tail.equals(tail(source, offset))) {
                return mark;
            }
        }
        return null;
    }

    private static boolean stillHolds(Source source, Mark mark) throws IOException {
        try {
            return mark.equals(mark(mark.file, source, mark.position));
        } catch (EOFException shorterNow) {
            return false;
        }
    }

    void advance(WatchedFile entry, Source source, RecordReader.Position position) throws IOException {
        marks.files.put(entry.name(), mark(entry, source, position));
    }

    private void retire(String name) {
        Mark mark = requireNonNull(marks.files.remove(name));
        if (mark.position.offset() > 0) {
            marks.gone.add(mark);
        }
        if (marks.gone.size() > MAX_GONE) {
            marks.gone.remove(0);
        }
    }

    void save() throws IOException {
        Staging.replace(file, out -> out.write(RecordParser.MAPPER.writeValueAsBytes(marks)));
    }

    private static Mark mark(WatchedFile entry, Source source, RecordReader.Position position) throws IOException {
        long offset = position.offset();
        return new Mark(
                entry, position, hash(read(source, 0, (int) Math.min(offset, HEAD_BYTES))), tail(source, offset));
    }

    private static String tail(Source source, long offset) throws IOException {
        int length = (int) Math.min(offset, TAIL_BYTES);
        return hash(read(source, offset - length, length));
    }

    /** Fewer bytes if the content ends early, but EOFException if gzip is cut short. */
    private static byte[] read(Source source, long from, int length) throws IOException {
        try (InputStream in = source.open()) {
            // One call may skip less than it could: gzip stops at 2 GiB.
            long left = from;
            for (long skipped = 1; left > 0 && skipped > 0; left -= skipped) {
                skipped = in.skip(left);
            }
            return in.readNBytes(length);
        }
    }

    private static String hash(byte[] bytes) {
        return Hashing.sha256().hashBytes(bytes).toString();
    }
}
