package io.github.bigtableorm.query;

import io.github.bigtableorm.internal.bytes.ByteRange;
import java.util.List;
import org.springframework.data.domain.Limit;

/**
 * What a query would ask of Bigtable, and what it would then check in memory.
 *
 * @param ranges the stored row keys that are read; none means that no request is sent
 * @param filter the row filter, in the text form of the API
 * @param condition what each decoded row is tested for
 */
public record Explanation(
        String table, List<ByteRange> ranges, boolean reversed, Limit limit, String filter, String condition) {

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
