package io.github.bigtableorm.internal.operation;

import static com.google.cloud.bigtable.data.v2.models.Filters.FILTERS;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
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
import io.github.bigtableorm.internal.rpc.Tablets;
import io.github.bigtableorm.key.KeyRange;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.util.Assert;

/**
 * Reads by id.
 *
 * @param <T> the entity
 */
public final class Lookups<T> {

    /** As Google advises. */
    private static final int KEYS_PER_REQUEST = 100;

    private static final int IDS_PER_PART = 100_000;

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
        CompletableFuture<@Nullable StoredRow> stored = call.readEntity(call.row(id));
        if (entity.formats().mayNeedOlderVersions()) {
            stored = stored.thenCompose(row -> OlderVersions.complete(call, entity, row));
        }
        return stored.thenApply(row -> {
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
            List<T> all = new ArrayList<>();
            return findEach(call, ids, (id, found) -> {
                        if (!found.listed) {
                            found.listed = all.add(requireNonNull(found.entity));
                        }
                    })
                    .thenApply(done -> all);
        });
    }

    /** Under the ids as they were given, and in their order. */
    public <K> Operation<Map<K, T>> findMapById(Iterable<K> ids) {
        return entity.operation("findMapById", call -> {
            Map<K, T> byId = new LinkedHashMap<>();
            return findEach(call, ids, (id, found) -> byId.putIfAbsent(id, requireNonNull(found.entity)))
                    .thenApply(done -> byId);
        });
    }

    /** A row that was asked for. */
    private final class Wanted {
        final Object id;
        final ByteString key;

        @Nullable
        T entity;

        boolean listed;

        Wanted(Object id, ByteString key) {
            this.id = id;
            this.key = key;
        }
    }

    /** A collection is copied, as its owner may go on to change it. Any other source is read as the call gets to it. */
    static <I> Iterator<List<I>> inParts(Iterable<I> items) {
        Assert.notNull(items, "The ids or entities must not be null");
        if (items instanceof Collection<I> collection) {
            return Lists.partition(new ArrayList<>(collection), IDS_PER_PART).iterator();
        }
        return Iterators.partition(items.iterator(), IDS_PER_PART);
    }

    /** Hands on each id that has an entity, in order. Of one part of the ids, it remembers only those for the next. */
    private <K> CompletableFuture<Void> findEach(Call call, Iterable<K> ids, BiConsumer<K, Wanted> action) {
        Map<ByteString, Wanted> byKey = Maps.newHashMapWithExpectedSize(
                ids instanceof Collection<K> all ? Math.min(all.size(), IDS_PER_PART) : 0);
        Iterator<List<K>> parts = inParts(ids);
        return Futures.pipeline(parts, 1, part -> {
            List<Wanted> unread = new ArrayList<>(part.size());
            List<Wanted> given = new ArrayList<>(part.size());
            for (K id : part) {
                Wanted fresh = new Wanted(id, model.rowKey(id));
                Wanted known = byKey.putIfAbsent(fresh.key, fresh);
                given.add(known != null ? known : fresh);
                if (known == null) {
                    unread.add(fresh);
                }
            }
            return fetch(call, unread).thenRun(() -> {
                for (int i = 0; i < given.size(); i++) {
                    if (given.get(i).entity != null) {
                        action.accept(part.get(i), given.get(i));
                    } else {
                        byKey.remove(given.get(i).key);
                    }
                }
            });
        });
    }

    private CompletableFuture<Void> fetch(Call call, List<Wanted> rows) {
        List<List<Wanted>> requests = call.tablets(rows.size()).group(rows, row -> row.key, KEYS_PER_REQUEST);
        return Futures.pipeline(requests.iterator(), Tablets.REQUESTS_AT_ONCE, some -> {
            entity.meters().batch(EntityMeters.Direction.READ, some.size());
            List<ByteRange> keys = Lists.transform(some, row -> ByteRange.only(row.key));
            // Rows come in the order of their keys, as these are.
            Iterator<Wanted> asked = some.iterator();
            return new RangeCursor(
                            call,
                            keys,
                            entity.filters().entity(),
                            false,
                            0,
                            Math.min(requests.size(), Tablets.REQUESTS_AT_ONCE))
                    .forEachBatch(batch -> OlderVersions.complete(call, entity, batch)
                            .thenAccept(found -> found.forEach(row -> {
                                Wanted wanted =
                                        requireNonNull(Iterators.find(asked, each -> each.key.equals(row.key())));
                                wanted.entity =
                                        decode(reader.visible(row), wanted.id).orElse(null);
                            })));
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
