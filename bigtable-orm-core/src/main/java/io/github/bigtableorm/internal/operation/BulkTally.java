package io.github.bigtableorm.internal.operation;

import com.google.common.collect.Iterables;
import io.github.bigtableorm.engine.BulkProgress;
import io.github.bigtableorm.engine.BulkWriteException;
import io.github.bigtableorm.internal.rpc.ErrorTranslator;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.util.Assert;

/** What has become of the writes of a bulk call, over all its parts. */
public final class BulkTally {

    /** What a stream lists of its failures, so that memory stays bounded. */
    private static final int MAX_LISTED_OF_A_STREAM = 1000;

    /** After so many failures in a row that are not the rows' own, the rest is not sent: each would wait as long. */
    private static final int MAX_FAILURES_IN_A_ROW = 64;

    private final int maxListed;
    private final Consumer<BulkProgress> listener;
    private final List<BulkWriteException.Failure> failures = new ArrayList<>();
    private String table = "";
    private long written;
    private long failed;
    private int failuresInARow;
    private @Nullable Throwable stoppedBy;

    private record Progress(long written, long failed) implements BulkProgress {}

    private BulkTally(int maxListed, Consumer<BulkProgress> listener) {
        this.maxListed = maxListed;
        this.listener = listener;
    }

    static BulkTally listingAll() {
        return new BulkTally(Integer.MAX_VALUE, progress -> {});
    }

    public static BulkTally ofStream(Consumer<BulkProgress> listener) {
        Assert.notNull(listener, "The listener must not be null");
        return new BulkTally(MAX_LISTED_OF_A_STREAM, listener);
    }

    /** Notes the end of one write, as it comes, to tell when there is no point in going on. */
    void ended(@Nullable Throwable error) {
        failuresInARow = (error == null || ErrorTranslator.isRowsOwn(error)) ? 0 : failuresInARow + 1;
        if (failuresInARow >= MAX_FAILURES_IN_A_ROW) {
            stoppedBy = error;
        }
    }

    @Nullable
    Throwable stoppedBy() {
        return stoppedBy;
    }

    public boolean isStopped() {
        return stoppedBy != null;
    }

    /** Adds a part of the call, with its failures in the order in which they were given. */
    void add(String tableName, long size, Collection<BulkWriteException.Failure> ofPart) {
        table = tableName;
        written += size - ofPart.size();
        failed += ofPart.size();
        Iterables.addAll(failures, Iterables.limit(ofPart, maxListed - failures.size()));
        listener.accept(new Progress(written, failed));
    }

    /** Gives the number written, unless any failed. A conflict is what callers catch, so if all are, it comes as one. */
    public long result() {
        if (failed == 0) {
            return written;
        }
        BulkWriteException all =
                new BulkWriteException(table, written, failed, failures, isStopped() && maxListed < Integer.MAX_VALUE);
        boolean conflicts = failed == failures.size()
                && failures.stream().allMatch(failure -> failure.cause() instanceof OptimisticLockingFailureException);
        throw conflicts ? new OptimisticLockingFailureException(all.getMessage(), all) : all;
    }
}
