package io.github.bigtableorm.internal.operation;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.collect.Iterables;
import io.github.bigtableorm.internal.call.EntityBinding;
import io.github.bigtableorm.internal.call.Operation;
import io.github.bigtableorm.internal.column.HistoryMapper;
import io.github.bigtableorm.internal.model.ColumnId;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.read.EntityReader;
import io.github.bigtableorm.internal.row.Cell;
import io.github.bigtableorm.internal.row.RowAddress;
import io.github.bigtableorm.internal.row.StoredRow;
import io.github.bigtableorm.internal.rpc.Futures;
import io.github.bigtableorm.internal.write.Write;
import io.github.bigtableorm.mapping.Versioned;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.Range;
import org.springframework.util.Assert;

/**
 * The history of versioned columns. Every time and bound is rounded down to the millisecond, as stored versions are.
 *
 * @param <T> the entity
 */
public final class Versions<T> {

    private static final long NO_END = Long.MAX_VALUE;
    private static final Instant LAST = Instant.ofEpochMilli(Long.MAX_VALUE / 1000 - 1);

    private final EntityBinding<T> entity;
    private final EntityModel<T> model;
    private final EntityReader<T> reader;
    private final Lookups<T> lookups;

    /** Microseconds from a start up to but not including an end. */
    private record Period(long from, long to) {

        static Period of(Range<Instant> range) {
            return new Period(
                    range.getLowerBound()
                            .getValue()
                            .map(time -> micros(time, !range.getLowerBound().isInclusive()))
                            .orElse(0L),
                    range.getUpperBound()
                            .getValue()
                            .map(time -> micros(time, range.getUpperBound().isInclusive()))
                            .orElse(NO_END));
        }

        private static long micros(Instant time, boolean justAfter) {
            if (time.isBefore(Instant.EPOCH)) {
                return 0;
            }
            return time.isAfter(LAST) ? NO_END : (time.toEpochMilli() + (justAfter ? 1 : 0)) * 1000;
        }

        /** To the API an end of 0 is no end, so an empty period must never reach it. */
        boolean isEmpty() {
            return from >= to;
        }

        long apiEnd() {
            return to == NO_END ? 0 : to;
        }

        boolean contains(Cell cell) {
            return cell.micros() >= from && cell.micros() < to;
        }
    }

    Versions(EntityBinding<T> entity, Lookups<T> lookups) {
        this.entity = entity;
        this.model = entity.model();
        this.reader = entity.reader();
        this.lookups = lookups;
    }

    /** Newest first. */
    @SuppressWarnings("unchecked")
    public <V> Operation<List<Versioned<V>>> findHistory(
            Object id, String property, Range<Instant> range, Limit limit) {
        return entity.operation("findHistory", call -> {
            HistoryMapper column = versioned(property);
            RowAddress key = call.row(id);
            Period period = Period.of(range);
            int count = limit.isLimited() ? limit.max() : 0;
            Assert.isTrue(count >= 0, "A limit must not be negative");
            if (period.isEmpty() || (limit.isLimited() && count == 0)) {
                return completedFuture(List.of());
            }
            return lookups.readPart(
                            call, key, entity.filters().history(column.slot(), period.from, period.apiEnd(), count))
                    .thenApply(stored -> {
                        StoredRow row = reader.visible(stored);
                        List<?> history = row == null ? List.of() : column.history(row, period::contains, count);
                        return (List<Versioned<V>>) history;
                    });
        });
    }

    /** Versioned columns as they were at a time, and the others as they are. */
    public Operation<Optional<T>> findByIdAsOf(Object id, Instant time) {
        return entity.operation("findByIdAsOf", call -> {
            Period period = Period.of(Range.leftUnbounded(Range.Bound.inclusive(time)));
            return lookups.readPart(call, call.row(id), entity.filters().asOf(period.apiEnd()))
                    .thenApply(stored -> {
                        StoredRow now = reader.visible(stored);
                        StoredRow then = now == null ? null : within(period, now);
                        return lookups.decode(then != null && entity.formats().holdsEntity(then) ? then : null, id);
                    });
        });
    }

    /** Of each versioned column, only the versions in a period that its family still keeps. */
    private StoredRow within(Period period, StoredRow row) {
        Map<ColumnId, Long> oldestKept = new HashMap<>();
        for (HistoryMapper column : Iterables.filter(entity.mappers().all(), HistoryMapper.class)) {
            column.kept(row).forEach(cell -> oldestKept.put(cell.column(), cell.micros()));
        }
        return row.inThePast(cell -> {
            Long oldest = oldestKept.get(cell.column());
            return oldest == null || (cell.micros() >= oldest && period.contains(cell));
        });
    }

    public Operation<Void> deleteVersions(Object id, String property, Range<Instant> range) {
        return entity.operation("deleteVersions", call -> {
            Period period = Period.of(range);
            Write write = entity.writes()
                    .deleteVersions(id, call.row(id), versioned(property).slot(), period.from, period.apiEnd());
            return period.isEmpty()
                    ? Futures.DONE
                    : WriteRun.run(call, entity, write).thenAccept(result -> {});
        });
    }

    private HistoryMapper versioned(String property) {
        if (!(entity.mappers().of(model.slot(property)) instanceof HistoryMapper column)) {
            throw new InvalidDataAccessApiUsageException(
                    "%s.%s keeps no history. Declare it as Versioned, or with @Column(versioned = true)."
                            .formatted(model.name(), property));
        }
        return column;
    }
}
