package io.github.bigtableorm.internal.rpc;

import com.google.api.core.ApiFuture;
import com.google.api.gax.rpc.ApiCallContext;
import com.google.api.gax.rpc.ResponseObserver;
import com.google.api.gax.rpc.ServerStreamingCallable;
import com.google.api.gax.rpc.StreamController;
import com.google.api.gax.rpc.UnaryCallable;
import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.cloud.bigtable.data.v2.models.KeyOffset;
import com.google.cloud.bigtable.data.v2.models.Query;
import com.google.cloud.bigtable.data.v2.models.Range.ByteStringRange;
import com.google.cloud.bigtable.data.v2.models.SampleRowKeysRequest;
import com.google.cloud.bigtable.data.v2.models.TableId;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.engine.EngineSettings;
import io.github.bigtableorm.engine.EntityMeters;
import io.github.bigtableorm.internal.bytes.ByteRange;
import io.github.bigtableorm.internal.row.Cell;
import io.github.bigtableorm.internal.row.ReadFilters;
import io.github.bigtableorm.internal.row.StoredRow;
import io.github.bigtableorm.internal.row.StoredRowAdapter;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import org.springframework.util.function.SingletonSupplier;

/** One entity's requests in the client's terms. Its futures complete on gRPC threads, and failing one cancels it. */
public final class TableClient {

    public final ReadMerger entityReads;
    public final ReadMerger existenceReads;
    public final TableWriter writer;

    private final BigtableDataClient client;
    private final CallContexts contexts;
    private final TableId table;
    private final EntityMeters meters;

    /** Each call of {@code readRowsCallable} builds a new chain of callables, so these are made once, when needed. */
    private final Supplier<UnaryCallable<Query, StoredRow>> pointReads;

    private final Supplier<ServerStreamingCallable<Query, StoredRow>> streamReads;

    public TableClient(
            BigtableDataClient client,
            EngineSettings settings,
            Executor workers,
            String table,
            StoredRowAdapter adapter,
            ReadFilters filters,
            EntityMeters meters) {
        this.client = client;
        this.contexts = CallContexts.of(settings.timeout(), settings.scanTimeout());
        this.table = TableId.of(table);

        this.meters = meters;

        this.pointReads = SingletonSupplier.of(() -> client.readRowCallable(adapter));
        this.streamReads = SingletonSupplier.of(() -> client.readRowsCallable(adapter));
        this.entityReads = new ReadMerger(this, filters::entity, settings.merging(), workers);
        this.existenceReads = new ReadMerger(this, filters::existence, settings.merging(), workers);
        this.writer = new TableWriter(client, this.table, contexts.once(), settings.merging(), workers, meters);
    }

    public CompletableFuture<@Nullable StoredRow> readRow(ByteString key, Filter filter) {
        return bridge(
                pointReads.get().futureCall(Query.create(table).rowKey(key).filter(filter), contexts.retried()),
                row -> row);
    }

    public CompletableFuture<List<Cell>> readCells(ByteString key, Filter filter) {
        return bridge(
                client.readRowCallable()
                        .futureCall(Query.create(table).rowKey(key).filter(filter), contexts.retried()),
                row -> row == null ? List.of() : Cell.allOf(row));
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

    public void readRows(List<ByteRange> ranges, Filter filter, boolean reversed, long limit, RowStream stream) {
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

    public CompletableFuture<List<ByteString>> sampleKeys() {
        return bridge(
                client.sampleRowKeysCallableWithRequest()
                        .futureCall(SampleRowKeysRequest.create(table), contexts.retried()),
                offsets -> offsets.stream()
                        .map(KeyOffset::getKey)
                        .filter(key -> !key.isEmpty())
                        .toList());
    }

    private static <S, V extends @Nullable Object> CompletableFuture<V> bridge(
            ApiFuture<S> request, Function<S, V> interpret) {
        return Futures.bridge(request, interpret, error -> error);
    }
}
