package io.github.bigtableorm.internal.rpc;

import com.google.cloud.bigtable.data.v2.models.KeyOffset;
import com.google.common.collect.Lists;
import com.google.common.math.IntMath;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.bytes.ByteRange;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** How a table's rows are spread, as far as is known. One request visits its tablets in turn, so each should have few. */
public final class Tablets {

    static final Tablets UNKNOWN = new Tablets(new ByteString[0]);

    /** Samples that lie closer than this are no tablets. The emulator's are random keys. */
    private static final long MIN_TABLET_BYTES = 8 << 20;

    /** So many requests of a bulk call run at once, and one that has the rows for it is cut into about as many. */
    public static final int REQUESTS_AT_ONCE = 32;

    /** Within one tablet, a smaller request saves less time than it costs. */
    private static final int MIN_ROWS = 100;

    /** Any key may then be on a tablet of its own. */
    private static final int MIN_ROWS_IF_UNKNOWN = 32;

    private final ByteString[] splits;

    private Tablets(ByteString[] splits) {
        this.splits = splits;
    }

    static Tablets of(List<KeyOffset> samples) {
        List<ByteString> splits = new ArrayList<>();
        long offset = 0;
        for (KeyOffset sample : samples) {
            if (!sample.getKey().isEmpty() && sample.getOffsetBytes() - offset >= MIN_TABLET_BYTES) {
                splits.add(sample.getKey());
                offset = sample.getOffsetBytes();
            }
        }
        return new Tablets(splits.stream().sorted(ByteRange::compare).toArray(ByteString[]::new));
    }

    boolean isKnown() {
        return !equals(UNKNOWN);
    }

    /** A split point is the first key of the tablet after it. */
    int indexOf(ByteString key) {
        int found = Arrays.binarySearch(splits, key, ByteRange::compare);
        return found >= 0 ? found + 1 : -found - 1;
    }

    /**
     * Cuts the rows of a bulk call into requests of neighbours, each in key order. Those that come one after the other
     * lie far apart, so that the ones in flight together do not all land on one tablet.
     */
    public <I> List<List<I>> group(Collection<I> items, Function<I, ByteString> key, int maxRows) {
        List<I> sorted = KeyOrder.sorted(items, key);
        List<ByteString> keys = Lists.transform(sorted, key::apply);
        int share = sorted.size() / REQUESTS_AT_ONCE;
        int full = Math.min(maxRows, Math.max(isKnown() ? MIN_ROWS : MIN_ROWS_IF_UNKNOWN, share));
        int enough = Math.min(full, share) / 2;
        List<List<I>> requests = new ArrayList<>();
        for (int start = 0, end; start < sorted.size(); start = end) {
            end = Math.min(sorted.size(), start + full);
            if (start + enough < end) {
                end = start + enough + inFirstTablet(keys.subList(start + enough, end));
            }
            requests.add(sorted.subList(start, end));
        }
        int stride = IntMath.divide(requests.size(), REQUESTS_AT_ONCE, RoundingMode.CEILING);
        List<List<I>> spread = new ArrayList<>(requests.size());
        for (int offset = 0; offset < stride; offset++) {
            for (int i = offset; i < requests.size(); i += stride) {
                spread.add(requests.get(i));
            }
        }
        return spread;
    }

    /** How many of some keys, which are distinct and in order, share a tablet with the first. */
    private int inFirstTablet(List<ByteString> keys) {
        int tablet = indexOf(keys.get(0));
        if (tablet == splits.length) {
            return keys.size();
        }
        int found = Collections.binarySearch(keys, splits[tablet], ByteRange::compare);
        return found >= 0 ? found : -found - 1;
    }
}
