package io.github.bigtableorm.internal.plan;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import io.github.bigtableorm.query.Criteria;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Tests a row against the members of an {@code or}. They are looked up by what they fix, a value or the start of a text,
 * and then by a range, so that many cost little more than a few.
 */
final class Alternatives implements Predicate<Candidate> {

    private static final int WHOLE = -1;

    private final List<Group> groups = new ArrayList<>();

    /** A property whose value a member fixes: all of it, or so many of its first characters. */
    private record Fixed(String property, int length) {}

    /** What members must have in common to be looked up together. */
    private record Shape(List<Fixed> fixed, @Nullable String ranged) {}

    /** The members of one shape, by the values that they fix. */
    private record Group(
            List<Function<Candidate, @Nullable Object>> getters,
            Map<List<@Nullable Object>, Predicate<Candidate>> tests) {}

    <T> Alternatives(
            List<Criteria<T>> members,
            Function<Criteria<T>, Predicate<Candidate>> tests,
            Function<String, Operand> operands) {
        Map<Shape, Map<List<@Nullable Object>, List<Intervals.Member>>> sorted = new LinkedHashMap<>();
        for (Criteria<T> member : members) {
            List<Fixed> fixed = new ArrayList<>();
            List<@Nullable Object> values = new ArrayList<>();
            String ranged = null;
            Intervals.Member interval = new Intervals.Member(null, null, tests.apply(member));
            for (Criteria<T> conjunct : CriteriaNode.conjuncts(member)) {
                if (!(conjunct instanceof CriteriaNode.Comparison<T> comparison) || comparison.ignoreCase()) {
                    continue;
                }
                String property = comparison.property();
                Operand operand = operands.apply(property);
                List<@Nullable Object> arguments = Comparisons.arguments(comparison, operand);
                if (comparison.operator() == Operator.EQUAL) {
                    fixed.add(new Fixed(property, WHOLE));
                    values.add(Comparisons.identity(arguments.get(0), operand));
                } else if (comparison.operator() == Operator.STARTING_WITH
                        && arguments.get(0) instanceof String start) {
                    fixed.add(new Fixed(property, start.length()));
                    values.add(start);
                } else if (comparison.operator().orders() && (ranged == null || ranged.equals(property))) {
                    ranged = property;
                    interval = interval.bounded(comparison.operator(), arguments);
                }
            }
            sorted.computeIfAbsent(new Shape(fixed, ranged), first -> new HashMap<>())
                    .computeIfAbsent(values, first -> new ArrayList<>(1))
                    .add(interval);
        }
        sorted.forEach((shape, byValues) -> {
            Operand ranged = shape.ranged == null ? null : operands.apply(shape.ranged);
            groups.add(new Group(
                    shape.fixed.stream()
                            .map(fixed -> getter(operands.apply(fixed.property), fixed.length))
                            .toList(),
                    new HashMap<>(Maps.transformValues(
                            byValues, alike -> ranged == null ? anyOf(alike) : new Intervals(ranged, alike)))));
        });
    }

    private static Function<Candidate, @Nullable Object> getter(Operand operand, int length) {
        return candidate -> {
            Object value = operand.getter().apply(candidate);
            return length != WHOLE && value instanceof String text
                    ? text.substring(0, Math.min(length, text.length()))
                    : Comparisons.identity(value, operand);
        };
    }

    private static Predicate<Candidate> anyOf(List<Intervals.Member> members) {
        return candidate -> Iterables.any(members, member -> member.test().test(candidate));
    }

    @Override
    public boolean test(Candidate candidate) {
        for (Group group : groups) {
            List<@Nullable Object> values = new ArrayList<>(group.getters.size());
            group.getters.forEach(getter -> values.add(getter.apply(candidate)));
            Predicate<Candidate> test = group.tests.get(values);
            if (test != null && test.test(candidate)) {
                return true;
            }
        }
        return false;
    }
}
