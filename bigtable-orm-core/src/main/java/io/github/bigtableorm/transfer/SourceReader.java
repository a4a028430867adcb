package io.github.bigtableorm.transfer;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Feeds a sink from sources in turn, with one of them open at a time. */
final class SourceReader implements AutoCloseable {

    private final Iterator<Source> sources;
    private final int maxRecordBytes;
    private final RecordSink sink;
    private final Tally tally;
    private String name = "";
    private InputStream in = InputStream.nullInputStream();
    private @Nullable RecordReader records;

    SourceReader(List<Source> sources, int maxRecordBytes, RecordSink sink, Tally tally) {
        this.sources = sources.iterator();
        this.maxRecordBytes = maxRecordBytes;
        this.sink = sink;
        this.tally = tally;
    }

    /** Deals with one record. Returns false at the end, when all are settled. */
    boolean advance() {
        try {
            while (records == null || !records.advance()) {
                in.close();
                if (!sources.hasNext()) {
                    sink.flush();
                    tally.report();
                    return false;
                }
                Source source = sources.next();
                name = source.name();
                in = source.open();
                records = new RecordReader(name, in, RecordReader.Position.START, false, maxRecordBytes, sink, tally);
            }
            return true;
        } catch (IOException e) {
            sink.flush();
            throw tally.failure(
                    "Cannot read %s: %s (%s)"
                            .formatted(name, e, sink.progress(tally.summary().records())),
                    e);
        }
    }

    @Override
    public void close() {
        try {
            in.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
