package io.github.bigtableorm.internal.rpc;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.row.Attempt;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Merges unconditional writes to single rows. */
public final class WriteMerger extends Merger<Attempt, Boolean> {

    private static final int MAX_ROWS = 100;
    private static final int MAX_BYTES = 256 << 10;

    private final TableWriter table;

    WriteMerger(Transport transport, KeySamples samples, TableWriter table) {
        super(transport, samples);
        this.table = table;
    }

    @Override
    ByteString keyOf(Attempt write) {
        return write.row().key();
    }

    @Override
    boolean isSmall(Attempt write) {
        return write.bytes() <= MAX_BYTES / 8;
    }

    @Override
    CompletableFuture<Boolean> sendAlone(Attempt write) {
        return table.mutate(write);
    }

    @Override
    void sendSome(Deque<Waiter<Attempt, Boolean>> waiters) {
        WriteBatch batch = new WriteBatch(MAX_ROWS, MAX_BYTES);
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
