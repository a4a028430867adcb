package io.github.bigtableorm.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import com.google.common.primitives.Ints;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;

/**
 * Holds the bytes of a source from the current record on, so that they can be parsed more than once before they are
 * consumed. Distances count from the first byte that has not been consumed.
 */
final class RecordBuffer extends InputStream {

    private static final int CHUNK = 1 << 16;

    private final InputStream in;
    private final boolean growing;
    private final int maxRecordBytes;
    private byte[] buffer = new byte[CHUNK];
    private int start;
    private int end;
    private int taken;
    private boolean ended;
    private @Nullable IOException failure;
    private long offset;
    private long line;

    /** A growing source has no end: EOFException says that there is no more of it yet. */
    RecordBuffer(InputStream in, long offset, long line, boolean growing, int maxRecordBytes) {
        this.in = in;
        this.offset = offset;
        this.line = line;
        this.growing = growing;
        this.maxRecordBytes = maxRecordBytes;
    }

    long offset() {
        return offset;
    }

    long line() {
        return line;
    }

    /** The byte so far ahead, or -1 past the end. */
    int peek(int ahead) throws IOException {
        while (start + ahead >= end && !ended) {
            fill();
        }
        if (start + ahead < end) {
            return buffer[start + ahead] & 0xFF;
        } else if (failure != null || growing) {
            throw failure != null ? failure : new EOFException();
        }
        return -1;
    }

    private void fill() {
        if (end == buffer.length) {
            int held = end - start;
            buffer = Arrays.copyOfRange(buffer, start, start + held + Math.max(CHUNK, held / 2));
            start = 0;
            end = held;
        }
        try {
            int count = in.read(buffer, end, buffer.length - end);
            ended = count < 0;
            end += Math.max(count, 0);
        } catch (IOException e) {
            // Every pass over the record must meet it, whatever the source would do if asked again.
            failure = e;
            ended = true;
        }
    }

    /** A parser that starts at the current record, and consumes nothing. */
    JsonParser parser() {
        taken = 0;
        return RecordParser.MAPPER.createParser(this);
    }

    @Override
    public int read(byte[] target, int at, int most) throws IOException {
        if (peek(taken) < 0) {
            return -1;
        } else if (taken == maxRecordBytes) {
            throw new IllegalArgumentException("the record is over the limit of " + maxRecordBytes
                    + " bytes. Look for a missing quote or bracket, or raise maxRecordSize");
        }
        // Most records are short, and what the parser takes beyond one is copied for nothing.
        int count = Ints.min(most, 256 + taken, end - start - taken, maxRecordBytes - taken);
        System.arraycopy(buffer, start + taken, target, at, count);
        taken += count;
        return count;
    }

    @Override
    public int read() {
        throw new UnsupportedOperationException("Jackson reads in blocks");
    }

    boolean isUtf8(int length) {
        return Utf8.isWellFormed(buffer, start, length);
    }

    /** Stops short at the last byte that has been read from the source. */
    String text(int from, int to) {
        return new String(buffer, start + from, Math.min(to, end - start) - from, UTF_8);
    }

    /** Passes bytes that have been looked at. */
    void consume(int count) {
        for (int i = 0; i < count; i++) {
            line += buffer[start++] == '\n' ? 1 : 0;
        }
        offset += count;
    }
}
