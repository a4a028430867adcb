package io.github.bigtableorm.repository.support;

import com.google.common.collect.Lists;
import io.github.bigtableorm.internal.plan.CriteriaNode;
import io.github.bigtableorm.internal.plan.Operator;
import io.github.bigtableorm.internal.plan.QueryPlanner;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.query.Criteria;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.data.repository.query.Parameters;
import org.springframework.data.repository.query.parser.Part;
import org.springframework.data.repository.query.parser.PartTree;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;
import org.springframework.util.CollectionUtils;

/**
 * The criteria that a finder's name spells out, awaiting its arguments.
 *
 * @param <T> the entity
 */
final class FinderCriteria<T> {

    private static final Map<Part.Type, Operator> OPERATORS = Map.ofEntries(
            Map.entry(Part.Type.SIMPLE_PROPERTY, Operator.EQUAL),
            Map.entry(Part.Type.IS_NULL, Operator.EQUAL),
            Map.entry(Part.Type.TRUE, Operator.EQUAL),
            Map.entry(Part.Type.FALSE, Operator.EQUAL),
            Map.entry(Part.Type.NEGATING_SIMPLE_PROPERTY, Operator.NOT_EQUAL),
            Map.entry(Part.Type.IS_NOT_NULL, Operator.NOT_EQUAL),
            Map.entry(Part.Type.IN, Operator.IN),
            Map.entry(Part.Type.NOT_IN, Operator.NOT_IN),
            Map.entry(Part.Type.BETWEEN, Operator.BETWEEN),
            Map.entry(Part.Type.LESS_THAN, Operator.LESS_THAN),
            Map.entry(Part.Type.BEFORE, Operator.LESS_THAN),
            Map.entry(Part.Type.LESS_THAN_EQUAL, Operator.LESS_THAN_OR_EQUAL),
            Map.entry(Part.Type.GREATER_THAN, Operator.GREATER_THAN),
            Map.entry(Part.Type.AFTER, Operator.GREATER_THAN),
            Map.entry(Part.Type.GREATER_THAN_EQUAL, Operator.GREATER_THAN_OR_EQUAL),
            Map.entry(Part.Type.STARTING_WITH, Operator.STARTING_WITH),
            Map.entry(Part.Type.ENDING_WITH, Operator.ENDING_WITH),
            Map.entry(Part.Type.CONTAINING, Operator.CONTAINING));

    private final List<List<Term>> alternatives = new ArrayList<>();

    private record Term(String property, Part.Type keyword, Operator operator, boolean ignoreCase) {}

    /** Throws IllegalArgumentException, with the remedy, if the name and the parameters do not make a query. */
    FinderCriteria(PartTree tree, Parameters<?, ?> parameters, QueryPlanner<T> planner) {
        Iterator<Class<?>> types = parameters.getBindableParameters().stream()
                .<Class<?>>map(each -> each.getType())
                .iterator();
        for (PartTree.OrPart conjunction : tree) {
            alternatives.add(
                    conjunction.stream().map(part -> term(part, types, planner)).toList());
        }
        Assert.isTrue(!types.hasNext(), "It has more parameters than its name has use for. Remove the rest.");
    }

    private Term term(Part part, Iterator<Class<?>> parameterTypes, QueryPlanner<T> planner) {
        String property = part.getProperty().toDotPath();
        Part.Type keyword = part.getType();
        Operator operator = OPERATORS.get(keyword);
        Assert.notNull(
                operator,
                () ->
                        "The keyword %s is not supported. Use equality, Not, In, NotIn, Between, LessThan, GreaterThan, Before, After, StartingWith, EndingWith, Containing, IsNull, IsNotNull, True or False."
                                .formatted(keyword.getKeywords()));
        Class<?> expected = planner.argumentType(property, operator);
        Assert.isTrue(
                expected == Boolean.class || (keyword != Part.Type.TRUE && keyword != Part.Type.FALSE),
                () -> "True and False need a boolean, which '" + property + "' is not.");
        for (int i = 0; i < part.getNumberOfArguments(); i++) {
            Assert.isTrue(parameterTypes.hasNext(), () -> "It has no parameter for '" + property + "'. Add one.");
            Class<?> given = ClassUtils.resolvePrimitiveIfNecessary(parameterTypes.next());
            boolean many = operator == Operator.IN || operator == Operator.NOT_IN;
            Assert.isTrue(
                    many ? Iterable.class.isAssignableFrom(given) || given.isArray() : fits(given, expected),
                    () -> "Its parameter for '%s' is of type %s. Change that to %s%s."
                            .formatted(
                                    property,
                                    given.getSimpleName(),
                                    many ? "a collection of " : "",
                                    expected.getSimpleName()));
        }
        boolean ignoreCase = part.shouldIgnoreCase() == Part.IgnoreCaseType.ALWAYS
                || (part.shouldIgnoreCase() == Part.IgnoreCaseType.WHEN_POSSIBLE && expected == String.class);
        return new Term(property, keyword, operator, ignoreCase);
    }

    private static boolean fits(Class<?> given, Class<?> expected) {
        return expected.isAssignableFrom(given)
                || given.isAssignableFrom(expected)
                || given == Versioned.class
                || (Number.class.isAssignableFrom(given) && Number.class.isAssignableFrom(expected));
    }

    /** With null for every argument, which is enough to check the query. */
    Criteria<T> unbound() {
        return bind(term -> Arrays.asList(null, null));
    }

    Criteria<T> bind(Iterator<@Nullable Object> arguments) {
        return bind(term -> values(term, arguments));
    }

    private Criteria<T> bind(Function<Term, List<@Nullable Object>> arguments) {
        List<Criteria<T>> any = new ArrayList<>();
        for (List<Term> terms : alternatives) {
            List<Criteria<T>> all = new ArrayList<>();
            for (Term term : terms) {
                all.add(new CriteriaNode.Comparison<>(
                        term.property, term.operator, arguments.apply(term), term.ignoreCase));
            }
            any.add(new CriteriaNode.And<>(all));
        }
        // A name with no condition is still a condition that constrains no key part, unlike findAll.
        return any.size() == 1 ? any.get(0) : new CriteriaNode.Or<>(any.isEmpty() ? List.of(Criteria.any()) : any);
    }

    private static List<@Nullable Object> values(Term term, Iterator<@Nullable Object> arguments) {
        return switch (term.keyword) {
            case TRUE, FALSE -> List.of(term.keyword == Part.Type.TRUE);
            case IS_NULL, IS_NOT_NULL -> Collections.singletonList(null);
            case BETWEEN -> Arrays.asList(arguments.next(), arguments.next());
            case IN, NOT_IN -> {
                Object many = arguments.next();
                if (many == null) {
                    throw new InvalidDataAccessApiUsageException(
                            "The values for '" + term.property + "' are null. Pass a collection.");
                }
                yield Lists.<@Nullable Object>newArrayList(
                        many instanceof Iterable<?> iterable ? iterable : CollectionUtils.arrayToList(many));
            }
            default -> Collections.singletonList(arguments.next());
        };
    }
}
