package io.github.bigtableorm.internal.row;

import static com.google.cloud.bigtable.data.v2.models.Filters.FILTERS;

import com.google.cloud.bigtable.data.v2.models.Filters;
import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.bytes.ByteRange;
import io.github.bigtableorm.internal.model.ColumnId;
import io.github.bigtableorm.internal.model.ServiceLimits;
import java.util.Collection;
import java.util.List;

/** The small filters that all others are made of. They use ranges, never patterns, so users' text stays text. */
public final class CellFilters {

    /** Leaves room within Bigtable's limit for what is put around a list of columns. */
    public static final int BUDGET = ServiceLimits.FILTER_BYTES * 2 / 5;

    public static final Filter NEWEST = FILTERS.limit().cellsPerColumn(1);
    public static final Filter FIRST_CELL = FILTERS.limit().cellsPerRow(1);
    public static final Filter NO_VALUES = FILTERS.value().strip();

    private CellFilters() {}

    public static Filter column(ColumnId column) {
        return columns(column.family(), ByteRange.only(column.qualifier()));
    }

    public static Filter columns(String family, ByteRange qualifiers) {
        return FILTERS.qualifier()
                .rangeWithinFamily(family)
                .startClosed(qualifiers.start())
                .endOpen(qualifiers.end());
    }

    /** Values in a range. An empty end is no end, but the range of the empty value alone is exact. */
    public static Filter values(ByteRange values) {
        return FILTERS.value().range().startClosed(values.start()).endOpen(values.end());
    }

    public static Filter valuesBut(Collection<ByteString> excluded) {
        return anyOf(
                ByteRange.except(excluded).stream().map(CellFilters::values).toList());
    }

    /** An end of 0 is no end. */
    public static Filter times(long fromMicros, long toMicros) {
        Filters.TimestampRangeFilter range = FILTERS.timestamp().range().startClosed(fromMicros);
        return toMicros == 0 ? range : range.endOpen(toMicros);
    }

    /** The newest versions of each column; all for 0. */
    public static Filter versions(int count) {
        return count == 0 ? FILTERS.pass() : FILTERS.limit().cellsPerColumn(count);
    }

    public static Filter chain(Filter... filters) {
        Filters.ChainFilter chain = FILTERS.chain();
        for (Filter filter : filters) {
            if (!filter.equals(FILTERS.pass())) {
                chain.filter(filter);
            }
        }
        return chain;
    }

    /** Unlike the client's own interleave, this passes nothing when given nothing. */
    public static Filter anyOf(List<Filter> filters) {
        Filters.InterleaveFilter interleave = FILTERS.interleave();
        filters.forEach(interleave::filter);
        return filters.isEmpty() ? FILTERS.block() : interleave;
    }

    /** The filter with its message built once, rather than for each request. */
    public static Filter frozen(Filter filter) {
        return FILTERS.fromProto(filter.toProto());
    }

    public static int sizeOf(Filter filter) {
        return filter.toProto().getSerializedSize();
    }
}
