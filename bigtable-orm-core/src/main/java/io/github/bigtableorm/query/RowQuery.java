package io.github.bigtableorm.query;

import io.github.bigtableorm.internal.plan.CriteriaNode;
import io.github.bigtableorm.key.KeyRange;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.Sort;
import org.springframework.util.Assert;

/**
 * Which entities to read, in which order, how many, and as what. Instances are immutable.
 *
 * @param <T> the entity
 * @param <R> the result: the entity, or a projection of it
 */
public final class RowQuery<T, R> {

    private final Class<T> entityType;
    private final Class<R> resultType;
    private Criteria<T> criteria = Criteria.any();
    private Sort sort = Sort.unsorted();
    private boolean reversed;
    private Limit limit = Limit.unlimited();
    private boolean scanAllowed;
    private int parallelism = 1;

    private RowQuery(Class<T> entityType, Class<R> resultType) {
        this.entityType = entityType;
        this.resultType = resultType;
    }

    /** Every entity of a type, until it is narrowed. */
    public static <T> RowQuery<T, T> of(Class<T> type) {
        return new RowQuery<>(type, type);
    }

    /** Adds a condition to those that it has. */
    public RowQuery<T, R> where(Criteria<T> condition) {
        return with(copy -> copy.criteria = criteria.and(condition));
    }

    /** Keeps to a range of keys, and takes on its direction and its limit. */
    public RowQuery<T, R> within(KeyRange range) {
        RowQuery<T, R> narrowed = where(new CriteriaNode.Within<>(range)).limit(range.getLimit());
        return range.isReversed() ? narrowed.reverse() : narrowed;
    }

    /** Sorts by key parts, in a way that the key's order or its reverse gives. */
    public RowQuery<T, R> sort(Sort order) {
        return with(copy -> copy.sort = sort.and(order));
    }

    /** Turns the order round. */
    public RowQuery<T, R> reverse() {
        return with(copy -> copy.reversed = !reversed);
    }

    public RowQuery<T, R> limit(int max) {
        return limit(Limit.of(max));
    }

    /** Keeps the smaller of this limit and any that it has. */
    public RowQuery<T, R> limit(Limit max) {
        Assert.isTrue(max.isUnlimited() || max.max() >= 0, "A limit must not be negative");
        return (max.isUnlimited() || (limit.isLimited() && limit.max() < max.max()))
                ? this
                : with(copy -> copy.limit = max);
    }

    /** Accepts conditions that constrain no leading key part, and so read every entity. */
    public RowQuery<T, R> allowScan() {
        return with(copy -> copy.scanAllowed = true);
    }

    /** Reads this many parts of the table at once, split where the service suggests. Results then come in no order. */
    public RowQuery<T, R> parallel(int streams) {
        Assert.isTrue(streams >= 1 && streams <= 256, "Parallelism must be from 1 to 256");
        return with(copy -> copy.parallelism = streams);
    }

    /** Gives an interface or record projection, and fetches only its columns. */
    public <P> RowQuery<T, P> as(Class<P> projection) {
        RowQuery<T, P> copy = new RowQuery<>(entityType, projection);
        copy.criteria = criteria;
        copy.sort = sort;
        copy.reversed = reversed;
        copy.limit = limit;
        copy.scanAllowed = scanAllowed;
        copy.parallelism = parallelism;
        return copy;
    }

    private RowQuery<T, R> with(Consumer<RowQuery<T, R>> change) {
        RowQuery<T, R> copy = as(resultType);
        change.accept(copy);

        return copy;
    }

    public Class<T> entityType() {
        return entityType;
    }

    public Class<R> resultType() {
        return resultType;
    }

    public Criteria<T> criteria() {
        return criteria;
    }

    public Sort sort() {
        return sort;
    }

    /** Whether the order, by default that of the row keys, is turned round. */
    public boolean reversed() {
        return reversed;
    }

    public Limit limit() {
        return limit;
    }

    public boolean scanAllowed() {
        return scanAllowed;
    }

    /** How many parts of the table are read at once. */
    public int parallelism() {
        return parallelism;
    }

    private List<Object> state() {
        return List.of(entityType, resultType, criteria, sort, reversed, limit, scanAllowed, parallelism);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RowQuery<?, ?> that && state().equals(that.state());
    }

    @Override
    public int hashCode() {
        return state().hashCode();
    }

    @Override
    public String toString() {
        return "RowQuery" + state();
    }
}
