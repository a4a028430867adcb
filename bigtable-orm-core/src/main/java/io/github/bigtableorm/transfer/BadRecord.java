package io.github.bigtableorm.transfer;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;

/**
 * A record that is malformed or does not fit the entity.
 *
 * @param source the file, or the name given to the stream
 * @param line where the record starts, from 1
 * @param reason what is wrong with it, on one line
 */
public record BadRecord(String source, long line, String reason) {

    private static final int MAX_REASON = 1000;

    /** A reason may repeat the record's own text, which must not flood a log or forge its lines. */
    public BadRecord {
        reason = CharMatcher.javaIsoControl().replaceFrom(Ascii.truncate(reason, MAX_REASON, "..."), ' ');
    }

    @Override
    public String toString() {
        return source + ", line " + line + ": " + reason;
    }
}
