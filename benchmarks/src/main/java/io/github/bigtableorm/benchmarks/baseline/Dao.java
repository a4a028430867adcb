package io.github.bigtableorm.benchmarks.baseline;

import static com.google.cloud.bigtable.data.v2.models.Filters.FILTERS;

import com.google.api.core.ApiFuture;
import com.google.api.core.ApiFutureCallback;
import com.google.api.core.ApiFutures;
import com.google.api.gax.batching.Batcher;
import com.google.api.gax.rpc.ServerStream;
import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import com.google.cloud.bigtable.data.v2.models.BulkMutation;
import com.google.cloud.bigtable.data.v2.models.Query;
import com.google.cloud.bigtable.data.v2.models.Range.ByteStringRange;
import com.google.cloud.bigtable.data.v2.models.Row;
import com.google.cloud.bigtable.data.v2.models.RowMutation;
import com.google.cloud.bigtable.data.v2.models.RowMutationEntry;
import com.google.cloud.bigtable.data.v2.models.TableId;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.MoreExecutors;
import com.google.protobuf.ByteString;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Schedulers;

/**
 * Plain reads and writes on the client. Where the client offers two ways, both are here, and the faster one counts.
 *
 * @param <T> the entity
 */
public final class Dao<T> {

    private static final int BULK_ROWS = 1000;

    private final BigtableDataClient client;
    private final TableId table;
    private final RowMapper<T> mapper;

    public Dao(BigtableDataClient client, String table, RowMapper<T> mapper) {
        this.client = client;
        this.table = TableId.of(table);
        this.mapper = mapper;
    }

    /** In whole milliseconds. A client for the emulator would otherwise rebuild each cell to round its timestamp. */
    public static long now() {
        return System.currentTimeMillis() * 1000;
    }

    public Optional<T> findById(String id) {
        return Optional.ofNullable(client.readRow(table, mapper.key(id), mapper.filter()))
                .map(mapper::read);
    }

    public CompletableFuture<Optional<T>> findByIdAsync(String id) {
        return adapt(client.readRowAsync(table, mapper.key(id), mapper.filter()))
                .thenApply(row -> Optional.ofNullable(row).map(mapper::read));
    }

    public List<T> findAllByIdInOneRequest(List<String> ids) {
        Query query = query();
        ids.forEach(id -> query.rowKey(mapper.key(id)));
        return list(query);
    }

    public List<T> findAllByIdWithBatcher(List<String> ids) {
        List<ApiFuture<Row>> rows = new ArrayList<>();
        Batcher<ByteString, Row> batcher = client.newBulkReadRowsBatcher(table, mapper.filter());
        ids.forEach(id -> rows.add(batcher.add(ByteString.copyFromUtf8(mapper.key(id)))));
        ApiFuture<Void> closed = batcher.closeAsync();
        List<T> found = rows.stream()
                .map(Futures::getUnchecked)
                .filter(Objects::nonNull)
                .map(mapper::read)
                .toList();
        Futures.getUnchecked(closed);
        return found;
    }

    Query query() {
        return Query.create(table).filter(mapper.filter());
    }

    public Query between(String from, String before) {
        return query().range(mapper.key(from), mapper.key(before));
    }

    public List<T> list(Query query) {
        List<T> found = new ArrayList<>();
        for (Row row : client.readRows(query)) {
            found.add(mapper.read(row));
        }
        return found;
    }

    public CompletableFuture<List<T>> listAsync(Query query) {
        return adapt(client.readRowsCallable().all().futureCall(query))
                .thenApply(rows -> rows.stream().map(mapper::read).toList());
    }

    public Stream<T> stream(Query query) {
        ServerStream<Row> rows = client.readRows(query);
        return rows.stream().onClose(rows::cancel).map(mapper::read);
    }

    public long count() {
        return Iterables.size(client.readRows(Query.create(table)
                .prefix(mapper.key(""))
                .filter(FILTERS.chain()
                        .filter(FILTERS.limit().cellsPerRow(1))
                        .filter(FILTERS.value().strip()))));
    }

    public Flux<T> flux(Query query) {
        return Flux.fromStream(() -> stream(query)).subscribeOn(Schedulers.boundedElastic());
    }

    /** Reads one row more than the page holds, to learn whether there is another page. */
    public List<T> pageAfter(String id, int size) {
        ByteStringRange rest = ByteStringRange.prefix(mapper.key("")).startOpen(mapper.key(id));
        List<T> found = list(query().range(rest).limit(size + 1));
        return found.subList(0, Math.min(size, found.size()));
    }

    public T save(T entity) {
        client.mutateRow(mutation(entity));
        return entity;
    }

    public CompletableFuture<T> saveAsync(T entity) {
        return adapt(client.mutateRowAsync(mutation(entity))).thenApply(done -> entity);
    }

    private RowMutation mutation(T entity) {
        return RowMutation.create(table, mapper.key(mapper.id(entity)), mapper.write(entity, now()));
    }

    public List<T> saveAllWithBatcher(List<T> entities) {
        batch(
                entities,
                entity -> RowMutationEntry.createFromMutationUnsafe(
                        ByteString.copyFromUtf8(mapper.key(mapper.id(entity))), mapper.write(entity, now())));
        return entities;
    }

    public void deleteAllByIdWithBatcher(List<String> ids) {
        batch(ids, id -> RowMutationEntry.create(mapper.key(id)).deleteRow());
    }

    private <E> void batch(List<E> items, Function<E, RowMutationEntry> entry) {
        // Closing waits for every entry, and throws if any failed.
        try (Batcher<RowMutationEntry, Void> batcher = client.newBulkMutationBatcher(table)) {
            for (E item : items) {
                batcher.add(entry.apply(item));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** Up to 1,000 rows a call, and fewer where that many would pass the limit of 100,000 mutations. */
    public List<T> saveAllInBulkCalls(List<T> entities, int columns) {
        for (List<T> part : Lists.partition(entities, Math.min(BULK_ROWS, 100_000 / columns))) {
            BulkMutation bulk = BulkMutation.create(table);
            part.forEach(entity -> bulk.add(mapper.key(mapper.id(entity)), mapper.write(entity, now())));
            client.bulkMutateRows(bulk);
        }
        return entities;
    }

    private static <V> CompletableFuture<V> adapt(ApiFuture<V> call) {
        CompletableFuture<V> result = new CompletableFuture<>();
        ApiFutures.addCallback(
                call,
                new ApiFutureCallback<V>() {
                    @Override
                    public void onSuccess(V value) {
                        result.complete(value);
                    }

                    @Override
                    public void onFailure(Throwable error) {
                        result.completeExceptionally(error);
                    }
                },
                MoreExecutors.directExecutor());
        return result;
    }
}
