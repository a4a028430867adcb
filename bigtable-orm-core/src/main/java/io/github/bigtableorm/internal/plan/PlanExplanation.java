package io.github.bigtableorm.internal.plan;

import io.github.bigtableorm.query.Explanation;
import java.util.List;
import org.springframework.data.domain.Limit;

/** A plan in words. */
record PlanExplanation(
        String table, List<String> ranges, boolean reversed, Limit limit, String filter, String condition)
        implements Explanation {

    @Override
    public String toString() {
        return """
                table:     %s
                ranges:    %s%s%s
                filter:    %s
                in memory: %s""".formatted(
                        table,
                        ranges,
                        reversed ? ", reversed" : "",
                        limit.isLimited() ? ", first " + limit.max() : "",
                        filter,
                        condition);
    }
}
