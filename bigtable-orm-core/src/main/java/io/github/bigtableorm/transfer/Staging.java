package io.github.bigtableorm.transfer;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.springframework.util.FileSystemUtils;
import org.springframework.util.StreamUtils;

/** A file or directory that is built under a hidden name, and takes its real one only when it is whole. */
final class Staging implements Closeable {

    private final Path target;
    private final Path hidden;

    Staging(Path path) throws IOException {
        this.target = Files.exists(path) ? path.toRealPath() : path.toAbsolutePath();
        Files.createDirectories(requireNonNull(target.getParent()));
        this.hidden = target.resolveSibling(".bigtable-" + UUID.randomUUID() + ".tmp");
    }

    interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Replaces a file, all at once or not at all. */
    static void replace(Path file, Content content) throws IOException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new IOException("it is not a regular file");
        }
        try (Staging staging = new Staging(file)) {
            write(staging.keepPermissions(Files.createFile(staging.hidden)), Source.isGzip(file.toString()), content);
            staging.publish();
        }
    }

    /** Returns once the content is on the disk. */
    static void write(Path file, boolean gzip, Content content) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            OutputStream raw = StreamUtils.nonClosing(Channels.newOutputStream(channel));
            try (OutputStream out =
                    new BufferedOutputStream(gzip ? new GZIPOutputStream(raw, 1 << 16) : raw, 1 << 16)) {
                content.writeTo(out);
            }
            channel.force(true);
        }
    }

    /** Refuses a target that holds anything: old files among the new would be imported with them. */
    Path createDirectory() throws IOException {
        if (Files.exists(target)) {
            try (Stream<Path> entries = Files.list(target)) {
                if (entries.findAny().isPresent()) {
                    throw new IOException("the directory is not empty. Name a new one");
                }
            }
        }
        return keepPermissions(Files.createDirectory(hidden));
    }

    private Path keepPermissions(Path created) throws IOException {
        PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
        return old != null && Files.exists(target)
                ? Files.setPosixFilePermissions(created, old.readAttributes().permissions())
                : created;
    }

    void publish() throws IOException {
        if (Files.isDirectory(target)) {
            Files.delete(target);
        }
        Files.move(hidden, target, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void close() throws IOException {
        FileSystemUtils.deleteRecursively(hidden);
    }
}
