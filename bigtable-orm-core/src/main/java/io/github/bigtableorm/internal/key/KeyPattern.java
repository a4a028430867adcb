package io.github.bigtableorm.internal.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The byte strings that a layout's keys are among, as a simple regular expression. It tells if two can be equal. */
final class KeyPattern {

    /** One of the allowed bytes or, if it repeats, any number of them. */
    private record Step(BitSet allowed, boolean repeats) {}

    private final List<Step> steps = new ArrayList<>();

    /** The bytes of the given text, or all bytes for null. */
    static BitSet bytesOf(@Nullable String alphabet) {
        BitSet bytes = new BitSet(256);
        if (alphabet == null) {
            bytes.set(0, 256);
        } else {
            for (byte each : alphabet.getBytes(UTF_8)) {
                bytes.set(each & 0xFF);
            }
        }
        return bytes;
    }

    void literal(byte[] bytes) {
        for (byte each : bytes) {
            BitSet one = new BitSet();
            one.set(each & 0xFF);
            run(one, 1);
        }
    }

    /** A run of the given length, or of any length for 0. */
    void run(BitSet allowed, int length) {
        steps.addAll(Collections.nCopies(Math.max(length, 1), new Step(allowed, length == 0)));
    }

    boolean intersects(KeyPattern other) {
        // reached[i][j]: some bytes take this pattern to step i and the other to step j.
        boolean[][] reached = new boolean[steps.size() + 2][other.steps.size() + 2];
        reached[0][0] = true;
        for (int i = 0; i <= steps.size(); i++) {
            for (int j = 0; j <= other.steps.size(); j++) {
                if (!reached[i][j]) {
                    continue;
                }
                Step mine = i < steps.size() ? steps.get(i) : null;
                Step theirs = j < other.steps.size() ? other.steps.get(j) : null;
                reached[i + 1][j] |= mine != null && mine.repeats;
                reached[i][j + 1] |= theirs != null && theirs.repeats;
                if (mine != null && theirs != null && mine.allowed.intersects(theirs.allowed)) {
                    reached[mine.repeats ? i : i + 1][theirs.repeats ? j : j + 1] = true;
                }
            }
        }
        return reached[steps.size()][other.steps.size()];
    }
}
