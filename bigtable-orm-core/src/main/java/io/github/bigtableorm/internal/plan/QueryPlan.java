package io.github.bigtableorm.internal.plan;

import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.bytes.ByteRange;
import io.github.bigtableorm.internal.key.KeySpans;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.data.domain.Limit;

/**
 * How a query is run: the spans to read, the filter to send, and the test and mapping to apply to what comes back.
 *
 * @param readsHistory whether it looks at more than the newest version of any column
 * @param <R> the result
 */
public record QueryPlan<R>(
        KeySpans spans,
        Filter filter,
        boolean reversed,
        Limit limit,
        int parallelism,
        boolean readsHistory,
        Condition condition,
        Function<Candidate, R> mapper) {

    /** The plan for the next window: what lies beyond a position, read away from it. It can only narrow the spans. */
    public QueryPlan<R> beyond(@Nullable ByteString unsaltedKey, boolean backward, Limit windowLimit) {
        boolean descending = reversed != backward;
        KeySpans rest = spans;
        if (unsaltedKey != null) {
            ByteRange position = ByteRange.only(unsaltedKey);
            rest = spans.within(descending ? position.andBelow(false) : position.andAbove(false));
        }
        return new QueryPlan<>(rest, filter, descending, windowLimit, 1, readsHistory, condition, mapper);
    }
}
