package io.github.bigtableorm.engine;

import io.github.bigtableorm.convert.RowWrite;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Merges unconditional writes to single rows. */
final class WriteMerger extends Merger<RowWrite, Void> {

    private final TableClient table;

    WriteMerger(TableClient table, boolean enabled, Executor workers) {
        super(enabled, workers);
        this.table = table;
    }

    @Override
    CompletableFuture<Void> sendAlone(RowWrite write) {
        return table.mutate(write);
    }

    @Override
    void sendSome(Deque<Waiter<RowWrite, Void>> waiters) {
        WriteBatch batch = new WriteBatch();
        List<Waiter<RowWrite, Void>> members = new ArrayList<>();
        while (!waiters.isEmpty() && batch.offer(waiters.getFirst().item())) {
            members.add(waiters.removeFirst());
        }
        if (members.size() == 1) {
            resend(members.get(0));
            return;
        }
        CompletableFuture<Map<Integer, Throwable>> request = Futures.attempt(() -> table.mutateAll(batch));
        request.whenComplete((failures, error) -> {
            for (int i = 0; i < members.size(); i++) {
                Throwable failure = error != null ? Futures.unwrap(error) : failures.get(i);
                if (failure == null) {
                    members.get(i).result().complete(null);
                } else {
                    fail(members.get(i), failure, error == null && failures.size() == 1);
                }
            }
        });
        cancelWhenAbandoned(members, request);
    }
}
