package io.github.bigtableorm.internal.rpc;

import com.google.api.core.ApiFuture;
import com.google.api.gax.rpc.ApiCallContext;
import com.google.api.gax.rpc.ApiException;
import com.google.api.gax.rpc.ResponseObserver;
import com.google.api.gax.rpc.ServerStreamingCallable;
import com.google.api.gax.rpc.StreamController;
import com.google.api.gax.rpc.UnaryCallable;
import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.cloud.bigtable.data.v2.models.Query;
import com.google.cloud.bigtable.data.v2.models.Range.ByteStringRange;
import com.google.cloud.bigtable.data.v2.models.TableId;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.engine.EntityMeters;
import io.github.bigtableorm.internal.bytes.ByteRange;
import io.github.bigtableorm.internal.row.Cell;
import io.github.bigtableorm.internal.row.ReadFilters;
import io.github.bigtableorm.internal.row.StoredRow;
import io.github.bigtableorm.internal.row.StoredRowAdapter;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import org.springframework.util.function.SingletonSupplier;

/** One entity's reads of one table, in the client's terms. Its futures complete on gRPC threads, and failing one cancels it. */
public final class TableClient {

    public final KeySamples samples;
    public final ReadMerger entityReads;
    public final ReadMerger existenceReads;
    public final TableWriter writer;
    private final Transport transport;
    private final TableId table;
    private final EntityMeters meters;

    /** Each call of {@code readRowsCallable} builds a new chain of callables, so these are made once, when needed. */
    private final Supplier<UnaryCallable<Query, StoredRow>> pointReads;

    private final Supplier<ServerStreamingCallable<Query, StoredRow>> streamReads;

    public TableClient(
            Transport transport, String table, StoredRowAdapter adapter, ReadFilters filters, EntityMeters meters) {
        this.transport = transport;
        this.table = TableId.of(table);
        this.meters = meters;
        this.samples = new KeySamples(transport, this.table);
        this.pointReads = SingletonSupplier.of(() -> transport.client.readRowCallable(adapter));
        this.streamReads = SingletonSupplier.of(() -> transport.client.readRowsCallable(adapter));
        this.entityReads = new ReadMerger(transport, this, filters::entity);
        this.existenceReads = new ReadMerger(transport, this, filters::existence);
        this.writer = new TableWriter(transport, this.table, samples, meters);
    }

    /** Shows the row to an observer first, if there is one. */
    public CompletableFuture<@Nullable StoredRow> readRow(ByteString key, Filter filter, Consumer<StoredRow> observer) {
        return TableClient.<StoredRow, @Nullable StoredRow>bridge(
                pointReads.get().futureCall(query(key, filter), transport.retried), row -> {
                    if (row != null) {
                        observer.accept(row);
                    }
                    return row;
                });
    }

    public CompletableFuture<List<Cell>> readCells(ByteString key, Filter filter) {
        return bridge(
                transport.client.readRowCallable().futureCall(query(key, filter), transport.retried),
                row -> row == null ? List.of() : Cell.allOf(row));
    }

    private Query query(ByteString key, Filter filter) {
        return Query.create(table).rowKey(key).filter(filter);
    }

    /** Fails as soon as more than so many bytes have come. */
    CompletableFuture<Void> readKeys(
            Collection<ByteString> keys, Filter filter, int maxBytes, Consumer<StoredRow> rows) {
        Query query = Query.create(table).filter(filter);
        keys.forEach(query::rowKey);
        meters.batch(EntityMeters.Direction.READ, keys.size());
        CompletableFuture<Void> done = new CompletableFuture<>();
        ResponseObserver<StoredRow> observer = new ResponseObserver<>() {
            @Override
            public void onStart(StreamController controller) {
                done.whenComplete((result, error) -> {
                    if (error != null && !(error instanceof ApiException)) {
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
        StreamActivity activity =
                new StreamActivity(maxBytes, () -> done.completeExceptionally(new IllegalStateException("too large")));
        streamReads.get().call(query, observer, activity.watch(transport.retried));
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
        ApiCallContext context = onePoint ? transport.retried : stream.activity.watch(transport.stream);
        streamReads.get().call(limit > 0 ? query.limit(limit) : query, stream, context);
    }

    private static <S, V extends @Nullable Object> CompletableFuture<V> bridge(
            ApiFuture<S> request, Function<S, V> interpret) {
        return Futures.bridge(request, interpret, error -> error);
    }
}
