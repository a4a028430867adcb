package io.github.bigtableorm.internal.operation;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.github.bigtableorm.engine.BulkWriteException;
import io.github.bigtableorm.internal.call.Call;
import io.github.bigtableorm.internal.call.EntityBinding;
import io.github.bigtableorm.internal.row.RowAddress;
import io.github.bigtableorm.internal.rpc.Futures;
import io.github.bigtableorm.internal.write.Write;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes what a source of any length gives, a part at a time. A part is done before the next is read, so memory is
 * bounded, and a later write to a row comes after an earlier one.
 *
 * @param <I> what the source gives
 */
final class WriteStream<I> {

    private static final int PART_ROWS = 20_000;
    private static final long PART_BYTES = 16 << 20;

    /** A slow source must not keep what it has given waiting for long. */
    private static final long PART_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Call call;
    private final EntityBinding<?> entity;
    private final Iterator<? extends I> source;
    private final BulkTally tally;
    private final Function<I, Write> write;
    private final Function<I, Object> name;
    private @Nullable Write leftOver;

    /**
     * Prepares to write.
     *
     * @param name of an item that cannot be written at all, among the failures
     */
    WriteStream(
            Call call,
            EntityBinding<?> entity,
            Iterator<? extends I> source,
            BulkTally tally,
            Function<I, Write> write,
            Function<I, Object> name) {
        this.call = call;
        this.entity = entity;
        this.source = source;
        this.tally = tally;
        this.write = write;
        this.name = name;
    }

    /** The source may block, so an asynchronous caller's thread does not read it. */
    CompletableFuture<Void> run() {
        return call.delay(0).thenCompose(onLane -> Futures.repeat(this::writePart));
    }

    /** If the source fails, what it gave before is written first. */
    private CompletableFuture<Boolean> writePart() {
        Map<RowAddress, Write> part = new LinkedHashMap<>();
        List<BulkWriteException.Failure> refused = new ArrayList<>();
        CompletableFuture<Boolean> more = Futures.attempt(() -> completedFuture(fill(part, refused)));
        if (part.isEmpty() && refused.isEmpty()) {
            return more;
        }
        return BulkWrite.send(call, entity, List.copyOf(part.values()), tally, (result, index) -> {})
                .thenCompose(failed -> {
                    int size = part.size() + refused.size();
                    refused.addAll(failed);
                    tally.add(call.table(), size, refused);
                    return tally.isStopped() ? completedFuture(false) : more;
                });
    }

    /** Returns whether there may be more. A second write to a row starts the next part. */
    private boolean fill(Map<RowAddress, Write> part, List<BulkWriteException.Failure> refused) {
        long started = System.nanoTime();
        long bytes = 0;
        while (part.size() + refused.size() < PART_ROWS
                && bytes < PART_BYTES
                && System.nanoTime() - started < PART_NANOS) {
            call.checkNotAborted();
            if (leftOver == null && !source.hasNext()) {
                return false;
            }
            Write next = leftOver != null ? leftOver : prepare(source.next(), refused);
            leftOver = next != null && part.putIfAbsent(next.row(), next) != null ? next : null;
            if (leftOver != null) {
                break;
            }
            bytes += next == null ? 0 : next.edit().bytes();
        }
        return true;
    }

    private @Nullable Write prepare(I item, List<BulkWriteException.Failure> refused) {
        try {
            return write.apply(item);
        } catch (RuntimeException e) {
            refused.add(new BulkWriteException.Failure(item == null ? "null" : name.apply(item), e, false));
            return null;
        }
    }
}
