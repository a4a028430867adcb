package io.github.bigtableorm.query;

import com.google.common.base.Joiner;
import com.google.common.collect.ImmutableList;
import io.github.bigtableorm.key.KeyRange;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.data.core.TypedPropertyPath;

/**
 * A condition on entities. Arguments are always literal values, never patterns. Instances are immutable.
 *
 * <pre>{@code
 * where(PropertyPath.of(Reading::key).then(ReadingKey::device)).is("device-7")
 *         .and(where(Reading::celsius).greaterThan(20.0))
 * }</pre>
 *
 * @param <T> the entity
 */
public sealed interface Criteria<T> {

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
        return new And<>(List.of());
    }

    default Criteria<T> and(Criteria<T> other) {
        return new And<>(ImmutableList.<Criteria<T>>builder()
                .addAll(conjuncts())
                .addAll(other.conjuncts())
                .build());
    }

    default Criteria<T> or(Criteria<T> other) {
        List<Criteria<T>> earlier = this instanceof Or<T> or ? or.members : List.of(this);
        return new Or<>(
                ImmutableList.<Criteria<T>>builder().addAll(earlier).add(other).build());
    }

    /** The conditions that every match meets. */
    default List<Criteria<T>> conjuncts() {
        return this instanceof And<T> and ? and.members : List.of(this);
    }

    /** A property against arguments. */
    record Comparison<T>(String property, Operator operator, List<@Nullable Object> arguments, boolean ignoreCase)
            implements Criteria<T> {

        /** Leaves the arguments out: this ends up in logs. */
        @Override
        public String toString() {
            return property + " " + operator + (ignoreCase ? " ignoring case" : "");
        }
    }

    /** The key lies in a range. */
    record Within<T>(KeyRange range) implements Criteria<T> {
        @Override
        public String toString() {
            return "key in range";
        }
    }

    /** All members hold. */
    record And<T>(List<Criteria<T>> members) implements Criteria<T> {
        @Override
        public String toString() {
            return members.isEmpty() ? "any" : Joiner.on(" and ").join(members);
        }
    }

    /** Some member holds. */
    record Or<T>(List<Criteria<T>> members) implements Criteria<T> {
        @Override
        public String toString() {
            return "(" + Joiner.on(" or ").join(members) + ")";
        }
    }
}
