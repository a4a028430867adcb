package io.github.bigtableorm.internal.plan;

import com.google.common.collect.Lists;
import io.github.bigtableorm.internal.key.KeyLayout;
import io.github.bigtableorm.internal.key.KeySpans;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.plan.CriteriaNode.Comparison;
import io.github.bigtableorm.key.Composite;
import io.github.bigtableorm.key.KeyRange;
import io.github.bigtableorm.query.Criteria;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.data.domain.Range;
import org.springframework.data.domain.Sort;

/**
 * Turns the conditions on key parts into the spans to read, and a sort into a direction.
 *
 * @param <T> the entity
 */
final class KeyPlanner<T> {

    /** Past these sizes a condition is left to the in-memory test, which makes the spans wider but never wrong. */
    private static final int MAX_ALTERNATIVES = 4096;

    private static final int MAX_PREFIXES = 100_000;

    private final EntityModel<T> model;
    private final KeyLayout key;
    private final Function<String, Operand> operands;

    KeyPlanner(EntityModel<T> model, Function<String, Operand> operands) {
        this.model = model;
        this.key = model.key();
        this.operands = operands;
    }

    /** Whether every match must lie in a part of the table, whatever the arguments are. */
    boolean isKeyBound(Criteria<T> criteria) {
        if (criteria instanceof CriteriaNode.And<T> and) {
            return and.members().stream().anyMatch(this::isKeyBound);
        } else if (criteria instanceof CriteriaNode.Or<T> or) {
            return or.members().stream().allMatch(this::isKeyBound);
        }
        return !(criteria instanceof Comparison<T> comparison)
                || narrows(comparison, 0)
                || narrows(comparison, Operand.WHOLE_KEY);
    }

    private boolean narrows(Comparison<T> comparison, int part) {
        if (comparison.ignoreCase() || operands.apply(comparison.property()).part() != part) {
            return false;
        }
        Operator operator = comparison.operator();
        if (part == Operand.WHOLE_KEY) {
            return operator.fixesValue() || (operator.orders() && key.type() == Composite.class);
        }
        return operator.fixesValue()
                || (operator.orders() && key.parts().get(part).servesRanges())
                || (operator == Operator.STARTING_WITH && key.parts().get(part).servesTextPrefixes());
    }

    KeySpans spans(Criteria<T> criteria) {
        PlanBudget budget = new PlanBudget();
        List<KeySpans> spans = alternatives(criteria).stream()
                .map(conditions -> spansOfAll(conditions, budget))
                .toList();
        return spans.size() == 1 ? spans.get(0) : KeySpans.union(spans);
    }

    /** The conditions on the key, as lists of which every match meets at least one in full. */
    private List<List<Criteria<T>>> alternatives(Criteria<T> criteria) {
        if (criteria instanceof CriteriaNode.Or<T> or) {
            List<List<Criteria<T>>> all = or.members().stream()
                    .flatMap(member -> alternatives(member).stream())
                    .toList();
            return all.contains(List.<Criteria<T>>of()) ? List.of(List.of()) : all;
        } else if (criteria instanceof CriteriaNode.And<T> and) {
            // Members with one alternative are gathered first, so that a long chain of them is copied once.
            List<Criteria<T>> always = new ArrayList<>();
            List<List<List<Criteria<T>>>> factors = new ArrayList<>();
            for (Criteria<T> member : and.members()) {
                List<List<Criteria<T>>> factor = alternatives(member);
                if (factor.size() == 1) {
                    always.addAll(factor.get(0));
                } else {
                    factors.add(factor);
                }
            }
            List<List<Criteria<T>>> product = List.of(always);
            for (List<List<Criteria<T>>> factor : factors) {
                if (product.size() == 1
                        || (long) product.size() * factor.size() <= Math.max(MAX_ALTERNATIVES, product.size())) {
                    product = Lists.cartesianProduct(product, factor).stream()
                            .map(pair -> Stream.concat(pair.get(0).stream(), pair.get(1).stream())
                                    .toList())
                            .toList();
                }
            }
            return product;
        } else if (criteria instanceof Comparison<T> comparison) {
            if (comparison.operator() == Operator.IN && comparison.arguments().isEmpty()) {
                return List.of();
            } else if (operands.apply(comparison.property()).part() == Operand.NOT_KEY) {
                return List.of(List.of());
            }
        }
        return List.of(List.of(criteria));
    }

    private KeySpans spansOfAll(List<Criteria<T>> conditions, PlanBudget budget) {
        List<KeySpans> limits = new ArrayList<>();
        List<Comparison<T>> comparisons = new ArrayList<>();
        for (Criteria<T> condition : conditions) {
            if (condition instanceof CriteriaNode.Within<T> within) {
                limits.add(key.spans(within.range()));
            } else if (condition instanceof Comparison<T> comparison) {
                comparisons.add(comparison);
                if (narrows(comparison, Operand.WHOLE_KEY)) {
                    limits.add(wholeKeys(comparison));
                }
            }
        }
        List<List<Object>> fixed = new ArrayList<>();
        long prefixes = 1;
        List<Comparison<T>> onNextPart = List.of();
        while (fixed.size() < key.parts().size()) {
            onNextPart = comparisons.stream()
                    .filter(each -> narrows(each, fixed.size()))
                    .toList();
            List<Object> values = onNextPart.stream()
                    .filter(each -> each.operator().fixesValue())
                    .map(this::values)
                    .min(Comparator.comparingInt(List::size))
                    .orElse(null);
            if (values == null || (prefixes > 1 && values.size() > 1 && prefixes * values.size() > MAX_PREFIXES)) {
                break;
            }
            prefixes *= values.size();
            fixed.add(values);
            onNextPart = List.of();
        }
        budget.spend(Math.max(
                prefixes,
                comparisons.stream()
                        .mapToLong(each -> each.arguments().size())
                        .max()
                        .orElse(0)));
        List<KeySpans> perPrefix = new ArrayList<>();
        for (List<Object> leading : Lists.cartesianProduct(fixed)) {
            KeyRange prefix = KeyRange.prefix(leading.toArray());
            perPrefix.add(onNextPart.stream()
                    .filter(each -> !each.operator().fixesValue())
                    .map(each -> key.spans(bounded(prefix, each)))
                    .reduce(KeySpans::intersect)
                    .orElseGet(() -> key.spans(prefix)));
        }
        return limits.stream().reduce(KeySpans.union(perPrefix), KeySpans::intersect);
    }

    /** No key has a null part. */
    private List<Object> values(Comparison<T> comparison) {
        List<Object> values = new ArrayList<>();
        for (Object value : Comparisons.arguments(comparison, operands.apply(comparison.property()))) {
            if (value != null) {
                values.add(value);
            }
        }
        return values;
    }

    private KeySpans wholeKeys(Comparison<T> comparison) {
        List<Object> ids = values(comparison);
        if (comparison.operator().fixesValue()) {
            return KeySpans.union(ids.stream()
                    .filter(id -> !key.valuesOf(id).contains(null))
                    .map(id -> key.spans(
                            id instanceof Composite
                                    ? KeyRange.keys(Range.just(id))
                                    : KeyRange.prefix(key.valuesOf(id).toArray())))
                    .toList());
        }
        return key.spans(KeyRange.keys(bounds(comparison.operator(), ids)));
    }

    private KeyRange bounded(KeyRange prefix, Comparison<T> comparison) {
        List<Object> values = values(comparison);
        return comparison.operator() == Operator.STARTING_WITH
                ? prefix.startingWith((String) values.get(0))
                : prefix.within(bounds(comparison.operator(), values));
    }

    private static Range<Object> bounds(Operator operator, List<Object> values) {
        Object first = values.get(0);
        return switch (operator) {
            case LESS_THAN -> Range.leftUnbounded(Range.Bound.exclusive(first));
            case LESS_THAN_OR_EQUAL -> Range.leftUnbounded(Range.Bound.inclusive(first));
            case GREATER_THAN -> Range.rightUnbounded(Range.Bound.exclusive(first));
            case GREATER_THAN_OR_EQUAL -> Range.rightUnbounded(Range.Bound.inclusive(first));
            default -> Range.closed(first, values.get(1));
        };
    }

    /** Whether the sort is the reverse of key order. Refuses one that is neither. */
    boolean reverses(Sort sort, Criteria<T> criteria) {
        if (sort.isUnsorted()) {
            return false;
        }
        Set<Integer> settled = new HashSet<>();
        for (Criteria<T> condition : CriteriaNode.conjuncts(criteria)) {
            if (condition instanceof Comparison<T> comparison
                    && comparison.operator() == Operator.EQUAL
                    && !comparison.ignoreCase()) {
                settled.add(operands.apply(comparison.property()).part());
            } else if (condition instanceof CriteriaNode.Within<T> within) {
                IntStream.range(0, within.range().fixedParts()).forEach(settled::add);
            }
        }
        Set<Boolean> directions = new HashSet<>();
        for (Sort.Order order : sort) {
            int part = operands.apply(order.getProperty()).part();
            if (part >= 0 && settled.contains(part)) {
                continue;
            }
            boolean served = part == Operand.WHOLE_KEY
                    || (part >= 0
                            && key.parts().get(part).servesSorting()
                            && IntStream.range(0, part).allMatch(settled::contains));
            directions.add(
                    order.isDescending() != (part >= 0 && key.parts().get(part).isDescending()));
            if (!served || order.isIgnoreCase() || directions.size() > 1) {
                throw new InvalidDataAccessApiUsageException(
                        ("Bigtable cannot sort %s by '%s': rows come only in the order"
                                        + " of row key %s or its reverse. Sort by the sortable key parts that follow those fixed by"
                                        + " equality, or sort the result in memory.")
                                .formatted(model.name(), sort, key));
            }
            settled.add(part);
        }
        return directions.contains(true);
    }
}
