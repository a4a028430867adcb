package io.github.bigtableorm.transfer;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.JacksonIOException;

/**
 * Moves the records of one source into a sink, and deals with the bad ones. Jackson parses each record. Only what lies
 * between them is scanned here, as a parser can neither go on after malformed JSON nor start in the middle of an array.
 */
final class RecordReader {

    private static final int NONE = -1;

    private final String source;
    private final RecordBuffer bytes;
    private final boolean growing;
    private final RecordSink sink;
    private final Tally tally;
    private Position position;
    private boolean inArray;

    /** The white space before the first thing on this line, or NONE once that thing has been passed. */
    private int indent;

    /**
     * A place from which reading can go on.
     *
     * @param brokenIndent if a malformed record starts here, the indentation of its line; otherwise -1
     */
    record Position(long offset, long line, boolean inArray, int brokenIndent) {
        static final Position START = new Position(0, 1, false, NONE);
    }

    /** In a growing source, a record that the end cuts short is not malformed: it is not there yet. */
    RecordReader(
            String source, InputStream in, Position from, boolean growing, int maxBytes, RecordSink sink, Tally tally) {
        this.source = source;
        this.bytes = new RecordBuffer(in, from.offset, from.line, growing, maxBytes);
        this.growing = growing;
        this.sink = sink;
        this.tally = tally;
        this.position = from;
        this.inArray = from.inArray;
        this.indent = from.offset == 0 ? 0 : NONE;
    }

    /** Just after the last record. */
    Position position() {
        return position;
    }

    /** Deals with one record. Returns false at the end. */
    boolean advance() throws IOException {
        try {
            if (position.brokenIndent != NONE) {
                skipBroken(position.brokenIndent);
            }
            if (skipToRecord()) {
                readRecord();
                return true;
            }
        } catch (EOFException e) {
            if (!growing) {
                throw e;
            }
            return false;
        }
        if (inArray) {
            reject(bytes.line(), "the array has no closing ']', so the file may have been cut short", null);
        }
        return false;
    }

    private boolean skipToRecord() throws IOException {
        for (int next = bytes.peek(0); next >= 0; next = bytes.peek(0)) {
            if (next == '\n') {
                indent = 0;
            } else if (next == ' ' || next == '\t' || next == '\r') {
                indent += indent == NONE ? 0 : 1;
            } else if (next == 0xEF && bytes.peek(1) == 0xBB && bytes.peek(2) == 0xBF) {
                // A byte-order mark, which files that were joined have in the middle too.
                bytes.consume(2);
            } else if (inArray ? next == ',' || next == ']' : next == '[' && position.equals(Position.START)) {
                inArray = next != ']';
                indent = NONE;
            } else {
                return true;
            }
            bytes.consume(1);
        }
        return false;
    }

    private void readRecord() throws IOException {
        long line = bytes.line();
        Runnable delivery;
        int length;
        try (JsonParser parser = bytes.parser()) {
            parser.nextToken();
            RecordParser record = new RecordParser(parser, bytes::text);
            record.expect(JsonToken.START_OBJECT, "a JSON object");
            delivery = sink.prepare(record, source, line);
            length = (int) parser.currentLocation().getByteOffset();
        } catch (RuntimeException e) {
            skipRefused(line, e);
            return;
        }
        if (passRecord(length, line)) {
            delivery.run();
        }
    }

    /** Parsing the record again, for its syntax alone, tells whether it is malformed and otherwise where it ends. */
    private void skipRefused(long line, RuntimeException refusal) throws IOException {
        JsonParser parser = bytes.parser();
        int length;
        try (parser) {
            parser.nextToken();
            parser.skipChildren().finishToken();
            length = (int) parser.currentLocation().getByteOffset();
        } catch (JacksonIOException e) {
            throw e.getCause();
        } catch (JacksonException | IllegalArgumentException e) {
            position = new Position(bytes.offset(), line, inArray, Math.max(indent, 0));
            String reason = JsonErrors.malformed(e, parser, bytes, line);
            // In an array on one line, there is no telling where the next record starts.
            tally.reject(new BadRecord(source, line, reason), !inArray || indent != NONE, e, sink);
            return;
        }
        if (passRecord(length, line)) {
            reject(line, JsonErrors.describe(refusal), refusal);
        }
    }

    /** Returns false, having rejected the record, if it is not UTF-8. Jackson lets overlong forms and the like pass. */
    private boolean passRecord(int length, long line) {
        boolean utf8 = bytes.isUtf8(length);
        bytes.consume(length);
        indent = NONE;
        position = new Position(bytes.offset(), bytes.line(), inArray, NONE);
        if (!utf8) {
            reject(line, JsonErrors.NOT_UTF_8, null);
        }
        return utf8;
    }

    private void reject(long line, String reason, @Nullable Throwable cause) {
        tally.reject(new BadRecord(source, line, reason), true, cause, sink);
    }

    /** Passes the line on which a malformed record starts, and those that by their look go on with it. */
    private void skipBroken(int recordIndent) throws IOException {
        int next;
        do {
            for (next = bytes.peek(0); next >= 0 && next != '\n'; next = bytes.peek(0)) {
                bytes.consume(1);
            }
            for (; next == '\n' || next == '\r' || next == ' ' || next == '\t'; next = bytes.peek(0)) {
                indent = next == '\n' ? 0 : indent + 1;
                bytes.consume(1);
            }
        } while (next >= 0 && (indent > recordIndent || next == '"' || next == '}' || (next == ']' && !inArray)));
    }
}
