package io.github.bigtableorm.internal.plan;

import io.github.bigtableorm.internal.key.KeySpans;
import org.springframework.dao.InvalidDataAccessApiUsageException;

/** Stops the planning of a query that is too large, before it takes long. */
final class PlanBudget {

    private long spent;

    void spend(long values) {
        spent += values;
        if (spent > KeySpans.MAX_RANGES) {
            throw new InvalidDataAccessApiUsageException(
                    "The criteria have more than %,d values or combinations of key parts, which is the most that one query may have. Split it, or use findAllById."
                            .formatted(KeySpans.MAX_RANGES));
        }
    }
}
