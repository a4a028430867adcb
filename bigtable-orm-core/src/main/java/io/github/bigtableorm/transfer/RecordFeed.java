package io.github.bigtableorm.transfer;

import java.io.IOException;

/** Moves the records of one source into a sink, one at a time, and deals with the bad ones. */
final class RecordFeed {

    private final String source;
    private final RecordScanner scanner;
    private final RecordSink sink;
    private final Tally tally;

    RecordFeed(String source, RecordScanner scanner, RecordSink sink, Tally tally) {
        this.source = source;
        this.scanner = scanner;
        this.sink = sink;
        this.tally = tally;
    }

    /** Returns false at the end. */
    boolean advance() throws IOException {
        RecordScanner.Found found = scanner.next();
        if (found instanceof RecordScanner.Whole whole) {
            deliver(whole);
        } else if (found instanceof RecordScanner.Broken broken) {
            tally.reject(new BadRecord(source, broken.line(), broken.reason()), broken.skippable(), null, sink);
        }
        return found != null;
    }

    private void deliver(RecordScanner.Whole record) {
        Runnable delivery;
        try {
            record.json().require(record.json().isObject(), "a JSON object");
            delivery = sink.prepare(record.json(), source, record.line());
        } catch (RuntimeException e) {
            tally.reject(new BadRecord(source, record.line(), JsonErrors.describe(e)), true, e, sink);
            return;
        }
        delivery.run();
    }
}
