package io.github.bigtableorm.internal.operation;

import com.google.common.collect.Lists;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.call.EntityBinding;
import io.github.bigtableorm.internal.call.Operation;
import io.github.bigtableorm.internal.call.StreamOperation;
import io.github.bigtableorm.internal.column.Snapshot;
import io.github.bigtableorm.internal.plan.Candidate;
import io.github.bigtableorm.internal.plan.Projection;
import io.github.bigtableorm.internal.plan.QueryPlan;
import io.github.bigtableorm.internal.plan.QueryPlanner;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.query.ScrollPositions;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.springframework.dao.IncorrectResultSizeDataAccessException;
import org.springframework.data.domain.KeysetScrollPosition;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Window;

/**
 * Reads by query.
 *
 * @param <T> the entity
 */
public final class Queries<T> {

    private final EntityBinding<T> entity;
    private final QueryPlanner<T> planner;

    Queries(EntityBinding<T> entity) {
        this.entity = entity;
        this.planner = entity.planner();
    }

    public <R> StreamOperation<R> find(RowQuery<T, R> query) {
        return stream("find", query, () -> planner.projection(query.resultType()));
    }

    private <R> StreamOperation<R> stream(String name, RowQuery<T, ?> query, Supplier<Projection<R>> projection) {
        return new StreamOperation<>(
                name, entity, call -> new MatchCursor<>(call, entity, planner.plan(query, projection.get())));
    }

    /** Fails if more than one entity matches. */
    public <R> Operation<Optional<R>> findOne(RowQuery<T, R> query) {
        return find(query.limit(2)).named("findOne").toList().map(results -> {
            if (results.size() > 1) {
                throw new IncorrectResultSizeDataAccessException(
                        "Expected at most one %s, but several match. Ask for a List, or for the first only."
                                .formatted(entity.model().name()),
                        1);
            }
            return results.stream().findFirst();
        });
    }

    public Operation<Long> count(RowQuery<T, ?> query) {
        return stream("count", query, () -> Projection.KEYS).forEach(candidate -> {});
    }

    public Operation<Boolean> exists(RowQuery<T, ?> query) {
        return count(query.limit(1)).named("exists").map(count -> count > 0);
    }

    /** The query's limit is the window's size. */
    public <R> Operation<Window<R>> scroll(RowQuery<T, R> query, ScrollPosition position) {
        return entity.operation("scroll", call -> {
            ByteString from = ScrollPositions.keyOf(position);
            boolean backward = ((KeysetScrollPosition) position).scrollsBackward();
            int size = query.limit().isLimited() ? query.limit().max() : Integer.MAX_VALUE;
            Projection<R> projection = planner.projection(query.resultType());
            // One row more than fits tells whether there is a next window.
            QueryPlan<Candidate> plan = planner.plan(query, new Projection<>(projection.slots(), Function.identity()))
                    .beyond(from, backward, size == Integer.MAX_VALUE ? Limit.unlimited() : Limit.of(size + 1));
            return new MatchCursor<>(call, entity, plan).toList().thenApply(found -> {
                List<Candidate> kept = found.subList(0, Math.min(size, found.size()));
                List<Candidate> inOrder = backward ? Lists.reverse(kept) : kept;
                List<ByteString> keys =
                        inOrder.stream().map(candidate -> candidate.row().key()).toList();
                IntFunction<ScrollPosition> positions = index -> {
                    KeysetScrollPosition at =
                            ScrollPositions.at(entity.model().key().unsalted(keys.get(index)));
                    return backward ? at.backward() : at;
                };
                return Window.from(inOrder.stream().map(projection.mapper()).toList(), positions, found.size() > size);
            });
        });
    }

    /** Entities with the timestamps that {@link Saves#restoreAll} needs to put them back as they are. */
    public StreamOperation<Snapshot<T>> snapshots(RowQuery<T, T> query) {
        return stream(
                "export",
                query,
                () -> new Projection<>(null, candidate -> entity.reader().snapshot(candidate.row(), candidate.id())));
    }
}
