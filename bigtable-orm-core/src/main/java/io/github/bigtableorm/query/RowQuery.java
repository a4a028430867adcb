package io.github.bigtableorm.query;

import io.github.bigtableorm.key.KeyRange;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.Sort;
import org.springframework.util.Assert;

/**
 * Which entities to read, in which order, how many, and as what. Instances are immutable.
 *
 * @param reversed whether the order, by default that of the row keys, is turned round
 * @param parallelism how many parts of the table are read at once
 * @param <T> the entity
 * @param <R> the result: the entity, or a projection of it
 */
public record RowQuery<T, R>(
        Class<T> entityType,
        Class<R> resultType,
        Criteria<T> criteria,
        Sort sort,
        boolean reversed,
        Limit limit,
        boolean scanAllowed,
        int parallelism) {

    /** Every entity of a type, until it is narrowed. */
    public static <T> RowQuery<T, T> of(Class<T> type) {
        return new RowQuery<>(type, type, Criteria.any(), Sort.unsorted(), false, Limit.unlimited(), false, 1);
    }

    /** Adds a condition to those that it has. */
    public RowQuery<T, R> where(Criteria<T> condition) {
        return new RowQuery<>(
                entityType, resultType, criteria.and(condition), sort, reversed, limit, scanAllowed, parallelism);
    }

    /** Keeps to a range of keys, and takes on its direction and its limit. */
    public RowQuery<T, R> within(KeyRange range) {
        RowQuery<T, R> narrowed = where(new Criteria.Within<>(range)).limit(range.getLimit());
        return range.isReversed() ? narrowed.reverse() : narrowed;
    }

    /** Sorts by key parts, in a way that the key's order or its reverse gives. */
    public RowQuery<T, R> sort(Sort order) {
        return new RowQuery<>(
                entityType, resultType, criteria, sort.and(order), reversed, limit, scanAllowed, parallelism);
    }

    /** Turns the order round. */
    public RowQuery<T, R> reverse() {
        return new RowQuery<>(entityType, resultType, criteria, sort, !reversed, limit, scanAllowed, parallelism);
    }

    public RowQuery<T, R> limit(int max) {
        return limit(Limit.of(max));
    }

    /** Keeps the smaller of this limit and any that it has. */
    public RowQuery<T, R> limit(Limit max) {
        Assert.isTrue(max.isUnlimited() || max.max() >= 0, "A limit must not be negative");
        Limit smaller = max.isUnlimited() || (limit.isLimited() && limit.max() < max.max()) ? limit : max;
        return new RowQuery<>(entityType, resultType, criteria, sort, reversed, smaller, scanAllowed, parallelism);
    }

    /** Accepts conditions that constrain no leading key part, and so read every entity. */
    public RowQuery<T, R> allowScan() {
        return new RowQuery<>(entityType, resultType, criteria, sort, reversed, limit, true, parallelism);
    }

    /** Reads this many parts of the table at once, split where the service suggests. Results then come in no order. */
    public RowQuery<T, R> parallel(int streams) {
        Assert.isTrue(streams >= 1 && streams <= 256, "Parallelism must be from 1 to 256");
        return new RowQuery<>(entityType, resultType, criteria, sort, reversed, limit, scanAllowed, streams);
    }

    /** Gives an interface or record projection, and fetches only its columns. */
    public <P> RowQuery<T, P> as(Class<P> projection) {
        return new RowQuery<>(entityType, projection, criteria, sort, reversed, limit, scanAllowed, parallelism);
    }
}
