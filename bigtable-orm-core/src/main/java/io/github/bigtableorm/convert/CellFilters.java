package io.github.bigtableorm.convert;

import static com.google.cloud.bigtable.data.v2.models.Filters.FILTERS;

import com.google.cloud.bigtable.data.v2.models.Filters;
import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import io.github.bigtableorm.key.ByteRange;
import io.github.bigtableorm.mapping.ColumnId;
import io.github.bigtableorm.mapping.ServiceLimits;
import java.util.List;

/** The small filters that all others are made of. They use ranges, never patterns, so users' text stays text. */
final class CellFilters {

    /** Leaves room within Bigtable's limit for what is put around a list of columns. */
    static final int BUDGET = ServiceLimits.FILTER_BYTES * 2 / 5;

    static final Filter NEWEST = FILTERS.limit().cellsPerColumn(1);
    static final Filter FIRST_CELL = FILTERS.limit().cellsPerRow(1);
    static final Filter NO_VALUES = FILTERS.value().strip();

    private CellFilters() {}

    static Filter column(ColumnId column) {
        return columns(column.family(), ByteRange.only(column.qualifier()));
    }

    static Filter columns(String family, ByteRange qualifiers) {
        return FILTERS.qualifier()
                .rangeWithinFamily(family)
                .startClosed(qualifiers.start())
                .endOpen(qualifiers.end());
    }

    /** Values in a range. An empty end is no end, but the range of the empty value alone is exact. */
    static Filter values(ByteRange values) {
        return FILTERS.value().range().startClosed(values.start()).endOpen(values.end());
    }

    /** An end of 0 is no end. */
    static Filter times(long fromMicros, long toMicros) {
        Filters.TimestampRangeFilter range = FILTERS.timestamp().range().startClosed(fromMicros);
        return toMicros == 0 ? range : range.endOpen(toMicros);
    }

    /** The newest versions of each column; all for 0. */
    static Filter versions(int count) {
        return count == 0 ? FILTERS.pass() : FILTERS.limit().cellsPerColumn(count);
    }

    static Filter chain(Filter... filters) {
        Filters.ChainFilter chain = FILTERS.chain();
        for (Filter filter : filters) {
            if (!filter.equals(FILTERS.pass())) {
                chain.filter(filter);
            }
        }
        return chain;
    }

    /** Unlike the client's own interleave, this passes nothing when given nothing. */
    static Filter anyOf(List<Filter> filters) {
        Filters.InterleaveFilter interleave = FILTERS.interleave();
        filters.forEach(interleave::filter);
        return filters.isEmpty() ? FILTERS.block() : interleave;
    }

    /** The filter with its message built once, rather than for each request. */
    static Filter frozen(Filter filter) {
        return FILTERS.fromProto(filter.toProto());
    }

    static int sizeOf(Filter filter) {
        return filter.toProto().getSerializedSize();
    }
}
