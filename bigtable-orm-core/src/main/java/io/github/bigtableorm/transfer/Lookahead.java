package io.github.bigtableorm.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** A stream whose bytes can be looked at, again and again, before they are consumed. It counts the lines consumed. */
final class Lookahead {

    private static final int CHUNK = 1 << 16;

    private final InputStream in;
    private final boolean growing;
    private byte[] buffer = new byte[CHUNK];
    private int start;
    private int end;
    private boolean ended;
    private long offset;
    private long line;

    /** A growing source may end in the middle of a gzip block, which is then just its end for now. */
    Lookahead(InputStream in, long offset, long line, boolean growing) {
        this.in = in;
        this.offset = offset;
        this.line = line;
        this.growing = growing;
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
        return start + ahead < end ? buffer[start + ahead] & 0xFF : -1;
    }

    private void fill() throws IOException {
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
        } catch (EOFException e) {
            if (!growing) {
                throw e;
            }
            ended = true;
        }
    }

    /** Copies some of the bytes from so far ahead, of which there must be one, and returns their number. */
    int copy(int ahead, byte[] target, int at, int most) {
        int count = Math.min(most, end - start - ahead);
        System.arraycopy(buffer, start + ahead, target, at, count);
        return count;
    }

    /** Of the next so many bytes, which must have been looked at. */
    boolean isUtf8(int length) {
        return Utf8.isWellFormed(buffer, start, length);
    }

    /** The bytes between two distances ahead, which must have been looked at. */
    String text(int from, int to) {
        return new String(buffer, start + from, to - from, UTF_8);
    }

    /** Consumes bytes that have been looked at. */
    void skip(int count) {
        for (int i = 0; i < count; i++) {
            line += buffer[start++] == '\n' ? 1 : 0;
        }
        offset += count;
    }
}
