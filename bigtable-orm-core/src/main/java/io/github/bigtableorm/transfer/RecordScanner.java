package io.github.bigtableorm.transfer;

import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Finds the records in a stream, and finds the next one after one that is malformed. */
final class RecordScanner {

    private static final int NONE = -1;

    private final Lookahead bytes;
    private final int maxBytes;
    private final boolean growing;
    private Position position;
    private boolean inArray;

    /** The white space before the first thing on this line, or NONE once that thing has been passed. */
    private int indent;

    /**
     * A place from which scanning can go on.
     *
     * @param brokenIndent if a malformed record starts here, the indentation of its line; otherwise -1
     */
    record Position(long offset, long line, boolean inArray, int brokenIndent) {
        static final Position START = new Position(0, 1, false, NONE);
    }

    sealed interface Found {}

    record Whole(Json json, long line) implements Found {}

    /** Not skippable if there is no telling where the next record starts. */
    record Broken(String reason, long line, boolean skippable) implements Found {}

    /** In a growing source, a record that the end cuts short is not malformed: it is not there yet. */
    RecordScanner(InputStream in, Position from, int maxBytes, boolean growing) {
        this.bytes = new Lookahead(in, from.offset, from.line, growing);
        this.maxBytes = maxBytes;
        this.growing = growing;
        this.position = from;
        this.inArray = from.inArray;
        this.indent = from.offset == 0 ? 0 : NONE;
    }

    /** Just after what was last found. */
    Position position() {
        return position;
    }

    /** Null at the end. */
    @Nullable
    Found next() throws IOException {
        if (position.brokenIndent != NONE) {
            skipBroken(position.brokenIndent);
        }
        if (skipToRecord()) {
            return record();
        } else if (inArray && !growing) {
            inArray = false;
            position = new Position(bytes.offset(), bytes.line(), false, NONE);
            return new Broken("the array has no closing ']', so the file may have been cut short", bytes.line(), true);
        }
        return null;
    }

    private boolean skipToRecord() throws IOException {
        for (int next = bytes.peek(0); next >= 0; next = bytes.peek(0)) {
            if (next == '\n') {
                indent = 0;
            } else if (next == ' ' || next == '\t' || next == '\r') {
                indent += indent == NONE ? 0 : 1;
            } else if (next == 0xEF && bytes.peek(1) == 0xBB && bytes.peek(2) == 0xBF) {
                // A byte-order mark, which files that were joined have in the middle too.
                bytes.skip(2);
            } else if (inArray ? next == ',' || next == ']' : next == '[' && position.equals(Position.START)) {
                inArray = next != ']';
                indent = NONE;
            } else {
                return !(growing && next == 0xEF && bytes.peek(2) < 0);
            }
            bytes.skip(1);
        }
        return false;
    }

    private @Nullable Found record() throws IOException {
        long line = bytes.line();
        Candidate candidate = new Candidate();
        int length = 0;
        String problem = null;
        Map<String, Json> members = null;
        try (JsonParser parser = Json.MAPPER.createParser(candidate)) {
            if (parser.nextToken() == JsonToken.START_OBJECT) {
                members = members(parser);
            } else {
                parser.skipChildren().finishToken();
            }
            length = (int) parser.currentLocation().getByteOffset();
        } catch (JacksonException e) {
            problem = JsonErrors.malformed(e, line);
        }
        if (candidate.failure != null) {
            throw candidate.failure;
        } else if (candidate.tooLong) {
            problem = "the record is over the limit of " + maxBytes
                    + " bytes. Look for a missing quote or bracket, or raise maxRecordSize";
        } else if (candidate.cutShort && growing) {
            return null;
        }
        if (problem != null) {
            position = new Position(bytes.offset(), line, inArray, Math.max(indent, 0));
            return new Broken(problem, line, !inArray || indent != NONE);
        }
        String text = bytes.isUtf8(length) ? bytes.text(0, length) : null;
        bytes.skip(length);
        indent = NONE;
        position = new Position(bytes.offset(), bytes.line(), inArray, NONE);
        return text != null
                ? new Whole(new Json(text, members), line)
                : new Broken("it is not UTF-8. Save the file as UTF-8", line, true);
    }

    /** Cuts an object's fields out on the way through it, which saves parsing it again. Null if a name comes twice. */
    private @Nullable Map<String, Json> members(JsonParser parser) {
        Map<String, Json> members = new LinkedHashMap<>();
        boolean repeats = false;
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            parser.nextToken();
            int start = (int) parser.currentTokenLocation().getByteOffset();
            parser.skipChildren().finishToken();
            int end = (int) parser.currentLocation().getByteOffset();
            repeats |= members.put(name, new Json(bytes.text(start, end))) != null;
        }
        return repeats ? null : members;
    }

    /** Passes the line on which a malformed record starts, and those that by their look go on with it. */
    private void skipBroken(int recordIndent) throws IOException {
        int next;
        do {
            for (next = bytes.peek(0); next >= 0 && next != '\n'; next = bytes.peek(0)) {
                bytes.skip(1);
            }
            for (; next == '\n' || next == '\r' || next == ' ' || next == '\t'; next = bytes.peek(0)) {
                indent = next == '\n' ? 0 : indent + 1;
                bytes.skip(1);
            }
        } while (next >= 0 && continues(next, recordIndent));
    }

    private boolean continues(int first, int recordIndent) {
        return indent > recordIndent || first == '"' || first == '}' || (first == ']' && !inArray);
    }

    /** The bytes from the start of a record on, up to the limit, without consuming them. */
    private final class Candidate extends InputStream {

        private int taken;
        private boolean tooLong;
        private boolean cutShort;
        private @Nullable IOException failure;

        @Override
        public int read(byte[] target, int at, int most) {
            try {
                cutShort = bytes.peek(taken) < 0;
            } catch (IOException e) {
                failure = e;
                return -1;
            }
            tooLong = !cutShort && taken == maxBytes;
            if (cutShort || tooLong) {
                return -1;
            }
            // Most records are short, and what the parser takes beyond one is copied for nothing.
            int count = bytes.copy(taken, target, at, Math.min(Math.min(most, 256 + taken), maxBytes - taken));
            taken += count;
            return count;
        }

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }
    }
}
