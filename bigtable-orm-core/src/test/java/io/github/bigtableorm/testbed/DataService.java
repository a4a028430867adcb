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
import com.google.protobuf.Message;
import io.grpc.Channel;
import io.grpc.Context;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** The data API as the proxy serves it. Each call gets a thread of its own, so one that blocks delays no other. */
final class DataService extends BigtableGrpc.BigtableImplBase {

    private final BigtableGrpc.BigtableBlockingStub emulator;
    private final Executor workers;
    private final Random seeds;
    private final Recorder recorder;
    private final ScriptedFaults script;
    private volatile boolean scrambling = true;
    private volatile RandomFault.Odds odds = RandomFault.Odds.NONE;

    DataService(Channel emulator, Executor workers, long seed, Recorder recorder, ScriptedFaults script) {
        this.emulator = BigtableGrpc.newBlockingStub(emulator);
        // The caller's context passes its cancellation and deadline on to the emulator.
        this.workers = Context.currentContextExecutor(workers);
        this.seeds = new Random(seed);
        this.recorder = recorder;
        this.script = script;
    }

    void scrambling(boolean on) {
        scrambling = on;
    }

    void odds(RandomFault.Odds odds) {
        this.odds = odds;
    }

    @Override
    public void readRows(ReadRowsRequest request, StreamObserver<ReadRowsResponse> client) {
        serve(request, client, exchange -> new RowRelay(exchange).relay(emulator.readRows(request)));
    }

    @Override
    public void mutateRows(MutateRowsRequest request, StreamObserver<MutateRowsResponse> client) {
        serve(request, client, exchange -> new BatchRelay(request, exchange).relay(emulator));
    }

    @Override
    public void mutateRow(MutateRowRequest request, StreamObserver<MutateRowResponse> client) {
        serve(request, client, exchange -> {
            exchange.failIfRejected(request.getRowKey());
            exchange.reply(emulator.mutateRow(request));
        });
    }

    @Override
    public void checkAndMutateRow(CheckAndMutateRowRequest request, StreamObserver<CheckAndMutateRowResponse> client) {
        serve(request, client, exchange -> {
            exchange.failIfRejected(request.getRowKey());
            exchange.reply(emulator.checkAndMutateRow(request));
        });
    }

    @Override
    public void readModifyWriteRow(
            ReadModifyWriteRowRequest request, StreamObserver<ReadModifyWriteRowResponse> client) {
        serve(request, client, exchange -> {
            exchange.failIfRejected(request.getRowKey());
            ReadModifyWriteRowResponse.Builder response = emulator.readModifyWriteRow(request).toBuilder();
            List<Family> families =
                    exchange.scrambler().shuffled(response.getRow().getFamiliesList());
            response.getRowBuilder().clearFamilies().addAllFamilies(families);
            exchange.reply(response.build());
        });
    }

    @Override
    public void sampleRowKeys(SampleRowKeysRequest request, StreamObserver<SampleRowKeysResponse> client) {
        serve(request, client, exchange -> {
            emulator.sampleRowKeys(request).forEachRemaining(exchange.call()::send);
            exchange.applied();
        });
    }

    @Override
    public void pingAndWarm(PingAndWarmRequest request, StreamObserver<PingAndWarmResponse> client) {
        serve(request, client, exchange -> exchange.reply(emulator.pingAndWarm(request)));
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
