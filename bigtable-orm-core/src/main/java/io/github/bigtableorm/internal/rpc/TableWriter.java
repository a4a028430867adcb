package io.github.bigtableorm.internal.rpc;

import com.google.api.gax.rpc.UnaryCallable;
import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import com.google.cloud.bigtable.data.v2.models.BulkMutation;
import com.google.cloud.bigtable.data.v2.models.ConditionalRowMutation;
import com.google.cloud.bigtable.data.v2.models.MutateRowsException;
import com.google.cloud.bigtable.data.v2.models.ReadModifyWriteRow;
import com.google.cloud.bigtable.data.v2.models.RowMutation;
import com.google.cloud.bigtable.data.v2.models.TableId;
import com.google.cloud.bigtable.data.v2.models.TargetId;
import com.google.common.primitives.Longs;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.engine.EntityMeters;
import io.github.bigtableorm.internal.model.ColumnId;
import io.github.bigtableorm.internal.row.Attempt;
import io.github.bigtableorm.internal.row.Guard;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sends each write to a table exactly once: whether to send another is never the client's decision. Its futures complete
 * on gRPC threads and fail with a {@link WriteFailure}, and failing one cancels it.
 */
public final class TableWriter {

    public final WriteMerger merged;
    private final BigtableDataClient client;
    private final TargetId table;
    private final Transport transport;
    private final EntityMeters meters;

    private volatile boolean unavailable;

    TableWriter(Transport transport, TableId table, KeySamples samples, EntityMeters meters) {
        this.transport = transport;
        this.client = transport.client;
        this.table = new SessionlessTable(table);
        this.meters = meters;
        this.merged = new WriteMerger(transport, samples, this);
    }

    /** Whether the last write that ended found the service unavailable. */
    public boolean seemsUnavailable() {
        return unavailable;
    }

    public CompletableFuture<Boolean> mutate(Attempt write) {
        RowMutation request = RowMutation.create(table, write.row().key(), write.toClientMutation());
        return send(client.mutateRowCallable(), request, done -> written(1, true));
    }

    /** Tells whether the guard held. */
    public CompletableFuture<Boolean> mutateIf(Guard guard, Attempt write) {
        boolean onMatch = guard.holdsOnMatch();
        ConditionalRowMutation request =
                ConditionalRowMutation.create(table, write.row().key()).condition(guard.predicate());
        return send(
                client.checkAndMutateRowCallable(),
                onMatch ? request.then(write.toClientMutation()) : request.otherwise(write.toClientMutation()),
                matched -> written(matched == onMatch ? 1 : 0, matched == onMatch));
    }

    /** Gives the counter's new value. */
    public CompletableFuture<Long> increment(ByteString key, ColumnId column, long amount) {
        return send(
                client.readModifyWriteRowCallable(),
                ReadModifyWriteRow.create(table, key).increment(column.family(), column.qualifier(), amount),
                row -> written(
                        1, Longs.fromByteArray(row.getCells().get(0).getValue().toByteArray())));
    }

    private <Q, S, V extends @Nullable Object> CompletableFuture<V> send(
            UnaryCallable<Q, S> callable, Q request, Function<S, V> interpret) {
        StreamActivity activity = new StreamActivity();
        return Futures.bridge(
                callable.futureCall(request, activity.watch(transport.once)),
                interpret,
                error -> failure(error, activity, false));
    }

    /** Gives the writes that failed, by position. The client's flow control may block it, so it runs on workers only. */
    CompletableFuture<Map<Integer, WriteFailure>> mutateAll(WriteBatch batch) {
        // The client would send a batch of one over its session transport.
        CompletableFuture<Boolean> request;
        StreamActivity activity = new StreamActivity();
        if (batch.size() == 1) {
            request = mutate(batch.writes().iterator().next());
        } else {
            BulkMutation bulk = BulkMutation.create(table);
            batch.writes().forEach(write -> bulk.add(write.row().key(), write.toClientMutation()));
            meters.batch(EntityMeters.Direction.WRITTEN, batch.size());
            request = Futures.bridge(
                    client.bulkMutationCallable().futureCall(bulk, activity.watch(transport.batch)),
                    done -> written(batch.size(), true),
                    error -> error);
        }
        return Futures.cancelling(
                request.handle((done, error) -> error == null ? Map.of() : failures(batch, error, activity)), request);
    }

    private Map<Integer, WriteFailure> failures(WriteBatch batch, Throwable error, StreamActivity activity) {
        Map<Integer, WriteFailure> failures = new HashMap<>();
        if (error instanceof MutateRowsException partial) {
            List<MutateRowsException.FailedMutation> failed = partial.getFailedMutations();
            failed.forEach(
                    each -> failures.put(each.getIndex(), failure(each.getError(), activity, failed.size() > 1)));
            meters.rows(EntityMeters.Direction.WRITTEN, batch.size() - failed.size());
        } else {
            WriteFailure all = error instanceof WriteFailure lone ? lone : failure(error, activity, true);
            IntStream.range(0, batch.size()).forEach(index -> failures.put(index, all));
        }
        return failures;
    }

    /** Building and serialising a request is most of a bulk write's cost, so several are done side by side. */
    public CompletableFuture<Map<Integer, WriteFailure>> mutateAllOnWorker(WriteBatch batch) {
        CompletableFuture<Map<Integer, WriteFailure>> result = new CompletableFuture<>();
        transport.workers.execute(() -> {
            if (!result.isDone()) {
                Futures.forward(Futures.attempt(() -> mutateAll(batch)), result);
            }
        });
        return result;
    }

    private <V extends @Nullable Object> V written(int rows, V result) {
        if (unavailable) {
            unavailable = false;
        }
        meters.rows(EntityMeters.Direction.WRITTEN, rows);
        return result;
    }

    private WriteFailure failure(Throwable error, StreamActivity activity, boolean withOthers) {
        WriteFailure failure = WriteFailure.of(error, activity, withOthers);
        unavailable = failure.isPassing();
        return failure;
    }
}
