package io.github.bigtableorm.internal.plan;

import com.google.common.base.Joiner;
import io.github.bigtableorm.key.KeyRange;
import io.github.bigtableorm.query.Criteria;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The forms that criteria take. Their text leaves the arguments out, as it ends up in logs.
 *
 * @param <T> the entity
 */
public sealed interface CriteriaNode<T> extends Criteria<T> {

    /** The conditions that every match meets. */
    static <T> List<Criteria<T>> conjuncts(Criteria<T> criteria) {
        return criteria instanceof And<T> and ? and.members() : List.of(criteria);
    }

    @Override
    default Criteria<T> and(Criteria<T> other) {
        Chain<Criteria<T>> earlier = this instanceof And<T> and
                ? and.chain
                : Chain.<Criteria<T>>empty().plus(List.of(this));
        return new And<>(earlier.plus(conjuncts((CriteriaNode<T>) other)));
    }

    @Override
    default Criteria<T> or(Criteria<T> other) {
        Chain<Criteria<T>> earlier =
                this instanceof Or<T> or ? or.chain : Chain.<Criteria<T>>empty().plus(List.of(this));
        return new Or<>(earlier.plus(other instanceof Or<T> or ? or.members() : List.of((CriteriaNode<T>) other)));
    }

    /** A property against arguments. */
    record Comparison<T>(String property, Operator operator, List<@Nullable Object> arguments, boolean ignoreCase)
            implements CriteriaNode<T> {

        @Override
        public String toString() {
            return property + " " + operator + (ignoreCase ? " ignoring case" : "");
        }
    }

    /** The key lies in a range. */
    record Within<T>(KeyRange range) implements CriteriaNode<T> {

        @Override
        public String toString() {
            return "key in range";
        }
    }

    /** All members hold. */
    record And<T>(Chain<Criteria<T>> chain) implements CriteriaNode<T> {

        public And(List<Criteria<T>> members) {
            this(Chain.<Criteria<T>>empty().plus(members));
        }

        List<Criteria<T>> members() {
            return chain.toList();
        }

        @Override
        public String toString() {
            return members().isEmpty() ? "any" : Joiner.on(" and ").join(members());
        }
    }

    /** Some member holds. */
    record Or<T>(Chain<Criteria<T>> chain) implements CriteriaNode<T> {

        public Or(List<Criteria<T>> members) {
            this(Chain.<Criteria<T>>empty().plus(members));
        }

        List<Criteria<T>> members() {
            return chain.toList();
        }

        @Override
        public String toString() {
            return "(" + Joiner.on(" or ").join(members()) + ")";
        }
    }
}
