package io.github.bigtableorm.internal.rpc;

import io.github.bigtableorm.internal.row.Attempt;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Merges unconditional writes to single rows. */
public final class WriteMerger extends Merger<Attempt, Boolean> {

    private final TableWriter table;

    WriteMerger(TableWriter table, boolean enabled, Executor workers) {
        super(enabled, workers);
        this.table = table;
    }

    @Override
    CompletableFuture<Boolean> sendAlone(Attempt write) {
        return table.mutate(write);
    }

    @Override
    void sendSome(Deque<Waiter<Attempt, Boolean>> waiters) {
        WriteBatch batch = new WriteBatch();
        List<Waiter<Attempt, Boolean>> members = new ArrayList<>();
        while (!waiters.isEmpty() && batch.offer(waiters.getFirst().item())) {
            members.add(waiters.removeFirst());
        }
        CompletableFuture<Map<Integer, WriteFailure>> request = Futures.attempt(() -> table.mutateAll(batch));
        request.whenComplete((failures, error) -> {
            for (int i = 0; i < members.size(); i++) {
                Futures.settle(members.get(i).result(), true, error != null ? error : failures.get(i));
            }
        });
        cancelWhenAbandoned(members, request);
    }
}
