package io.github.bigtableorm.repository.support;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.base.Splitter;
import io.github.bigtableorm.internal.call.Operation;
import io.github.bigtableorm.internal.call.StreamOperation;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.Slot;
import io.github.bigtableorm.internal.operation.Engine;
import io.github.bigtableorm.internal.operation.EntityOperations;
import io.github.bigtableorm.internal.operation.Queries;
import io.github.bigtableorm.internal.operation.ReactorBridge;
import io.github.bigtableorm.internal.plan.QueryPlanner;
import io.github.bigtableorm.internal.repository.BigtableQueryMethod;
import io.github.bigtableorm.query.Criteria;
import io.github.bigtableorm.query.Explanation;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.repository.AllowScan;
import io.github.bigtableorm.repository.support.FinderResult.Face;
import io.github.bigtableorm.repository.support.FinderResult.Shape;
import java.lang.reflect.Method;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.data.core.PropertyReferenceException;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.projection.ProjectionFactory;
import org.springframework.data.repository.core.RepositoryMetadata;
import org.springframework.data.repository.query.ParameterAccessor;
import org.springframework.data.repository.query.ParametersParameterAccessor;
import org.springframework.data.repository.query.QueryMethod;
import org.springframework.data.repository.query.RepositoryQuery;
import org.springframework.data.repository.query.parser.PartTree;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;

/**
 * A repository method whose name is its query, on any face.
 *
 * @param <T> the entity
 */
final class DerivedFinder<T> implements RepositoryQuery {

    private static final Pattern LIMITED_DELETE_OR_COUNT =
            Pattern.compile("(?:delete|remove|count)(?:First|Top)(\\d*)(\\p{Lu}.*?)??By");

    private final Engine engine;
    private final EntityOperations<T> operations;
    private final QueryPlanner<T> planner;
    private final String name;
    private final FinderResult result;
    private final BigtableQueryMethod method;
    private final PartTree tree;
    private final FinderCriteria<T> criteria;
    private final RowQuery<T, ?> base;
    private final boolean reversed;

    DerivedFinder(
            Engine engine, Class<T> type, Method declared, RepositoryMetadata metadata, ProjectionFactory projections) {
        this.engine = engine;
        this.operations = engine.operations(type);
        this.planner = operations.entity().planner();
        this.name = declared.getName();
        this.result = FinderResult.of(declared, metadata.getRepositoryInterface());
        this.method = new BigtableQueryMethod(declared, metadata, projections, this::plan);
        // As with the inherited findAll, the name itself asks for every entity.
        boolean all = name.equals("findAll");
        this.tree = parse(all ? "findAllBy" : name, operations.entity().model());
        this.criteria = new FinderCriteria<>(tree, method.getParameters(), planner);
        checkResult();

        RowQuery<T, ?> query = RowQuery.of(type).sort(tree.getSort()).limit(limitInName());
        query = all || AnnotatedElementUtils.hasAnnotation(declared, AllowScan.class) ? query.allowScan() : query;
        this.base = givesEntities() && !method.getParameters().hasDynamicProjection() ? query.as(result.type()) : query;
        planner.projection(base.resultType());
        this.reversed = planner.check(
                base.where(criteria.unbound()),
                metadata.getRepositoryInterface().getSimpleName() + "." + name,
                () -> "Add %s to the method, or mark it @AllowScan."
                        .formatted(Splitter.on('.')
                                .splitToStream(planner.firstPart())
                                .map(StringUtils::capitalize)
                                .collect(Collectors.joining())));
    }

    private static PartTree parse(String name, EntityModel<?> model) {
        try {
            return new PartTree(name, model.type());
        } catch (PropertyReferenceException e) {
            String part = e.getPropertyName();
            if (!model.hasKeyPart(part)) {
                throw e;
            }
            throw new IllegalArgumentException(
                    "'%s' is a part of the key of %s. Write it as %s%s."
                            .formatted(
                                    part,
                                    model.name(),
                                    StringUtils.capitalize(model.idName()),
                                    StringUtils.capitalize(part)),
                    e);
        }
    }

    /** Spring Data reads First and Top only after the verbs that find, so deleteTop2By would delete every match. */
    private Limit limitInName() {
        Matcher limited = LIMITED_DELETE_OR_COUNT.matcher(name);
        if (!limited.lookingAt()) {
            return tree.getResultLimit();
        }
        Assert.isTrue(
                !limited.group(1).isEmpty() || limited.group(2) == null,
                "First or Top may or may not be meant as a limit here. Add a number to it, or use another word.");
        return Limit.of(limited.group(1).isEmpty() ? 1 : Integer.parseInt(limited.group(1)));
    }

    private void checkResult() {
        Assert.isTrue(
                !tree.isDistinct(), "The keyword Distinct is not supported; each entity comes once anyway. Remove it.");
        Assert.isTrue(
                !tree.isCountProjection() || result.isOneOf(Long.class, Integer.class),
                "A count is a long or an int. Return one.");
        Assert.isTrue(
                !tree.isExistsProjection() || result.isOneOf(Boolean.class),
                "An exists query gives a boolean. Return one.");
        Assert.isTrue(
                !tree.isDelete() || !givesEntities() || result.shape() == Shape.LIST || result.face() == Face.FLUX,
                "A delete gives nothing, the number deleted, or a List or Flux of what was deleted. Return one of those.");
        Assert.isTrue(
                !method.getParameters().hasScrollPositionParameter() || result.shape() == Shape.WINDOW,
                "A ScrollPosition needs a Window to go on from. Return one.");
    }

    private boolean givesEntities() {
        return !tree.isCountProjection()
                && !tree.isExistsProjection()
                && !result.isOneOf(Explanation.class)
                && !(tree.isDelete() && result.isOneOf(Void.class, Long.class, Integer.class));
    }

    private FinderPlan plan() {
        Criteria<T> unbound = criteria.unbound();
        Set<Slot> projected =
                givesEntities() ? planner.projection(base.resultType()).slots() : Set.of();
        Set<Slot> tested = planner.slotsOf(unbound);
        List<String> columns = operations.entity().model().columns().slots().stream()
                .filter(slot -> projected == null || projected.contains(slot) || tested.contains(slot))
                .map(Slot::name)
                .toList();
        return new FinderPlan(name, unbound.toString(), !planner.isKeyBound(unbound), reversed, columns);
    }

    @Override
    public QueryMethod getQueryMethod() {
        return method;
    }

    @Override
    public @Nullable Object execute(@Nullable Object[] arguments) {
        ParameterAccessor given = new ParametersParameterAccessor(method.getParameters(), arguments);
        RowQuery<T, ?> query = base.where(criteria.bind(given.iterator()))
                .sort(given.getSort())
                .limit(given.getLimit());
        Class<?> projection = given.findDynamicProjection();
        Class<?> resultType = projection != null ? projection : query.resultType();
        return run(query.as(resultType), given.getScrollPosition());
    }

    private <R> @Nullable Object run(RowQuery<T, R> query, @Nullable ScrollPosition position) {
        Queries<T> queries = operations.queries();
        if (result.isOneOf(Explanation.class)) {
            return single(operations
                    .entity()
                    .operation(name, call -> completedFuture(planner.explain(call.table(), query))));
        } else if (tree.isExistsProjection()) {
            return single(queries.exists(query));
        } else if (!givesEntities()) {
            return single(
                    (tree.isDelete() ? operations.deletes().delete(query) : queries.count(query)).map(this::asNumber));
        }
        StreamOperation<R> all =
                (tree.isDelete() ? operations.deletes().deleteAndReturn(query) : queries.find(query)).named(name);
        return switch (result.shape()) {
            case STREAM -> result.face() == Face.FLUX ? new ReactorBridge(engine).flux(all) : engine.stream(all);
            case LIST -> single(all.toList());
            case SET -> single(all.toList().map(LinkedHashSet::new));
            case WINDOW -> single(queries.scroll(query, position != null ? position : ScrollPosition.keyset()));
            case OPTIONAL -> single(queries.findOne(query));
            case ONE -> single(queries.findOne(query).map(found -> found.orElse(null)));
        };
    }

    private @Nullable Object asNumber(long count) {
        if (result.type() == Void.class) {
            return null;
        }
        return result.type() == Integer.class ? (Object) Math.toIntExact(count) : (Object) count;
    }

    private @Nullable Object single(Operation<?> operation) {
        return switch (result.face()) {
            case BLOCKING -> engine.run(operation.named(name));
            case FUTURE -> engine.submit(operation.named(name));
            case MONO, FLUX -> new ReactorBridge(engine).mono(operation.named(name));
        };
    }
}
