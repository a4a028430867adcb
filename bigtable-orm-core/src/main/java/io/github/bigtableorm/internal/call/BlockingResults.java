package io.github.bigtableorm.internal.call;

import com.google.common.collect.AbstractIterator;
import io.github.bigtableorm.internal.rpc.Futures;
import java.lang.ref.Cleaner;
import java.util.Collections;
import java.util.Iterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * A cursor's results, for a Stream.
 *
 * @param <R> each result
 */
public final class BlockingResults<R> extends AbstractIterator<R> {

    /** A stream that is dropped without being closed would otherwise keep its request open for ever. */
    private static final Cleaner CLEANER = Cleaner.create();

    private final Execution execution;
    private final CallerLane lane;
    private final Cursor<R> cursor;
    private Iterator<R> batch = Collections.emptyIterator();

    private BlockingResults(Execution execution, CallerLane lane, Cursor<R> cursor) {
        this.execution = execution;
        this.lane = lane;
        this.cursor = cursor;
    }

    public static <R> Stream<R> stream(Execution execution, CallerLane lane, Cursor<R> cursor) {
        BlockingResults<R> results = new BlockingResults<>(execution, lane, cursor);
        return StreamSupport.stream(
                        Spliterators.spliteratorUnknownSize(results, Spliterator.ORDERED | Spliterator.NONNULL), false)
                .onClose(CLEANER.register(results, execution::cancel)::clean);
    }

    @Override
    protected @Nullable R computeNext() {
        try {
            if (!batch.hasNext()) {
                batch = execution.await(lane, Futures.attempt(cursor::next)).iterator();
            }
            if (batch.hasNext()) {
                return batch.next();
            }
            execution.end(null);
            return endOfData();
        } finally {
            java.lang.ref.Reference.reachabilityFence(this);
        }
    }
}
