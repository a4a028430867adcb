package io.github.bigtableorm.transfer;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import tools.jackson.core.JacksonException;
import tools.jackson.core.type.TypeReference;

/** How far each file of a watched directory has been read, kept in a file. */
final class Checkpoint {

    /** So much of a file's start, and of what precedes the position, tells whether it is still the same file. */
    private static final int SAMPLE_BYTES = 1 << 16;

    private final Path file;
    private final Map<String, Mark> marks = new TreeMap<>();

    record Mark(RecordScanner.Position position, String fingerprint) {}

    /** Writes the file at once, so that a place where it cannot be written is refused before anything is imported. */
    Checkpoint(Path file) throws IOException {
        this.file = file;
        if (Files.exists(file)) {
            try {
                marks.putAll(
                        Json.MAPPER.readValue(Files.readAllBytes(file), new TypeReference<Map<String, Mark>>() {}));
            } catch (JacksonException e) {
                throw new IOException(
                        file + " is not a checkpoint. Name another file, or delete it to read everything again", e);
            }
        }
        save();
    }

    /** Where to go on in a file: its start, if it is new or no longer holds what was read. */
    RecordScanner.Position resume(String name, Source source) throws IOException {
        Mark mark = marks.get(name);
        return mark != null && mark.fingerprint.equals(fingerprint(source, mark.position.offset()))
                ? mark.position
                : RecordScanner.Position.START;
    }

    void advance(String name, Source source, RecordScanner.Position position) throws IOException {
        marks.put(name, new Mark(position, fingerprint(source, position.offset())));
    }

    /** Returns whether any other file was known. */
    boolean retain(Set<String> names) {
        return marks.keySet().retainAll(names);
    }

    void save() throws IOException {
        Staging.replace(file, out -> out.write(Json.MAPPER.writeValueAsBytes(marks)));
    }

    private static String fingerprint(Source source, long offset) throws IOException {
        int head = (int) Math.min(offset, SAMPLE_BYTES);
        int tail = (int) Math.min(offset - head, SAMPLE_BYTES);
        try (InputStream in = source.open()) {
            Hasher hasher = Hashing.sha256().newHasher().putBytes(in.readNBytes(head));
            in.skipNBytes(offset - head - tail);
            return hasher.putBytes(in.readNBytes(tail)).hash().toString();
        } catch (EOFException shorterNow) {
            return "";
        }
    }
}
