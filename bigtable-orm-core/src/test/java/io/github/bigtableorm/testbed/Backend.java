package io.github.bigtableorm.testbed;

import com.google.bigtable.v2.BigtableGrpc.BigtableBlockingStub;
import com.google.bigtable.v2.CheckAndMutateRowRequest;
import com.google.bigtable.v2.CheckAndMutateRowResponse;
import com.google.bigtable.v2.MutateRowRequest;
import com.google.bigtable.v2.MutateRowResponse;
import com.google.bigtable.v2.MutateRowsRequest;
import com.google.bigtable.v2.MutateRowsResponse;
import com.google.bigtable.v2.Mutation;
import com.google.bigtable.v2.ReadModifyWriteRowRequest;
import com.google.bigtable.v2.ReadModifyWriteRowResponse;
import com.google.bigtable.v2.ReadRowsRequest;
import com.google.bigtable.v2.ReadRowsResponse;
import com.google.protobuf.ByteString;
import io.grpc.Context;
import io.grpc.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The emulator with a clock and an order of events. A write whose client has left is not begun, and one that has begun
 * ends before any later request starts, so nobody sees a write land after its failure.
 */
final class Backend {

    private static final long SERVER_TIME = -1;

    private final BigtableBlockingStub emulator;
    private final Map<String, ReadWriteLock> locks = new ConcurrentHashMap<>();
    private volatile Duration skew = Duration.ZERO;
    private volatile boolean atomicRows;
    private volatile Consumer<AppliedWrite> listener = write -> {};

    Backend(BigtableBlockingStub emulator) {
        this.emulator = emulator;
    }

    void skew(Duration skew) {
        this.skew = skew;
    }

    void atomicRows() {
        atomicRows = true;
    }

    void onApplied(Consumer<AppliedWrite> listener) {
        this.listener = listener;
    }

    Iterator<ReadRowsResponse> readRows(ReadRowsRequest request) {
        Lock lock = lock(request.getTableName()).readLock();
        lock.lock();
        try {
            Iterator<ReadRowsResponse> stream = emulator.readRows(request);
            if (!atomicRows) {
                return stream;
            }
            // Read to the end here, or a slow client would keep writers out.
            List<ReadRowsResponse> responses = new ArrayList<>();
            stream.forEachRemaining(responses::add);
            return responses.iterator();
        } finally {
            lock.unlock();
        }
    }

    MutateRowResponse mutateRow(MutateRowRequest request) {
        return write(request.getTableName(), () -> {
            List<Mutation> mutations = stamped(request.getMutationsList());
            MutateRowResponse response = emulator.mutateRow(request.toBuilder()
                    .clearMutations()
                    .addAllMutations(mutations)
                    .build());
            applied(request.getRowKey(), mutations);
            return response;
        });
    }

    List<MutateRowsResponse.Entry> mutateRows(MutateRowsRequest request) {
        return write(request.getTableName(), () -> {
            MutateRowsRequest.Builder batch = request.toBuilder().clearEntries();
            for (MutateRowsRequest.Entry entry : request.getEntriesList()) {
                batch.addEntries(entry.toBuilder().clearMutations().addAllMutations(stamped(entry.getMutationsList())));
            }
            List<MutateRowsResponse.Entry> results = new ArrayList<>();
            emulator.mutateRows(batch.build()).forEachRemaining(response -> results.addAll(response.getEntriesList()));
            for (MutateRowsResponse.Entry result : results) {
                if (result.getStatus().getCode() == Status.Code.OK.value()) {
                    MutateRowsRequest.Entry entry = batch.getEntries((int) result.getIndex());
                    applied(entry.getRowKey(), entry.getMutationsList());
                }
            }
            return results;
        });
    }

    CheckAndMutateRowResponse checkAndMutateRow(CheckAndMutateRowRequest request) {
        return write(request.getTableName(), () -> {
            List<Mutation> then = stamped(request.getTrueMutationsList());
            List<Mutation> otherwise = stamped(request.getFalseMutationsList());
            CheckAndMutateRowResponse response = emulator.checkAndMutateRow(request.toBuilder()
                    .clearTrueMutations()
                    .addAllTrueMutations(then)
                    .clearFalseMutations()
                    .addAllFalseMutations(otherwise)
                    .build());
            applied(request.getRowKey(), response.getPredicateMatched() ? then : otherwise);
            return response;
        });
    }

    ReadModifyWriteRowResponse readModifyWriteRow(ReadModifyWriteRowRequest request) {
        return write(request.getTableName(), () -> emulator.readModifyWriteRow(request));
    }

    private <R> R write(String table, Supplier<R> send) {
        Lock lock = lock(table).writeLock();
        lock.lock();
        try {
            Context caller = Context.current();
            if (caller.isCancelled()) {
                throw Status.CANCELLED.asRuntimeException();
            }
            // Cancelling would end the wait, and free the lock, while the emulator went on with the write.
            Context uncancellable = caller.fork();
            Context previous = uncancellable.attach();
            try {
                return send.get();
            } finally {
                uncancellable.detach(previous);
            }
        } finally {
            lock.unlock();
        }
    }

    private ReadWriteLock lock(String table) {
        return locks.computeIfAbsent(table, name -> new ReentrantReadWriteLock());
    }

    private void applied(ByteString key, List<Mutation> mutations) {
        if (!mutations.isEmpty()) {
            listener.accept(new AppliedWrite(key, mutations));
        }
    }

    private List<Mutation> stamped(List<Mutation> mutations) {
        if (skew.isZero()) {
            return mutations;
        }
        long micros = (System.currentTimeMillis() + skew.toMillis()) * 1000;
        return mutations.stream()
                .map(mutation -> mutation.getSetCell().getTimestampMicros() == SERVER_TIME
                        ? mutation.toBuilder()
                                .setSetCell(mutation.getSetCell().toBuilder().setTimestampMicros(micros))
                                .build()
                        : mutation)
                .toList();
    }
}
