package io.github.bigtableorm.internal.operation;

import static java.util.concurrent.CompletableFuture.failedFuture;

import io.github.bigtableorm.internal.call.Call;
import io.github.bigtableorm.internal.row.RowAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import org.springframework.dao.OptimisticLockingFailureException;

/** Spaces out the attempts of a read and a conditional write that lost a race, and bounds their number. */
final class Contention {

    static final int MAX_ATTEMPTS = 100;
    private static final int MAX_PAUSE_MILLIS = 64;

    private Contention() {}

    /** A random pause that grows with the number of the attempt that lost, from 0. It fails after the last. */
    static CompletableFuture<Void> pause(Call call, RowAddress row, int attempt) {
        if (attempt + 1 >= MAX_ATTEMPTS) {
            return failedFuture(new OptimisticLockingFailureException(
                    "Gave up on %s: others changed it first, %d times over. Nothing was written. Spread the writes over more rows, or use a @Counter(aggregate = true)."
                            .formatted(row, MAX_ATTEMPTS)));
        }
        return call.delay(
                ThreadLocalRandom.current().nextLong(Math.min(MAX_PAUSE_MILLIS, 4L << Math.min(attempt, 10))));
    }
}
