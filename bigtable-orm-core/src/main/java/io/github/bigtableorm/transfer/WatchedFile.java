package io.github.bigtableorm.transfer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A file of a watched directory, as one look found it.
 *
 * @param identity what the file system knows it by, whatever its name. That of a deleted file goes to the next new one
 */
record WatchedFile(String name, @Nullable String identity, long size, long modifiedNanos) {

    static WatchedFile at(Path file) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
        return new WatchedFile(
                file.getFileName().toString(),
                Objects.toString(attributes.fileKey(), null),
                attributes.size(),
                attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS));
    }

    /** Whether it may be that file, untouched or appended to. */
    boolean mayBe(WatchedFile earlier) {
        return Objects.equals(identity, earlier.identity)
                && (size > earlier.size || (size == earlier.size && modifiedNanos == earlier.modifiedNanos));
    }

    boolean mayBeRenamed(WatchedFile earlier) {
        return identity != null && !name.equals(earlier.name) && mayBe(earlier);
    }

    WatchedFile deleted() {
        return new WatchedFile(name, null, size, modifiedNanos);
    }
}
