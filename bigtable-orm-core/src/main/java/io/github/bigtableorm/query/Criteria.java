package io.github.bigtableorm.query;

import io.github.bigtableorm.internal.plan.Chain;
import io.github.bigtableorm.internal.plan.CriteriaNode;
import org.springframework.data.core.TypedPropertyPath;

/**
 * A condition on entities. Arguments are always literal values, never patterns. Instances are immutable, and come only
 * from {@link #where}; do not implement it.
 *
 * <pre>{@code
 * where(PropertyPath.of(Reading::key).then(ReadingKey::device)).is("device-7")
 *         .and(where(Reading::celsius).greaterThan(20.0))
 * }</pre>
 *
 * @param <T> the entity
 */
public interface Criteria<T> {

    /** Starts a condition on a property named by method reference. */
    static <T, V> PropertyCondition<T, V> where(TypedPropertyPath<T, V> property) {
        return new PropertyCondition<>(property.toDotPath(), false);
    }

    /** Starts a condition on a property path, such as {@code "key.device"} or {@code "tags.colour"}. */
    static <T> PropertyCondition<T, Object> where(String property) {
        return new PropertyCondition<>(property, false);
    }

    /** Matches every entity. */
    static <T> Criteria<T> any() {
        return new CriteriaNode.And<>(Chain.empty());
    }

    Criteria<T> and(Criteria<T> other);

    Criteria<T> or(Criteria<T> other);
}
