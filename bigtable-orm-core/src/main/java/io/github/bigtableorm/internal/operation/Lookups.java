package io.github.bigtableorm.internal.operation;

import static com.google.cloud.bigtable.data.v2.models.Filters.FILTERS;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.common.collect.Lists;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.engine.EntityMeters;
import io.github.bigtableorm.internal.bytes.ByteRange;
import io.github.bigtableorm.internal.call.Call;
import io.github.bigtableorm.internal.call.EntityBinding;
import io.github.bigtableorm.internal.call.Operation;
import io.github.bigtableorm.internal.column.DynamicColumnsMapper;
import io.github.bigtableorm.internal.key.KeyLayout;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.Slot;
import io.github.bigtableorm.internal.read.EntityReader;
import io.github.bigtableorm.internal.row.Cell;
import io.github.bigtableorm.internal.row.RowAddress;
import io.github.bigtableorm.internal.row.StoredRow;
import io.github.bigtableorm.internal.rpc.Futures;
import io.github.bigtableorm.key.KeyRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.InvalidDataAccessApiUsageException;

/**
 * Reads by id.
 *
 * @param <T> the entity
 */
public final class Lookups<T> {

    private static final int KEYS_PER_REQUEST = 250;
    private static final int REQUESTS_IN_FLIGHT = 8;

    private final EntityBinding<T> entity;
    private final EntityModel<T> model;
    private final EntityReader<T> reader;

    Lookups(EntityBinding<T> entity) {
        this.entity = entity;
        this.model = entity.model();
        this.reader = entity.reader();
    }

    public Operation<Optional<T>> findById(Object id) {
        return entity.operation("findById", call -> find(call, id));
    }

    CompletableFuture<Optional<T>> find(Call call, Object id) {
        return call.readEntity(call.row(id)).thenApply(row -> {
            if (row != null) {
                entity.knownCells().saw(row);
            }
            return decode(reader.visible(row), id);
        });
    }

    Optional<T> decode(@Nullable StoredRow visible, Object id) {
        if (visible == null) {
            return Optional.empty();
        }
        entity.meters().rows(EntityMeters.Direction.READ, 1);
        return Optional.of(reader.read(visible, model.key().normalize(id)));
    }

    public Operation<Boolean> existsById(Object id) {
        return entity.operation(
                "existsById", call -> call.readExistence(call.row(id)).thenApply(row -> reader.visible(row) != null));
    }

    /** Each entity once, in the order of the ids. */
    public Operation<List<T>> findAllById(Iterable<?> ids) {
        return entity.operation("findAllById", call -> {
            Map<ByteString, Object> byKey = new LinkedHashMap<>();
            ids.forEach(id -> byKey.putIfAbsent(model.rowKey(id), id));
            return fetch(call, byKey)
                    .thenApply(found -> byKey.keySet().stream()
                            .map(found::get)
                            .filter(Objects::nonNull)
                            .collect(Collectors.toCollection(ArrayList::new)));
        });
    }

    /** Under the ids as they were given, and in their order. */
    public <K> Operation<Map<K, T>> findMapById(Iterable<K> ids) {
        return entity.operation("findMapById", call -> {
            Map<K, ByteString> keys = new LinkedHashMap<>();
            ids.forEach(id -> keys.put(id, model.rowKey(id)));
            Map<ByteString, Object> byKey = new HashMap<>();
            keys.forEach((id, key) -> byKey.put(key, id));
            return fetch(call, byKey).thenApply(found -> {
                Map<K, T> byId = new LinkedHashMap<>();
                keys.forEach((id, key) -> byId.computeIfAbsent(id, absent -> found.get(key)));
                return byId;
            });
        });
    }

    private CompletableFuture<Map<ByteString, T>> fetch(Call call, Map<ByteString, Object> idsByKey) {
        Map<ByteString, T> found = new HashMap<>();
        return forEachRow(
                        call,
                        idsByKey.keySet(),
                        row -> decode(reader.visible(row), requireNonNull(idsByKey.get(row.key())))
                                .ifPresent(value -> found.put(row.key(), value)))
                .thenApply(done -> found);
    }

    private CompletableFuture<Void> forEachRow(Call call, Set<ByteString> rowKeys, Consumer<StoredRow> action) {
        // In key order, each request reaches few tablets.
        List<ByteRange> keys =
                rowKeys.stream().sorted(ByteRange::compare).map(ByteRange::only).toList();
        return Futures.pipeline(Lists.partition(keys, KEYS_PER_REQUEST).iterator(), REQUESTS_IN_FLIGHT, some -> {
            entity.meters().batch(EntityMeters.Direction.READ, some.size());
            return new RangeCursor(call, some, entity.filters().entity(), false, 0, REQUESTS_IN_FLIGHT)
                    .forEachBatch(rows -> {
                        rows.forEach(action);
                        return Futures.DONE;
                    });
        });
    }

    /** The entries of dynamic columns whose keys lie in a range. */
    @SuppressWarnings("unchecked")
    public <Q, V> Operation<Map<Q, V>> findSlice(Object id, String property, KeyRange range) {
        return entity.operation("findSlice", call -> {
            Slot slot = model.slot(property);
            if (!(entity.mappers().of(slot) instanceof DynamicColumnsMapper map)) {
                throw new InvalidDataAccessApiUsageException(
                        "%s.%s has no entries to slice. Name a @DynamicColumns property."
                                .formatted(model.name(), property));
            }
            KeyLayout keys = map.keys();
            RowAddress key = call.row(id);
            List<ByteRange> spans = keys.spans(range).stored();
            int limit = range.getLimit().isLimited() ? range.getLimit().max() : Integer.MAX_VALUE;
            // The server can only count from the front.
            int count = range.isReversed() || limit == Integer.MAX_VALUE ? 0 : limit;
            return (spans.isEmpty() || limit == 0
                            ? completedFuture(new LinkedHashMap<>())
                            : new Slice(map, key, spans, keys.matcher(range), range.isReversed(), limit)
                                    .read(call, count))
                    .thenApply(entries -> (Map<Q, V>) entries);
        });
    }

    private final class Slice {
        private final DynamicColumnsMapper map;
        private final RowAddress key;
        private final List<ByteRange> spans;
        private final Predicate<Object> matcher;
        private final boolean reversed;
        private final int limit;

        Slice(
                DynamicColumnsMapper map,
                RowAddress key,
                List<ByteRange> spans,
                Predicate<Object> matcher,
                boolean reversed,
                int limit) {
            this.map = map;
            this.key = key;
            this.spans = spans;
            this.matcher = matcher;
            this.reversed = reversed;
            this.limit = limit;
        }

        /** If cells that do not match use up the count, it reads again with a larger one, so the slice is one snapshot. */
        CompletableFuture<Map<Object, Object>> read(Call call, int count) {
            return readPart(call, key, entity.filters().slice(map.slot(), spans, count))
                    .thenCompose(stored -> {
                        Map<Object, Object> entries = new LinkedHashMap<>();
                        StoredRow row = reader.visible(stored);
                        if (row == null) {
                            return completedFuture(entries);
                        }
                        List<Cell> cells = List.copyOf(map.entryCells(row));
                        for (Cell cell : reversed ? Lists.reverse(cells) : cells) {
                            Object entryKey = entries.size() < limit ? map.entryKey(row, cell) : null;
                            Object value = entryKey != null && matcher.test(entryKey)
                                    ? map.decode(row, cell.column(), cell.value())
                                    : null;
                            if (entryKey != null && value != null) {
                                entries.put(entryKey, value);
                            }
                        }
                        boolean complete = entries.size() == limit || count == 0 || cells.size() != count;
                        return complete
                                ? completedFuture(entries)
                                : read(call, count > Integer.MAX_VALUE / 4 ? 0 : 4 * count);
                    });
        }
    }

    /** Reads with a narrow filter that includes the format version, and then whole if the row needs patching. */
    CompletableFuture<@Nullable StoredRow> readPart(Call call, RowAddress key, Filter filter) {
        return call.readRow(key, filter)
                .thenCompose(row -> model.patches().isEmpty()
                                || (row != null && entity.formats().isCurrent(row))
                        ? completedFuture(row)
                        : call.readRow(key, FILTERS.pass()));
    }
}
