package io.github.bigtableorm.engine;

import com.google.api.core.ApiFuture;
import com.google.api.gax.rpc.ApiCallContext;
import com.google.api.gax.rpc.ResponseObserver;
import com.google.api.gax.rpc.ServerStreamingCallable;
import com.google.api.gax.rpc.StreamController;
import com.google.api.gax.rpc.UnaryCallable;
import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import com.google.cloud.bigtable.data.v2.models.BulkMutation;
import com.google.cloud.bigtable.data.v2.models.ConditionalRowMutation;
import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.cloud.bigtable.data.v2.models.KeyOffset;
import com.google.cloud.bigtable.data.v2.models.MutateRowsException;
import com.google.cloud.bigtable.data.v2.models.Mutation;
import com.google.cloud.bigtable.data.v2.models.Query;
import com.google.cloud.bigtable.data.v2.models.Range.ByteStringRange;
import com.google.cloud.bigtable.data.v2.models.ReadModifyWriteRow;
import com.google.cloud.bigtable.data.v2.models.RowMutation;
import com.google.cloud.bigtable.data.v2.models.SampleRowKeysRequest;
import com.google.cloud.bigtable.data.v2.models.TableId;
import com.google.common.primitives.Longs;
import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.convert.Guard;
import io.github.bigtableorm.convert.ReadFilters;
import io.github.bigtableorm.convert.RowShape;
import io.github.bigtableorm.convert.RowWrite;
import io.github.bigtableorm.convert.StoredRow;
import io.github.bigtableorm.convert.StoredRowAdapter;
import io.github.bigtableorm.key.ByteRange;
import io.github.bigtableorm.mapping.ColumnId;
import io.github.bigtableorm.mapping.ServiceLimits;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.util.Assert;
import org.springframework.util.function.SingletonSupplier;

/** One entity's requests in the client's terms. Its futures complete on gRPC threads, and failing one cancels it. */
final class TableClient {

    final ReadMerger entityReads;
    final ReadMerger existenceReads;
    final WriteMerger writes;

    private final BigtableDataClient client;
    private final CallContexts contexts;
    private final TableId table;
    private final EntityMeters meters;
    private final Executor workers;

    /** Each call of {@code readRowsCallable} builds a new chain of callables, so these are made once, when needed. */
    private final Supplier<UnaryCallable<Query, StoredRow>> pointReads;

    private final Supplier<ServerStreamingCallable<Query, StoredRow>> streamReads;

    TableClient(
            BigtableDataClient client,
            EngineSettings settings,
            Executor workers,
            String table,
            RowShape shape,
            ReadFilters filters,
            EntityMeters meters) {
        this.client = client;
        this.contexts = CallContexts.of(settings.timeout(), settings.scanTimeout());
        this.table = TableId.of(table);
        StoredRowAdapter adapter = new StoredRowAdapter(shape, filters);
        this.meters = meters;
        this.workers = workers;
        this.pointReads = SingletonSupplier.of(() -> client.readRowCallable(adapter));
        this.streamReads = SingletonSupplier.of(() -> client.readRowsCallable(adapter));
        this.entityReads = new ReadMerger(this, filters::entity, settings.merging(), workers);
        this.existenceReads = new ReadMerger(this, filters::existence, settings.merging(), workers);
        this.writes = new WriteMerger(this, settings.merging(), workers);
    }

    CompletableFuture<@Nullable StoredRow> readRow(ByteString key, Filter filter) {
        return bridge(
                pointReads.get().futureCall(Query.create(table).rowKey(key).filter(filter), contexts.retried()),
                row -> row);
    }

    CompletableFuture<Void> readKeys(Collection<ByteString> keys, Filter filter, Consumer<StoredRow> rows) {
        Query query = Query.create(table).filter(filter);
        keys.forEach(query::rowKey);
        meters.batch(EntityMeters.Direction.READ, keys.size());
        CompletableFuture<Void> done = new CompletableFuture<>();
        ResponseObserver<StoredRow> observer = new ResponseObserver<>() {
            @Override
            public void onStart(StreamController controller) {
                done.whenComplete((result, error) -> {
                    if (done.isCancelled()) {
                        controller.cancel();
                    }
                });
            }

            @Override
            public void onResponse(StoredRow row) {
                rows.accept(row);
            }

            @Override
            public void onError(Throwable error) {
                done.completeExceptionally(error);
            }

            @Override
            public void onComplete() {
                done.complete(null);
            }
        };
        streamReads.get().call(query, observer, contexts.retried());
        return done;
    }

    void readRows(List<ByteRange> ranges, Filter filter, boolean reversed, long limit, RowStream stream) {
        Assert.notEmpty(ranges, "A request with no ranges would read the whole table");
        Query query = Query.create(table).filter(filter).reversed(reversed);
        for (ByteRange range : ranges) {
            if (range.isSingle()) {
                query.rowKey(range.start());
            } else {
                query.range(ByteStringRange.create(range.start(), range.end()));
            }
        }
        // The client may send a single key over its session transport, which takes "no time limit" for no time at all.
        boolean onePoint = ranges.size() == 1 && ranges.get(0).isSingle();
        ApiCallContext context = onePoint ? contexts.retried() : stream.activity.watch(contexts.stream());
        streamReads.get().call(limit > 0 ? query.limit(limit) : query, stream, context);
    }

    CompletableFuture<Void> mutate(RowWrite write) {
        return TableClient.<Void, @Nullable Void>bridge(
                client.mutateRowCallable()
                        .futureCall(RowMutation.create(table, write.key(), mutation(write)), contexts.retried()),
                done -> {
                    meters.rows(EntityMeters.Direction.WRITTEN, 1);
                    return null;
                });
    }

    /** Gives the errors of the writes that failed, by position. */
    CompletableFuture<Map<Integer, Throwable>> mutateAll(WriteBatch batch) {
        BulkMutation bulk = BulkMutation.create(table);
        batch.writes().forEach(write -> bulk.add(write.key(), mutation(write)));
        meters.batch(EntityMeters.Direction.WRITTEN, batch.size());
        return send(bulk, batch.activity.watch(contexts.retried()), failures -> {
            meters.rows(EntityMeters.Direction.WRITTEN, batch.size() - failures.size());
            return failures;
        });
    }

    /**
     * The client may send a lone write, even as a batch, over its session transport, which repeats it whenever the
     * server suggests that. So it goes beside one that changes nothing.
     */
    CompletableFuture<Void> mutateOnce(RowWrite write, RowWrite idle) {
        BulkMutation pair =
                BulkMutation.create(table).add(write.key(), mutation(write)).add(idle.key(), mutation(idle));
        return this.<@Nullable Void>send(pair, contexts.once(), failures -> {
            Throwable failure = failures.get(0);
            if (failure != null) {
                throw new CompletionException(failure);
            }
            meters.rows(EntityMeters.Direction.WRITTEN, 1);
            return null;
        });
    }

    private <V extends @Nullable Object> CompletableFuture<V> send(
            BulkMutation bulk, ApiCallContext context, Function<Map<Integer, Throwable>, V> interpretFailures) {
        CompletableFuture<Void> request =
                bridge(client.bulkMutationCallable().futureCall(bulk, context), Function.identity());
        return Futures.cancelling(
                request.handle((done, error) -> {
                    Map<Integer, Throwable> failures = new HashMap<>();
                    if (error instanceof MutateRowsException partial) {
                        partial.getFailedMutations()
                                .forEach(failed -> failures.put(failed.getIndex(), failed.getError()));
                    } else if (error != null) {
                        throw new CompletionException(error);
                    }
                    return interpretFailures.apply(failures);
                }),
                request);
    }

    /** Building and serialising a request is most of a bulk write's cost, so several are done side by side. */
    CompletableFuture<Map<Integer, Throwable>> mutateAllOnWorker(WriteBatch batch) {
        CompletableFuture<Map<Integer, Throwable>> result = new CompletableFuture<>();
        workers.execute(() -> {
            if (!result.isDone()) {
                CompletableFuture<Map<Integer, Throwable>> request = Futures.attempt(() -> mutateAll(batch));
                request.whenComplete((failures, error) -> Futures.settle(result, failures, error));
                Futures.cancelling(result, request);
            }
        });
        return result;
    }

    CompletableFuture<Boolean> mutateIf(Guard guard, RowWrite write) {
        Filter predicate = guard.predicate();
        if (predicate.toProto().getSerializedSize() > ServiceLimits.FILTER_BYTES) {
            throw new InvalidDataAccessApiUsageException(
                    "The condition of this write is over Bigtable's limit of 20 KiB for a filter. Have it test fewer properties.");
        }
        ConditionalRowMutation request =
                ConditionalRowMutation.create(table, write.key()).condition(predicate);
        boolean onMatch = guard.holdsOnMatch();
        return bridge(
                client.checkAndMutateRowCallable()
                        .futureCall(
                                onMatch ? request.then(mutation(write)) : request.otherwise(mutation(write)),
                                contexts.once()),
                matched -> {
                    meters.rows(EntityMeters.Direction.WRITTEN, matched == onMatch ? 1 : 0);
                    return matched == onMatch;
                });
    }

    CompletableFuture<Long> increment(ByteString key, ColumnId column, long amount) {
        ReadModifyWriteRow request =
                ReadModifyWriteRow.create(table, key).increment(column.family(), column.qualifier(), amount);
        return bridge(client.readModifyWriteRowCallable().futureCall(request, contexts.once()), row -> {
            meters.rows(EntityMeters.Direction.WRITTEN, 1);
            return Longs.fromByteArray(row.getCells().get(0).getValue().toByteArray());
        });
    }

    CompletableFuture<List<ByteString>> sampleKeys() {
        return bridge(
                client.sampleRowKeysCallableWithRequest()
                        .futureCall(SampleRowKeysRequest.create(table), contexts.retried()),
                offsets -> offsets.stream()
                        .map(KeyOffset::getKey)
                        .filter(key -> !key.isEmpty())
                        .toList());
    }

    /** "Unsafe" only in that it allows the server's timestamp. */
    private static Mutation mutation(RowWrite write) {
        return Mutation.fromProtoUnsafe(write.mutations());
    }

    private static <S, V extends @Nullable Object> CompletableFuture<V> bridge(
            ApiFuture<S> request, Function<S, V> interpret) {
        CompletableFuture<V> result = new CompletableFuture<>();
        request.addListener(
                () -> {
                    try {
                        result.complete(interpret.apply(Uninterruptibles.getUninterruptibly(request)));
                    } catch (ExecutionException e) {
                        result.completeExceptionally(Objects.requireNonNullElse(e.getCause(), e));
                    } catch (RuntimeException e) {
                        result.completeExceptionally(e);
                    }
                },
                MoreExecutors.directExecutor());
        return Futures.cancelling(result, request);
    }
}
