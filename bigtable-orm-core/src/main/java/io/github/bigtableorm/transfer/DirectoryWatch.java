package io.github.bigtableorm.transfer;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.util.StreamUtils;

/**
 * Reads the records that are appended to the files of a directory, on a thread of its own, until it is closed. It
 * polls, which unlike file events also works on network and container mounts.
 */
public final class DirectoryWatch implements AutoCloseable {

    private static final Log LOG = LogFactory.getLog(DirectoryWatch.class);

    private final Path directory;
    private final Checkpoint checkpoint;
    private final TransferSettings settings;
    private final RecordSink sink;
    private final Tally tally;
    private final Set<WatchedFile> upToDate = new HashSet<>();
    private final CountDownLatch stop = new CountDownLatch(1);
    private final CompletableFuture<TransferSummary> completion = new CompletableFuture<>();
    private final Thread thread = new Thread(this::run, "bigtable-directory-watch");
    private boolean unsaved;
    private String lastWarning = "";

    private DirectoryWatch(
            Path directory, Checkpoint checkpoint, TransferSettings settings, RecordSink sink, Tally tally) {
        this.directory = directory;
        this.checkpoint = checkpoint;
        this.settings = settings;
        this.sink = sink;
        this.tally = tally;
    }

    static DirectoryWatch start(
            Path directory, Path checkpoint, TransferSettings settings, RecordSink sink, Tally tally) {
        try {
            if (!Files.isDirectory(directory)) {
                throw new NoSuchFileException(directory.toString(), null, "it is not a directory");
            }
            DirectoryWatch watch = new DirectoryWatch(directory, new Checkpoint(checkpoint), settings, sink, tally);
            watch.thread.setDaemon(true);
            watch.thread.start();
            return watch;
        } catch (IOException e) {
            throw tally.failure("Cannot watch %s with checkpoint %s: %s".formatted(directory, checkpoint, e), e);
        }
    }

    /** What has been done since this watch started. */
    public TransferSummary summary() {
        return tally.summary();
    }

    /** Completes once the watch is closed, and fails if a bad record, or a listener that throws, ends it. */
    public CompletableFuture<TransferSummary> completion() {
        return completion.copy();
    }

    /** Stops reading, and waits until what was read is stored and noted in the checkpoint. */
    @Override
    public void close() {
        stop.countDown();
        if (!Thread.currentThread().equals(thread)) {
            completion.exceptionally(logged -> summary()).join();
        }
    }

    private void run() {
        try {
            do {
                poll();
            } while (!stop.await(TimeUnit.NANOSECONDS.convert(settings.pollInterval()), TimeUnit.NANOSECONDS));
            completion.complete(summary());
        } catch (Throwable e) {
            LOG.error("The watch of " + directory + " has ended", e);
            completion.completeExceptionally(e);
        }
    }

    private void poll() {
        try {
            try {
                readAll();
            } finally {
                if (unsaved) {
                    checkpoint.save();
                    unsaved = false;
                }
            }
            tally.report();
        } catch (IOException e) {
            warn(e.toString());
        } catch (TransferException e) {
            if (e.getBadRecord() != null) {
                throw e;
            }
            warn(String.valueOf(e.getMessage()));
        }
    }

    private void warn(String problem) {
        if (!problem.equals(lastWarning)) {
            LOG.warn("The watch of " + directory + " will try again: " + problem);
        }
        lastWarning = problem;
    }

    private void readAll() throws IOException {
        List<WatchedFile> files = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (Path file : Source.filesToWatch(directory)) {
            names.add(file.getFileName().toString());
            attempt(file, () -> files.add(WatchedFile.at(file)));
        }
        unsaved |= checkpoint.look(files, names);
        upToDate.retainAll(new HashSet<>(files));
        files.removeAll(upToDate);
        // What was appended to a file before it was rotated is older than all that its successor holds.
        Set<WatchedFile> inOrder = new LinkedHashSet<>();
        for (WatchedFile entry : files) {
            Path file = directory.resolve(entry.name());
            attempt(file, () -> {
                if (Source.isRotated(entry.name()) || checkpoint.isRenamed(entry, Source.of(file))) {
                    inOrder.add(entry);
                }
            });
        }
        inOrder.addAll(files);
        for (WatchedFile entry : inOrder) {
            Path file = directory.resolve(entry.name());
            if (stop.getCount() > 0) {
                attempt(file, () -> {
                    read(file, entry);
                    upToDate.add(entry);
                });
            }
        }
    }

    private interface FileStep {
        void run() throws IOException;
    }

    /** One unreadable file must not hold up the others. */
    private void attempt(Path file, FileStep step) {
        try {
            step.run();
        } catch (EOFException e) {
            LOG.debug("Waiting for more of " + file, e);
        } catch (IOException e) {
            warn("cannot read " + file + ": " + e);
        }
    }

    private void read(Path file, WatchedFile entry) throws IOException {
        // One channel for all passes, so that the mark is of the file that was read even if another takes its name.
        try (FileChannel channel = FileChannel.open(file)) {
            Source source = new Source(
                    file.toString(), () -> StreamUtils.nonClosing(Channels.newInputStream(channel.position(0))));
            RecordReader.Position done = checkpoint.resume(entry, source);
            TransferException badRecord = null;
            try (InputStream in = source.open()) {
                in.skipNBytes(done.offset());
                RecordReader reader =
                        new RecordReader(source.name(), in, done, true, settings.maxRecordBytes(), sink, tally);
                while (stop.getCount() > 0 && reader.advance()) {
                    done = reader.position();
                }
            } catch (TransferException e) {
                if (e.getBadRecord() == null) {
                    throw e;
                }
                badRecord = e;
            } finally {
                sink.flush();
            }
            checkpoint.advance(entry, source, done);
            unsaved = true;
            if (badRecord != null) {
                throw badRecord;
            }
        }
    }
}
