package io.github.bigtableorm.internal.plan;

import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import com.google.protobuf.TextFormat;
import io.github.bigtableorm.internal.bytes.ByteRange;
import io.github.bigtableorm.internal.key.KeyLayout;
import io.github.bigtableorm.internal.key.Part;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.Slot;
import io.github.bigtableorm.internal.plan.CriteriaNode.Comparison;
import io.github.bigtableorm.internal.read.EntityReader;
import io.github.bigtableorm.internal.row.ReadFilters;
import io.github.bigtableorm.query.Criteria;
import io.github.bigtableorm.query.Explanation;
import io.github.bigtableorm.query.RowQuery;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.data.projection.ProjectionFactory;
import org.springframework.util.ConcurrentLruCache;

/**
 * Plans the queries of one entity.
 *
 * @param <T> the entity
 */
public final class QueryPlanner<T> {

    /** Paths can name map keys, so there is no end to them. */
    private static final int CACHED_PATHS = 512;

    private static final int FEW_ALTERNATIVES = 4;
    private static final int MAX_DEPTH = 100;

    private final EntityModel<T> model;
    private final EntityReader<T> reader;
    private final ReadFilters filters;
    private final Supplier<ProjectionFactory> projectionFactory;
    private final ConcurrentLruCache<String, Operand> operands;
    private final KeyPlanner<T> keys;
    private final Map<Class<?>, Projection<?>> projections = new ConcurrentHashMap<>();

    public QueryPlanner(EntityReader<T> reader, ReadFilters filters, Supplier<ProjectionFactory> projectionFactory) {
        this.model = reader.model();
        this.reader = reader;
        this.filters = filters;
        this.projectionFactory = projectionFactory;
        this.operands = new ConcurrentLruCache<>(CACHED_PATHS, path -> Operand.resolve(reader, path));
        this.keys = new KeyPlanner<>(model, operands::get);
    }

    @SuppressWarnings("unchecked")
    public <R> Projection<R> projection(Class<R> type) {
        return (Projection<R>) projections.computeIfAbsent(type, key -> Projection.of(reader, type, projectionFactory));
    }

    /** The type that the arguments of a comparison must have. */
    public Class<?> argumentType(String property, Operator operator) {
        return Comparisons.argumentType(operator, operands.get(property));
    }

    /** Whether the criteria keep to a part of the table. It does not look at their arguments. */
    public boolean isKeyBound(Criteria<T> criteria) {
        return keys.isKeyBound(criteria);
    }

    /**
     * Refuses a query that cannot be served, without looking at its arguments, so finders can be checked at start-up.
     * Returns whether it reads in reverse.
     *
     * @param scanRemedy ends the message for a query that would scan
     */
    public boolean check(RowQuery<T, ?> query, String subject, Supplier<String> scanRemedy) {
        comparisons(query.criteria()).forEach(each -> Comparisons.check(each, operands.get(each.property())));
        model.requireParseableKey(subject);
        if (!query.scanAllowed()
                && !CriteriaNode.conjuncts(query.criteria()).isEmpty()
                && !keys.isKeyBound(query.criteria())) {
            throw new InvalidDataAccessApiUsageException(
                    "%s would read every %s in table '%s': it does not constrain '%s', the first part of row key %s%s. %s"
                            .formatted(
                                    subject,
                                    model.name(),
                                    model.table(),
                                    firstPart(),
                                    model.key(),
                                    firstPartLimits(),
                                    scanRemedy.get()));
        }
        if (query.parallelism() > 1 && (query.sort().isSorted() || query.reversed())) {
            throw new InvalidDataAccessApiUsageException(
                    subject + " is parallel, so it has no order. Remove one or the other.");
        }
        return keys.reverses(query.sort(), query.criteria()) != query.reversed();
    }

    /** The path of the key's first part. */
    public String firstPart() {
        KeyLayout key = model.key();
        return key.isScalar() || key.parts().isEmpty()
                ? model.idName()
                : model.idName() + "." + key.parts().get(0).name();
    }

    private String firstPartLimits() {
        List<Part> parts = model.key().parts();
        return parts.isEmpty() || parts.get(0).servesRanges()
                ? ""
                : ", whose stored form does not sort and so serves only equality and In";
    }

    public <R> QueryPlan<R> plan(RowQuery<T, ?> query, Projection<R> projection) {
        boolean reversed = check(query, "This query", () -> "Add a condition on it, or call allowScan().");
        Condition condition = condition(query.criteria());
        Set<Slot> projected = projection.slots();
        Filter filter;
        if (projected == null) {
            filter = filters.entity();
        } else {
            Set<Slot> needed = Sets.union(projected, condition.slots());
            filter = needed.isEmpty() ? filters.existence() : filters.only(needed);
        }
        for (Map.Entry<Slot, Object> equality :
                Iterables.limit(condition.equalities().entrySet(), 1)) {
            filter = filters.whereEqual(filter, equality.getKey(), equality.getValue());
        }
        return new QueryPlan<>(
                keys.spans(query.criteria()),
                filter,
                reversed,
                query.limit(),
                query.parallelism(),
                projected == null
                        || Sets.union(projected, condition.slots()).stream()
                                .anyMatch(slot -> model.columns().readVersions(slot) != 1),
                condition,
                projection.mapper());
    }

    public Explanation explain(String table, RowQuery<T, ?> query) {
        QueryPlan<?> plan = plan(query, projection(query.resultType()));
        return new PlanExplanation(
                table,
                plan.spans().stored().stream().map(ByteRange::toString).toList(),
                plan.reversed(),
                plan.limit(),
                TextFormat.printer()
                        .emittingSingleLine(true)
                        .printToString(plan.filter().toProto())
                        .strip(),
                query.criteria().toString());
    }

    /** The slots that criteria read. */
    public Set<Slot> slotsOf(Criteria<T> criteria) {
        Set<Slot> slots = new HashSet<>();
        comparisons(criteria).forEach(comparison -> {
            Operand operand = operands.get(comparison.property());
            Comparisons.check(comparison, operand);
            if (operand.slot() != null) {
                slots.add(operand.slot());
            }
        });
        return slots;
    }

    public Condition condition(Criteria<T> criteria) {
        Set<Slot> slots = slotsOf(criteria);
        Map<Slot, Object> equalities = new LinkedHashMap<>();
        for (Criteria<T> conjunct : CriteriaNode.conjuncts(criteria)) {
            if (conjunct instanceof Comparison<T> comparison
                    && comparison.operator() == Operator.EQUAL
                    && !comparison.ignoreCase()) {
                Operand operand = operands.get(comparison.property());
                Slot slot = operand.slot();
                Object value = Comparisons.arguments(comparison, operand).get(0);
                if (slot != null && slot.kind().isOneCell() && operand.whole() && value != null) {
                    equalities.put(slot, value);
                }
            }
        }
        return new Condition(
                test(criteria),
                slots,
                equalities,
                equalities.size() == CriteriaNode.conjuncts(criteria).size());
    }

    private Predicate<Candidate> test(Criteria<T> criteria) {
        if (criteria instanceof Comparison<T> comparison) {
            return Comparisons.test(comparison, operands.get(comparison.property()));
        } else if (criteria instanceof CriteriaNode.Within<T> within) {
            Predicate<Object> matcher = model.key().matcher(within.range());
            return candidate -> matcher.test(candidate.id());
        }
        boolean decisive = criteria instanceof CriteriaNode.Or;
        if (decisive && members(criteria).size() > FEW_ALTERNATIVES) {
            return new Alternatives(members(criteria), this::test, operands::get);
        }
        List<Predicate<Candidate>> tests =
                members(criteria).stream().map(this::test).toList();
        return candidate -> {
            for (Predicate<Candidate> test : tests) {
                if (test.test(candidate) == decisive) {
                    return decisive;
                }
            }
            return !decisive;
        };
    }

    private Stream<Comparison<T>> comparisons(Criteria<T> criteria) {
        List<Comparison<T>> all = new ArrayList<>();
        collect(criteria, 1, new PlanBudget(), all);
        return all.stream();
    }

    /** Everything that walks criteria comes here first, so this is where too large ones are refused. */
    private void collect(Criteria<T> criteria, int depth, PlanBudget budget, List<Comparison<T>> all) {
        if (depth > MAX_DEPTH) {
            throw new InvalidDataAccessApiUsageException(
                    "The criteria nest 'and' and 'or' more than %d deep. Chain those of one kind, or use 'in'."
                            .formatted(MAX_DEPTH));
        } else if (criteria instanceof Comparison<T> comparison) {
            budget.spend(Math.max(1, comparison.arguments().size()));
            all.add(comparison);
        } else if (criteria instanceof CriteriaNode.Within) {
            budget.spend(1);
        }
        members(criteria).forEach(member -> collect(member, depth + 1, budget, all));
    }

    private List<Criteria<T>> members(Criteria<T> criteria) {
        if (criteria instanceof CriteriaNode.Or<T> or) {
            return or.members();
        }
        return criteria instanceof CriteriaNode.And<T> and ? and.members() : List.of();
    }
}
