package io.github.bigtableorm.internal.plan;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.github.bigtableorm.query.Criteria;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Tests a row against the members of an {@code or}. Those that fix properties are looked up by the row's values of them,
 * so that many cost no more than a few.
 */
final class Alternatives implements Predicate<Candidate> {

    private final Function<String, Operand> operands;
    private final Map<List<String>, Group> groups = new LinkedHashMap<>();

    /** The members that fix the same properties, by their values. */
    private record Group(List<Operand> fixed, ListMultimap<List<@Nullable Object>, Predicate<Candidate>> tests) {}

    Alternatives(Function<String, Operand> operands) {
        this.operands = operands;
    }

    <T> void add(Criteria<T> member, Predicate<Candidate> test) {
        List<String> properties = new ArrayList<>();
        List<@Nullable Object> values = new ArrayList<>();
        for (Criteria<T> conjunct : CriteriaNode.conjuncts(member)) {
            if (conjunct instanceof CriteriaNode.Comparison<T> comparison
                    && comparison.operator() == Operator.EQUAL
                    && !comparison.ignoreCase()) {
                Operand operand = operands.apply(comparison.property());
                properties.add(comparison.property());
                values.add(Comparisons.identity(
                        Comparisons.arguments(comparison, operand).get(0), operand));
            }
        }
        groups.computeIfAbsent(
                        properties,
                        first -> new Group(properties.stream().map(operands).toList(), ArrayListMultimap.create(1, 1)))
                .tests
                .put(values, test);
    }

    @Override
    public boolean test(Candidate candidate) {
        for (Group group : groups.values()) {
            List<@Nullable Object> values = new ArrayList<>(group.fixed.size());
            group.fixed.forEach(
                    operand -> values.add(Comparisons.identity(operand.getter().apply(candidate), operand)));
            for (Predicate<Candidate> test : group.tests.get(values)) {
                if (test.test(candidate)) {
                    return true;
                }
            }
        }
        return false;
    }
}
