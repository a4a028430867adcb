package io.github.bigtableorm.engine;

import static java.util.concurrent.CompletableFuture.failedFuture;

import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.convert.Guard;
import io.github.bigtableorm.convert.RowWrite;
import io.github.bigtableorm.convert.StoredRow;
import io.github.bigtableorm.key.ByteRange;
import io.github.bigtableorm.mapping.ColumnId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One run of an operation, and its only way to Bigtable. Each future that it hands out has a deadline, fails with a
 * translated error, and completes on the call's lane.
 */
public final class Call {

    /** Lets the client's own deadline, whose error says more, come first. */
    private static final long GRACE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final String operation;
    private final EntityBinding<?> entity;
    private final TableClient table;
    private final EngineSettings settings;
    private final Executor lane;
    private final boolean streaming;
    private final Set<Pending> pending = new HashSet<>(4);
    private volatile @Nullable Throwable abortedBy;

    Call(String operation, EntityBinding<?> entity, EngineSettings settings, Executor lane, boolean streaming) {
        this.operation = operation;
        this.entity = entity;
        this.table = entity.table();
        this.settings = settings;
        this.lane = lane;
        this.streaming = streaming;
    }

    /** Reads all that the entity maps of a row, along with other callers' rows if any are waiting. */
    public CompletableFuture<@Nullable StoredRow> readEntity(ByteString key) {
        return await(() -> table.entityReads.submit(key), Effect.READ);
    }

    /** Reads enough of a row to tell whether the entity is in it. */
    public CompletableFuture<@Nullable StoredRow> readExistence(ByteString key) {
        return await(() -> table.existenceReads.submit(key), Effect.READ);
    }

    public CompletableFuture<@Nullable StoredRow> readRow(ByteString key, Filter filter) {
        return await(() -> table.readRow(key, filter), Effect.READ);
    }

    /**
     * Reads sorted ranges that fit in one request.
     *
     * @param limit 0 for all rows
     * @param streams how many streams share the call's buffer space
     */
    public Cursor<StoredRow> readRows(
            List<ByteRange> ranges, Filter filter, boolean reversed, long limit, int streams) {
        RowStream stream = new RowStream(settings.scanTimeout().toNanos(), limit, streams);
        if (register(stream)) {
            table.readRows(ranges, filter, reversed, limit, stream);
        }
        return () -> onLane(stream.next(), Effect.READ).whenComplete((batch, error) -> {
            if (error != null || batch.isEmpty()) {
                unregister(stream);
            }
        });
    }

    /** Applies a write that may safely be repeated, along with other callers' writes if any are waiting. */
    public CompletableFuture<Void> mutate(RowWrite write) {
        return await(() -> table.writes.submit(write), Effect.WRITE);
    }

    /** Applies a write that must not be repeated. */
    public CompletableFuture<Void> mutateOnce(RowWrite write) {
        return await(() -> table.mutateOnce(write, entity.writer().idle(write.key())), Effect.WRITE_ONCE);
    }

    /** Applies one batch, and gives the errors of the writes that failed, by position. */
    public CompletableFuture<Map<Integer, Throwable>> mutateAll(WriteBatch batch) {
        return await(() -> batch.isFull() ? table.mutateAllOnWorker(batch) : table.mutateAll(batch), Effect.WRITE)
                .thenApply(failures -> {
                    Map<Integer, Throwable> translated = new HashMap<>();
                    failures.forEach((index, error) -> translated.put(index, translate(error, Effect.WRITE)));
                    return translated;
                });
    }

    /** Applies a write if the guard holds, and tells whether it did. It is never repeated. */
    public CompletableFuture<Boolean> mutateIf(Guard guard, RowWrite write) {
        return await(() -> table.mutateIf(guard, write), Effect.TRANSACTION);
    }

    /** Adds to a counter and gives its new value. It is never repeated. */
    public CompletableFuture<Long> increment(ByteString key, ColumnId column, long amount) {
        return await(() -> table.increment(key, column, amount), Effect.TRANSACTION);
    }

    /** Keys that split the table into parts of similar size. */
    public CompletableFuture<List<ByteString>> sampleKeys() {
        return await(table::sampleKeys, Effect.READ);
    }

    public CompletableFuture<Void> delay(long millis) {
        CompletableFuture<Void> over = new CompletableFuture<>();
        Alarms.after(millis, () -> over.complete(null));
        return await(() -> over, Effect.READ);
    }

    /** Throws if the call was cancelled or the engine has stopped. Loops that send nothing check this. */
    public void checkNotAborted() {
        Throwable cause = abortedBy;
        if (cause != null) {
            throw new CompletionException(translate(cause, Effect.READ));
        }
    }

    private <V extends @Nullable Object> CompletableFuture<V> await(
            Supplier<CompletableFuture<V>> request, Effect effect) {
        Throwable cause = abortedBy;
        if (cause != null) {
            // Nothing is sent, so nothing can have been applied.
            return failedFuture(translate(cause, Effect.READ));
        }
        Reply<V> reply = new Reply<>(
                Futures.attempt(request), System.nanoTime() + settings.timeout().toNanos() + GRACE_NANOS);
        register(reply);
        return onLane(reply.future.whenComplete((value, error) -> unregister(reply)), effect);
    }

    private <V extends @Nullable Object> CompletableFuture<V> onLane(CompletableFuture<V> source, Effect effect) {
        CompletableFuture<V> result = new CompletableFuture<>();
        source.whenComplete((value, error) -> lane.execute(
                () -> Futures.settle(result, value, error == null ? null : translate(Futures.unwrap(error), effect))));
        return result;
    }

    private Throwable translate(Throwable error, Effect effect) {
        return new ErrorTranslator(operation, entity.layout(), settings).translate(error, effect);
    }

    private boolean register(Pending waiting) {
        synchronized (pending) {
            pending.add(waiting);
        }
        Throwable cause = abortedBy;
        if (cause != null) {
            waiting.abort(cause);
        }
        return cause == null;
    }

    private void unregister(Pending waiting) {
        synchronized (pending) {
            pending.remove(waiting);
        }
    }

    private List<Pending> pending() {
        synchronized (pending) {
            return pending.isEmpty() ? List.of() : List.copyOf(pending);
        }
    }

    void tick(long now) {
        pending().forEach(waiting -> waiting.tick(now));
    }

    /** Fails all that it waits for, now and later. */
    void abort(Throwable cause) {
        abortedBy = cause;
        pending().forEach(waiting -> waiting.abort(cause));
    }

    /** Whether a consumer, rather than the server, decides when it ends. */
    boolean isStreaming() {
        return streaming;
    }

    private record Reply<V extends @Nullable Object>(CompletableFuture<V> future, long deadline) implements Pending {
        @Override
        public void tick(long now) {
            if (now - deadline >= 0) {
                abort(new TimeoutException("no answer"));
            }
        }

        @Override
        public void abort(Throwable cause) {
            future.completeExceptionally(cause);
        }
    }
}
