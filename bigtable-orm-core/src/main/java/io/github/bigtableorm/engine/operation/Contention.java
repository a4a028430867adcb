package io.github.bigtableorm.engine.operation;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.convert.Cell;
import io.github.bigtableorm.convert.Guard;
import io.github.bigtableorm.convert.RowWrite;
import io.github.bigtableorm.convert.StoredRow;
import io.github.bigtableorm.engine.Call;
import io.github.bigtableorm.mapping.EntityLayout;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.springframework.dao.OptimisticLockingFailureException;

/** Repeats a read and a conditional write that lost a race, after a random and growing pause, a bounded number of times. */
final class Contention {

    static final int MAX_ATTEMPTS = 100;

    private static final int MAX_PAUSE_MILLIS = 64;

    private Contention() {}

    /** An attempt is given its number, from 0, and gives nothing if it lost. */
    static <R> CompletableFuture<R> retry(
            Call call, EntityLayout<?> layout, ByteString key, IntFunction<CompletableFuture<Optional<R>>> attempt) {
        return retry(call, () -> layout.describe(key), attempt, 0);
    }

    private static <R> CompletableFuture<R> retry(
            Call call, Supplier<String> row, IntFunction<CompletableFuture<Optional<R>>> attempt, int number) {
        return attempt.apply(number).thenCompose(result -> {
            if (result.isPresent()) {
                return completedFuture(result.get());
            } else if (number + 1 == MAX_ATTEMPTS) {
                throw new OptimisticLockingFailureException(
                        "Gave up on %s: others changed it first, %d times over. Nothing was written. Spread the writes over more rows, or use a @Counter."
                                .formatted(row.get(), MAX_ATTEMPTS));
            }
            long pause = ThreadLocalRandom.current().nextLong(Math.min(MAX_PAUSE_MILLIS, 4L << Math.min(number, 10)));
            return call.delay(pause).thenCompose(paused -> retry(call, row, attempt, number + 1));
        });
    }

    /** Applies a write if what was read with the filter is still as it was seen. */
    static CompletableFuture<Boolean> writeIfUnchanged(
            Call call, StoredRow seen, Filter filter, Guard guard, RowWrite write) {
        if (guard.comparesAllValues()) {
            return call.mutateIf(guard, write);
        }
        return call.delay(2)
                .thenCompose(paused -> call.readRow(seen.key(), filter))
                .thenCompose(again -> again != null && values(again).equals(values(seen))
                        ? call.mutateIf(guard, write)
                        : completedFuture(false));
    }

    /** Empty cells are left out: the guard compares those itself, and the one that shows existence may be any. */
    private static Set<Cell> values(StoredRow row) {
        return row.cells().stream().filter(cell -> !cell.value().isEmpty()).collect(Collectors.toSet());
    }
}
