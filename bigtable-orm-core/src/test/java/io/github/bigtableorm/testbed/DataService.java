package io.github.bigtableorm.testbed;

import com.google.bigtable.v2.BigtableGrpc;
import com.google.bigtable.v2.CheckAndMutateRowRequest;
import com.google.bigtable.v2.CheckAndMutateRowResponse;
import com.google.bigtable.v2.Family;
import com.google.bigtable.v2.MutateRowRequest;
import com.google.bigtable.v2.MutateRowResponse;
import com.google.bigtable.v2.MutateRowsRequest;
import com.google.bigtable.v2.MutateRowsResponse;
import com.google.bigtable.v2.PingAndWarmRequest;
import com.google.bigtable.v2.PingAndWarmResponse;
import com.google.bigtable.v2.ReadModifyWriteRowRequest;
import com.google.bigtable.v2.ReadModifyWriteRowResponse;
import com.google.bigtable.v2.ReadRowsRequest;
import com.google.bigtable.v2.ReadRowsResponse;
import com.google.bigtable.v2.SampleRowKeysRequest;
import com.google.bigtable.v2.SampleRowKeysResponse;
import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import io.grpc.Channel;
import io.grpc.Context;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The data API as the proxy serves it. Each call gets a thread of its own, so one that blocks delays no other. */
final class DataService extends BigtableGrpc.BigtableImplBase {

    private final BigtableGrpc.BigtableBlockingStub emulator;
    private final Backend backend;
    private final FamilyTypes families = new FamilyTypes();
    private final Executor workers;
    private final Random seeds;
    private final Recorder recorder;
    private final ScriptedFaults script;
    private volatile boolean scrambling = true;
    private volatile @Nullable List<SampleRowKeysResponse> samples;
    private volatile RandomFault.Odds odds = RandomFault.Odds.NONE;

    DataService(Channel emulator, Executor workers, long seed, Recorder recorder, ScriptedFaults script) {
        this.emulator = BigtableGrpc.newBlockingStub(emulator);
        this.backend = new Backend(this.emulator);
        // The caller's context passes its cancellation and deadline on to the emulator's reads.
        this.workers = Context.currentContextExecutor(workers);
        this.seeds = new Random(seed);
        this.recorder = recorder;
        this.script = script;
    }

    Backend backend() {
        return backend;
    }

    void splitAt(List<String> keys) {
        samples = IntStream.rangeClosed(0, keys.size())
                .mapToObj(i -> SampleRowKeysResponse.newBuilder()
                        .setRowKey(ByteString.copyFromUtf8(i < keys.size() ? keys.get(i) : ""))
                        .setOffsetBytes((i + 1L) << 29)
                        .build())
                .toList();
    }

    void scrambling(boolean on) {
        scrambling = on;
    }

    void odds(RandomFault.Odds odds) {
        this.odds = odds;
    }

    @Override
    public void readRows(ReadRowsRequest request, StreamObserver<ReadRowsResponse> client) {
        serve(request, client, exchange -> new RowRelay(exchange).relay(backend.readRows(request)));
    }

    @Override
    public void mutateRows(MutateRowsRequest request, StreamObserver<MutateRowsResponse> client) {
        serve(request, client, exchange -> {
            BatchRelay batch = new BatchRelay(request, exchange);
            String table = request.getTableName();
            for (MutateRowsRequest.Entry entry : request.getEntriesList()) {
                if (!families.acceptMutations(table, entry.getMutationsList())) {
                    recorder.violated(mismatch(table, entry.getRowKey()));
                    batch.refuse(key -> Status.INVALID_ARGUMENT.withDescription(mismatch(table, key)));
                    return;
                }
                Status refusal = script.refusal(entry.getRowKey()).orElse(null);
                if (refusal != null) {
                    String reason = Objects.requireNonNullElse(refusal.getDescription(), "refused");
                    batch.refuse(key -> refusal.withDescription(rowError(table, key, reason)));
                    return;
                }
            }
            batch.relay(backend);
        });
    }

    @Override
    public void mutateRow(MutateRowRequest request, StreamObserver<MutateRowResponse> client) {
        serve(request, client, exchange -> {
            exchange.failIfRejected(request.getRowKey());
            String table = request.getTableName();
            requireTypes(families.acceptMutations(table, request.getMutationsList()), table, request.getRowKey());
            exchange.reply(backend.mutateRow(request));
        });
    }

    @Override
    public void checkAndMutateRow(CheckAndMutateRowRequest request, StreamObserver<CheckAndMutateRowResponse> client) {
        serve(request, client, exchange -> {
            exchange.failIfRejected(request.getRowKey());
            String table = request.getTableName();
            requireTypes(
                    families.acceptMutations(table, request.getTrueMutationsList())
                            && families.acceptMutations(table, request.getFalseMutationsList()),
                    table,
                    request.getRowKey());
            exchange.reply(backend.checkAndMutateRow(request));
        });
    }

    @Override
    public void readModifyWriteRow(
            ReadModifyWriteRowRequest request, StreamObserver<ReadModifyWriteRowResponse> client) {
        serve(request, client, exchange -> {
            exchange.failIfRejected(request.getRowKey());
            String table = request.getTableName();
            requireTypes(families.acceptRules(table, request.getRulesList()), table, request.getRowKey());
            ReadModifyWriteRowResponse.Builder response = backend.readModifyWriteRow(request).toBuilder();
            List<Family> families =
                    exchange.scrambler().shuffled(response.getRow().getFamiliesList());
            response.getRowBuilder().clearFamilies().addAllFamilies(families);
            exchange.reply(response.build());
        });
    }

    @Override
    public void sampleRowKeys(SampleRowKeysRequest request, StreamObserver<SampleRowKeysResponse> client) {
        serve(request, client, exchange -> {
            List<SampleRowKeysResponse> fixed = samples;
            (fixed != null ? fixed.iterator() : emulator.sampleRowKeys(request))
                    .forEachRemaining(exchange.call()::send);
            exchange.applied();
        });
    }

    @Override
    public void pingAndWarm(PingAndWarmRequest request, StreamObserver<PingAndWarmResponse> client) {
        serve(request, client, exchange -> exchange.reply(emulator.pingAndWarm(request)));
    }

    private void requireTypes(boolean accepted, String table, ByteString key) {
        if (!accepted) {
            recorder.violated(mismatch(table, key));
            throw Status.INVALID_ARGUMENT.withDescription(mismatch(table, key)).asRuntimeException();
        }
    }

    private static String mismatch(String table, ByteString key) {
        return rowError(table, key, "Column family type mismatch");
    }

    private static String rowError(String table, ByteString key, String reason) {
        return "Error while mutating the row '%s' (%s) : %s".formatted(key.toStringUtf8(), table, reason);
    }

    private <R> void serve(Message request, StreamObserver<R> client, Consumer<Exchange<R>> forward) {
        Call<R> call = new Call<>(request, (ServerCallStreamObserver<R>) client, recorder);
        // A generator per call makes its fate depend on the seed and its place in line, not on thread timing.
        Random random = new Random(seeds.nextLong());
        Exchange<R> exchange = new Exchange<>(
                call, new Scrambler(random, scrambling), script, new RandomFault(request, odds, random, recorder));
        workers.execute(() -> call.close(run(exchange, forward)));
    }

    private <R> Status run(Exchange<R> exchange, Consumer<Exchange<R>> forward) {
        try {
            Optional<String> violation = Limits.violation(exchange.call().request());
            if (violation.isPresent()) {
                recorder.violated(violation.get());
                return Status.INVALID_ARGUMENT.withDescription(violation.get());
            }
            exchange.admit();
            forward.accept(exchange);
            return Status.OK;
        } catch (StatusRuntimeException e) {
            return e.getStatus();
        } catch (RuntimeException | AssertionError e) {
            // Most likely a test's own predicate threw. Left unanswered, the test would hang instead of failing.
            return Status.INTERNAL.withDescription("The proxy failed: " + e);
        }
    }
}
