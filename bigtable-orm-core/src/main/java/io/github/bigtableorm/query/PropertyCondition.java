package io.github.bigtableorm.query;

import io.github.bigtableorm.internal.plan.CriteriaNode;
import io.github.bigtableorm.internal.plan.Operator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/**
 * A property that awaits its comparison. A property with no value matches only {@link #isNull()} and the negations.
 *
 * @param <T> the entity
 * @param <V> the property's type
 */
public final class PropertyCondition<T, V> {

    private final String property;
    private final boolean ignoreCase;

    PropertyCondition(String property, boolean ignoreCase) {
        this.property = property;
        this.ignoreCase = ignoreCase;
    }

    /** Compares text without regard to case. On a key part, this cannot narrow the range that is read. */
    public PropertyCondition<T, V> ignoringCase() {
        return new PropertyCondition<>(property, true);
    }

    public Criteria<T> is(@Nullable V value) {
        return compare(Operator.EQUAL, Collections.singleton(value));
    }

    public Criteria<T> isNot(@Nullable V value) {
        return compare(Operator.NOT_EQUAL, Collections.singleton(value));
    }

    public Criteria<T> isNull() {
        return is(null);
    }

    public Criteria<T> isNotNull() {
        return isNot(null);
    }

    public Criteria<T> in(Collection<? extends V> values) {
        return compare(Operator.IN, values);
    }

    public Criteria<T> notIn(Collection<? extends V> values) {
        return compare(Operator.NOT_IN, values);
    }

    public Criteria<T> lessThan(V value) {
        return compare(Operator.LESS_THAN, Collections.singleton(value));
    }

    public Criteria<T> lessThanOrEqual(V value) {
        return compare(Operator.LESS_THAN_OR_EQUAL, Collections.singleton(value));
    }

    public Criteria<T> greaterThan(V value) {
        return compare(Operator.GREATER_THAN, Collections.singleton(value));
    }

    public Criteria<T> greaterThanOrEqual(V value) {
        return compare(Operator.GREATER_THAN_OR_EQUAL, Collections.singleton(value));
    }

    /** Includes both ends. */
    public Criteria<T> between(V from, V to) {
        return compare(Operator.BETWEEN, Arrays.asList(from, to));
    }

    public Criteria<T> startingWith(String text) {
        return compare(Operator.STARTING_WITH, Collections.singleton(text));
    }

    public Criteria<T> endingWith(String text) {
        return compare(Operator.ENDING_WITH, Collections.singleton(text));
    }

    /** Text that contains the given text, a collection with the given element, or a map with the given key. */
    public Criteria<T> containing(Object part) {
        return compare(Operator.CONTAINING, Collections.singleton(part));
    }

    private Criteria<T> compare(Operator operator, Collection<?> arguments) {
        return new CriteriaNode.Comparison<>(
                property, operator, Collections.unmodifiableList(new ArrayList<>(arguments)), ignoreCase);
    }
}
