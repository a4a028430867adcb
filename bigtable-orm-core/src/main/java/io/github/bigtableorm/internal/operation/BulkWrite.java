package io.github.bigtableorm.internal.operation;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.google.common.collect.Lists;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.engine.BulkWriteException;
import io.github.bigtableorm.engine.OutcomeUnknownException;
import io.github.bigtableorm.internal.call.Call;
import io.github.bigtableorm.internal.call.EntityBinding;
import io.github.bigtableorm.internal.row.Attempt;
import io.github.bigtableorm.internal.rpc.Futures;
import io.github.bigtableorm.internal.rpc.Tablets;
import io.github.bigtableorm.internal.rpc.WriteBatch;
import io.github.bigtableorm.internal.rpc.WriteFailure;
import io.github.bigtableorm.internal.write.KnownCells;
import io.github.bigtableorm.internal.write.Write;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Many writes to different rows. If all are unconditional their first attempts go in batches of neighbours, and otherwise
 * they run side by side.
 */
final class BulkWrite {

    private static final int ROWS_IN_FLIGHT = 64;
    private static final int BATCH_ROWS = 500;
    private static final int BATCH_BYTES = 1 << 20;

    private final Call call;
    private final EntityBinding<?> entity;
    private final BulkTally tally;
    private final ObjIntConsumer<WriteResult> results;
    private final SortedMap<Integer, BulkWriteException.Failure> failures = new TreeMap<>();
    private final Deque<List<Item>> unsent = new ArrayDeque<>();

    /** A write at its position, with its first attempt once that is planned. */
    private static final class Item {
        final int index;
        final Write write;
        final ByteString key;

        @Nullable
        Attempt attempt;

        Item(int index, Write write) {
            this.index = index;
            this.write = write;
            this.key = write.row().key();
        }
    }

    private BulkWrite(Call call, EntityBinding<?> entity, BulkTally tally, ObjIntConsumer<WriteResult> results) {
        this.call = call;
        this.entity = entity;
        this.tally = tally;
        this.results = results;
    }

    /** Hands on the result of each write that has one, with its position, and then fails if any has none. */
    static CompletableFuture<Void> run(
            Call call, EntityBinding<?> entity, List<Write> writes, ObjIntConsumer<WriteResult> results) {
        BulkTally tally = BulkTally.listingAll();
        return send(call, entity, writes, tally, results).thenAccept(failed -> {
            tally.add(call.table(), writes.size(), failed);
            tally.result();
        });
    }

    /** As {@link #run}, for a part of a call. Gives its failures. */
    static CompletableFuture<Collection<BulkWriteException.Failure>> send(
            Call call,
            EntityBinding<?> entity,
            List<Write> writes,
            BulkTally tally,
            ObjIntConsumer<WriteResult> results) {
        return new BulkWrite(call, entity, tally, results).send(writes);
    }

    private CompletableFuture<Collection<BulkWriteException.Failure>> send(List<Write> writes) {
        List<Item> items = new ArrayList<>(writes.size());
        boolean unconditional = true;
        for (Write write : writes) {
            items.add(new Item(items.size(), write));
            unconditional &= entity.writePlanner().isUnconditional(write);
        }
        boolean batched = unconditional;
        unsent.addAll(
                batched
                        ? call.tablets(items.size()).group(items, item -> item.key, BATCH_ROWS)
                        : Lists.partition(items, 1));
        return Futures.workers(
                        batched ? Tablets.REQUESTS_AT_ONCE : ROWS_IN_FLIGHT,
                        () -> !unsent.isEmpty() && !tally.isStopped(),
                        () -> batched
                                ? sendBatch(unsent.remove())
                                : sendRow(unsent.remove().get(0)))
                .thenApply(done -> {
                    unsent.forEach(rest -> rest.forEach(item -> failures.put(
                            item.index,
                            new BulkWriteException.Failure(
                                    item.write.id(), requireNonNull(tally.stoppedBy()), false))));
                    return failures.values();
                });
    }

    private CompletableFuture<?> sendRow(Item item) {
        Attempt first = item.attempt;
        return settle(
                item,
                () -> first == null
                        ? WriteRun.run(call, entity, item.write)
                        : WriteRun.run(call, entity, item.write, first));
    }

    /** What does not fit, or has to wait, is left for the next. */
    private CompletableFuture<?> sendBatch(List<Item> neighbours) {
        WriteBatch batch = new WriteBatch(BATCH_ROWS, BATCH_BYTES);
        for (Item item : neighbours) {
            Attempt attempt = item.attempt != null
                    ? item.attempt
                    : requireNonNull(entity.writePlanner().withoutReading(item.write));
            item.attempt = attempt;
            if (attempt.millisToWait() > 0 || !batch.offer(attempt.stamp())) {
                break;
            }
        }
        List<Item> sent = neighbours.subList(0, Math.max(1, batch.size()));
        if (sent.size() < neighbours.size()) {
            unsent.addFirst(neighbours.subList(sent.size(), neighbours.size()));
        }
        if (batch.size() == 0) {
            return sendRow(sent.get(0));
        }
        long sentAt = KnownCells.moment();
        return call.send(batch)
                .handle((failed, error) -> {
                    List<Integer> unfinished = new ArrayList<>();
                    for (int i = 0; i < sent.size(); i++) {
                        Item item = sent.get(i);
                        if (error != null) {
                            fail(item, error);
                        } else if (failed.containsKey(i)) {
                            unfinished.add(i);
                        } else {
                            succeed(item, WriteRun.applied(entity, item.write, requireNonNull(item.attempt)));
                        }
                    }
                    return Futures.pipeline(
                            unfinished.iterator(),
                            ROWS_IN_FLIGHT / 4,
                            i -> settle(sent.get(i), () -> resume(sent.get(i), sentAt, requireNonNull(failed.get(i)))));
                })
                .thenCompose(Function.identity());
    }

    private CompletableFuture<WriteResult> resume(Item item, long sentAt, WriteFailure failure) {
        if (!tally.isStopped()) {
            return WriteRun.resume(call, entity, item.write, requireNonNull(item.attempt), sentAt, failure);
        }
        return failedFuture(
                failure.fate() == WriteFailure.Fate.UNCLEAR
                        ? call.unknown(failure, null)
                        : call.translate(failure, false));
    }

    private CompletableFuture<?> settle(Item item, Supplier<CompletableFuture<WriteResult>> run) {
        return Futures.attempt(run).handle((result, error) -> {
            if (error == null) {
                succeed(item, result);
            } else {
                fail(item, error);
            }
            return true;
        });
    }

    private void succeed(Item item, WriteResult result) {
        item.attempt = null;
        tally.ended(null);
        results.accept(result, item.index);
    }

    private void fail(Item item, Throwable error) {
        Throwable cause = Futures.unwrap(error);
        if (cause instanceof CancellationException cancelled) {
            throw cancelled;
        }
        tally.ended(cause);
        failures.put(
                item.index,
                new BulkWriteException.Failure(item.write.id(), cause, cause instanceof OutcomeUnknownException));
    }
}
