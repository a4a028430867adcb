package io.github.bigtableorm.internal.call;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.common.collect.ContiguousSet;
import com.google.common.collect.Maps;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.engine.EngineSettings;
import io.github.bigtableorm.internal.bytes.ByteRange;
import io.github.bigtableorm.internal.row.Attempt;
import io.github.bigtableorm.internal.row.Cell;
import io.github.bigtableorm.internal.row.Guard;
import io.github.bigtableorm.internal.row.RowAddress;
import io.github.bigtableorm.internal.row.StoredRow;
import io.github.bigtableorm.internal.rpc.Alarms;
import io.github.bigtableorm.internal.rpc.ErrorTranslator;
import io.github.bigtableorm.internal.rpc.Futures;
import io.github.bigtableorm.internal.rpc.KeySamples;
import io.github.bigtableorm.internal.rpc.Pending;
import io.github.bigtableorm.internal.rpc.RowStream;
import io.github.bigtableorm.internal.rpc.TableWriter;
import io.github.bigtableorm.internal.rpc.Tablets;
import io.github.bigtableorm.internal.rpc.WriteBatch;
import io.github.bigtableorm.internal.rpc.WriteFailure;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;

/**
 * One run of an operation, and its only way to Bigtable. Each future that it hands out has a deadline, and completes on
 * the call's lane. A read fails with a translated error, and a write that was handed to the client with a {@link
 * WriteFailure}.
 */
public final class Call {

    /** Lets the client's own deadline, whose error says more, come first. */
    public static final long GRACE_MILLIS = 100;

    /** A bulk call of no more rows is one request, unless the tablets are known already. */
    private static final int FEW_ROWS = 32;

    private final String operation;
    private final EntityBinding<?> entity;
    private final String table;
    private final EngineSettings settings;
    private final Lane lane;
    private final boolean streaming;
    private final Set<Pending> pending = new HashSet<>(4);
    private volatile @Nullable Throwable abortedBy;
    private volatile @Nullable Consumer<Throwable> rescue;
    private volatile boolean wrote;

    public Call(
            String operation,
            EntityBinding<?> entity,
            String table,
            EngineSettings settings,
            Executor lane,
            boolean streaming) {
        this.operation = operation;
        this.entity = entity;
        this.table = table;
        this.settings = settings;
        this.lane = new Lane(lane);
        this.streaming = streaming;
    }

    /** The entity's table, as decided when the call started. Each request names its own, which may be another. */
    public String table() {
        return table;
    }

    /** The row of an id. */
    public RowAddress row(Object id) {
        return new RowAddress(table, entity.model().rowKey(id));
    }

    /** When a request that starts now has had its time, by {@link System#nanoTime}. */
    public long deadline() {
        return deadline(settings.timeout());
    }

    private static long deadline(Duration timeout) {
        return System.nanoTime() + timeout.toNanos() + TimeUnit.MILLISECONDS.toNanos(GRACE_MILLIS);
    }

    /** Reads all that the entity maps of a row, along with other callers' rows if any are waiting. */
    public CompletableFuture<@Nullable StoredRow> readEntity(RowAddress row) {
        return read(() -> entity.table(row.table()).entityReads.submit(row.key()));
    }

    /** Reads enough of a row to tell whether the entity is in it. */
    public CompletableFuture<@Nullable StoredRow> readExistence(RowAddress row) {
        return read(() -> entity.table(row.table()).existenceReads.submit(row.key()));
    }

    public CompletableFuture<@Nullable StoredRow> readRow(RowAddress row, Filter filter) {
        return read(() -> entity.table(row.table()).readRow(row.key(), filter, found -> {}));
    }

    /** Reads the cells of a row, whether the entity maps them or not. */
    public CompletableFuture<List<Cell>> readCells(RowAddress row, Filter filter, long deadline) {
        return await(() -> entity.table(row.table()).readCells(row.key(), filter), deadline, this::translateRead);
    }

    /**
     * Reads sorted ranges that fit in one request.
     *
     * @param limit 0 for all rows
     * @param streams how many streams share the call's buffer space
     */
    public Cursor<StoredRow> readRows(
            String table, List<ByteRange> ranges, Filter filter, boolean reversed, long limit, int streams) {
        // Only a range can have rows to pass over in silence.
        Duration silence = ranges.stream().allMatch(ByteRange::isSingle) ? settings.timeout() : settings.scanTimeout();
        RowStream stream = new RowStream(silence.toNanos(), settings.timeout().toNanos(), limit, streams);
        if (register(stream)) {
            entity.table(table).readRows(ranges, filter, reversed, limit, stream);
        }
        return new Cursor<>() {
            @Override
            public CompletableFuture<List<StoredRow>> next() {
                return onLane(stream.next(), Call.this::translateRead).whenComplete((batch, error) -> {
                    if (error != null || batch.isEmpty()) {
                        unregister(stream);
                    }
                });
            }

            @Override
            public void close() {
                stream.abort(new CancellationException());
                unregister(stream);
            }
        };
    }

    /**
     * Sends an attempt once, and tells whether its guard held. An unconditional one goes along with other callers' writes
     * if any are waiting, unless it is to go alone.
     */
    public CompletableFuture<Boolean> send(Attempt attempt, boolean alone, long deadline) {
        TableWriter writer = entity.table(attempt.row().table()).writer;
        wrote = true;
        Guard guard = attempt.guard();
        Attempt.Increment increment = attempt.increment();
        if (guard != null) {
            return await(() -> writer.mutateIf(guard, attempt), deadline, Call::asWriteFailure);
        } else if (increment != null) {
            return await(
                            () -> writer.increment(
                                    attempt.row().key(), increment.counter().column(), increment.amount()),
                            deadline,
                            Call::asWriteFailure)
                    .thenApply(count -> {
                        attempt.results(increment.counter(), count);
                        return true;
                    });
        }
        return await(
                () -> alone ? writer.mutate(attempt) : writer.merged.submit(attempt), deadline, Call::asWriteFailure);
    }

    /** Sends a batch once, and gives the writes that failed, by position. It fails itself only if nothing was sent. */
    public CompletableFuture<Map<Integer, WriteFailure>> send(WriteBatch batch) {
        TableWriter writer = entity.table(batch.table()).writer;
        wrote = true;
        return await(
                        () -> writer.mutateAllOnWorker(batch),
                        deadline(batch.size() == 1 ? settings.timeout() : settings.bulkTimeout()),
                        Call::asWriteFailure)
                .exceptionallyCompose(error -> Futures.unwrap(error) instanceof WriteFailure all
                        ? completedFuture(Maps.asMap(ContiguousSet.closedOpen(0, batch.size()), index -> all))
                        : failedFuture(error));
    }

    /** The call's own deadline, or its end, finds a write at any point of its way. */
    private static Throwable asWriteFailure(Throwable error) {
        return error instanceof WriteFailure
                        || error instanceof CancellationException
                        || error instanceof DataAccessException
                ? error
                : new WriteFailure(error, WriteFailure.Fate.UNCLEAR, false);
    }

    /** Whether the last write to a row's table found the service unavailable. */
    public boolean seemsUnavailable(RowAddress row) {
        return entity.table(row.table()).writer.seemsUnavailable();
    }

    /** What is known of the table's tablets, for a bulk call of so many rows. It never waits. */
    public Tablets tablets(int rows) {
        KeySamples samples = entity.table(table).samples;
        return rows > FEW_ROWS ? samples.current() : samples.last();
    }

    /** Keys that split the table into parts of similar size. They may take long, and are none if they cannot be had. */
    public CompletableFuture<List<ByteString>> sampleKeys() {
        return onLane(entity.table(table).samples.fresh(), this::translateRead);
    }

    public CompletableFuture<Void> delay(long millis) {
        CompletableFuture<Void> over = new CompletableFuture<>();
        Alarms.after(millis, () -> over.complete(null));
        return await(() -> over, deadline() + TimeUnit.MILLISECONDS.toNanos(millis), this::translateRead);
    }

    /** Throws if the call was cancelled or the engine has stopped. Loops that send nothing check this. */
    public void checkNotAborted() {
        Throwable cause = abortedBy;
        if (cause != null) {
            throw new CompletionException(translateRead(cause));
        }
    }

    private <V extends @Nullable Object> CompletableFuture<V> read(Supplier<CompletableFuture<V>> request) {
        return await(request, deadline(), this::translateRead);
    }

    private <V extends @Nullable Object> CompletableFuture<V> await(
            Supplier<CompletableFuture<V>> request, long deadline, UnaryOperator<Throwable> errors) {
        Throwable cause = abortedBy != null
                ? abortedBy
                : deadline - System.nanoTime() <= 0 ? new TimeoutException("no time is left") : null;
        if (cause != null) {
            // Nothing is sent, so nothing can have been applied.
            return failedFuture(translateRead(cause));
        }
        Reply<V> reply = new Reply<>(Futures.attempt(request), deadline);
        register(reply);
        return onLane(reply.future.whenComplete((value, error) -> unregister(reply)), errors);
    }

    private <V extends @Nullable Object> CompletableFuture<V> onLane(
            CompletableFuture<V> source, UnaryOperator<Throwable> errors) {
        CompletableFuture<V> result = new CompletableFuture<>();
        source.whenComplete((value, error) -> lane.execute(
                () -> Futures.settle(result, value, error == null ? null : errors.apply(Futures.unwrap(error)))));
        return result;
    }

    private Throwable translateRead(Throwable error) {
        return translate(error, false);
    }

    /** The error for a request that changed nothing. A transaction is what only some app profiles allow. */
    public Throwable translate(Throwable error, boolean transaction) {
        return errors().translate(error instanceof WriteFailure failure ? failure.error() : error, transaction);
    }

    /** The error for a write that may have been applied, with whatever kept that from being settled. */
    public Throwable unknown(WriteFailure failure, @Nullable Throwable then) {
        return then instanceof CancellationException ? then : errors().unknown(failure.error(), then);
    }

    private ErrorTranslator errors() {
        return new ErrorTranslator(operation, entity.model(), table, settings);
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

    void onStall(@Nullable Consumer<Throwable> action) {
        rescue = action;
    }

    /** Gives what must be done, on another thread, if the call has stopped moving. Busy workers are an excuse. */
    @Nullable
    Runnable tick(long now, boolean workersIdle) {
        boolean waiting = false;
        for (Pending each : pending()) {
            each.tick(now);
            waiting |= each.isAwaited();
        }
        Consumer<Throwable> action = rescue;
        boolean stalled = (workersIdle || waiting) && lane.isStalled(waiting || action == null);
        return action != null && stalled ? () -> action.accept(errors().stalled(wrote)) : null;
    }

    Lane lane() {
        return lane;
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
        public boolean isAwaited() {
            return !future.isDone();
        }

        @Override
        public void abort(Throwable cause) {
            future.completeExceptionally(cause);
        }
    }
}
