package io.github.bigtableorm.transfer;

import java.time.Duration;
import java.util.List;

/**
 * What an export, an import or a watch has done so far.
 *
 * @param records how many were written out, or are known to be stored
 * @param skipped how many bad records were passed over
 * @param badRecords the first {@value #MAX_BAD_RECORDS} of those
 */
public record TransferSummary(long records, long skipped, List<BadRecord> badRecords, Duration elapsed) {

    public static final int MAX_BAD_RECORDS = 1000;

    @Override
    public String toString() {
        return "%d records, %d skipped, in %d ms".formatted(records, skipped, elapsed.toMillis());
    }
}
