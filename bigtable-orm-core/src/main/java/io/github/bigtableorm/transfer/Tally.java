package io.github.bigtableorm.transfer;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The counts of one transfer. One thread changes them, and any may read them. */
final class Tally {

    private static final int PROGRESS_STEP = 10_000;

    private final TransferSettings settings;
    private final long started = System.nanoTime();
    private final List<BadRecord> badRecords = new ArrayList<>();
    private long records;
    private long skipped;
    private long reported;

    Tally(TransferSettings settings) {
        this.settings = settings;
    }

    void add(long count) {
        synchronized (this) {
            records += count;
        }
        if (records + skipped - reported >= PROGRESS_STEP) {
            report();
        }
    }

    /** Tells the listener, if there is news. */
    TransferSummary report() {
        TransferSummary summary = summary();
        if (records + skipped > reported) {
            reported = records + skipped;
            settings.onProgress().accept(summary);
        }
        return summary;
    }

    /** Passes over a bad record or, unless that was asked for, stops once the records before it are settled. */
    void reject(BadRecord bad, boolean skippable, @Nullable Throwable cause, RecordSink sink) {
        Consumer<BadRecord> listener = settings.onBadRecord();
        if (listener == null || !skippable) {
            sink.flush();
            throw new TransferException("%s (%s)".formatted(bad, sink.progress(records)), summary(), bad, cause);
        }
        synchronized (this) {
            if (skipped++ < TransferSummary.MAX_BAD_RECORDS) {
                badRecords.add(bad);
            }
        }
        listener.accept(bad);
        add(0);
    }

    TransferException failure(String message, Throwable cause) {
        return new TransferException(message, summary(), null, cause);
    }

    synchronized TransferSummary summary() {
        return new TransferSummary(
                records, skipped, List.copyOf(badRecords), Duration.ofNanos(System.nanoTime() - started));
    }
}
