package io.github.bigtableorm.testbed;

import com.google.bigtable.v2.BigtableGrpc;
import com.google.bigtable.v2.ReadRowsRequest;
import com.google.bigtable.v2.ReadRowsResponse;
import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import com.google.protobuf.ByteString;
import com.google.protobuf.BytesValue;
import com.google.protobuf.StringValue;
import io.grpc.Server;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** A server whose answers to ReadRows a test makes up: streams of {@link Note}s of any length and pace. */
public final class RowFeed implements AutoCloseable {

    private final Recorder recorder = new Recorder();
    private final ExecutorService workers = Executors.newCachedThreadPool();
    private final Server server;
    private final BigtableDataClient client;

    /** Each request gets a thread that runs the script, and ends when the script does. */
    public RowFeed(Consumer<Answer> script) {
        recorder.keepRequests(false);
        server = NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                .directExecutor()
                .permitKeepAliveTime(10, TimeUnit.SECONDS)
                .addService(new BigtableGrpc.BigtableImplBase() {
                    @Override
                    public void readRows(ReadRowsRequest request, StreamObserver<ReadRowsResponse> observer) {
                        Call<ReadRowsResponse> call =
                                new Call<>(request, (ServerCallStreamObserver<ReadRowsResponse>) observer, recorder);
                        workers.execute(() -> call.close(run(script, new Answer(call))));
                    }
                })
                .build();
        try {
            server.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        client = Emulator.newClient(server.getPort());
    }

    private static Status run(Consumer<Answer> script, Answer answer) {
        try {
            script.accept(answer);
            return Status.OK;
        } catch (StatusRuntimeException e) {
            return e.getStatus();
        }
    }

    public BigtableDataClient client() {
        return client;
    }

    public long rowsSent() {
        return recorder.rowsSent();
    }

    public int cancelledCalls() {
        return recorder.cancelledCalls();
    }

    public int openCalls() {
        return recorder.openCalls();
    }

    @Override
    public void close() {
        server.shutdownNow();
        client.close();
        workers.shutdownNow();
    }

    /** One response stream. Every method waits for a client that is behind, and throws once it has left. */
    public static final class Answer {
        private final Call<ReadRowsResponse> call;
        private int next = 100_000_000;

        private Answer(Call<ReadRowsResponse> call) {
            this.call = call;
        }

        public ReadRowsRequest request() {
            return (ReadRowsRequest) call.request();
        }

        /** Sends notes with this text and rising ids. */
        public void rows(int count, String text) {
            ByteString json = ByteString.copyFromUtf8('"' + text + '"');
            for (int left = count; left > 0; ) {
                ReadRowsResponse.Builder response = ReadRowsResponse.newBuilder();
                for (; left > 0 && response.getChunksCount() < 100; left--) {
                    response.addChunks(cell(json).setCommitRow(true));
                }
                call.send(response.build());
            }
        }

        /** Sends the first cell of a row, and not its end. */
        public void unfinishedRow() {
            call.send(ReadRowsResponse.newBuilder()
                    .addChunks(cell(ByteString.EMPTY))
                    .build());
        }

        /** Reports a row that the filter left out. */
        public void skippedRow() {
            call.send(ReadRowsResponse.newBuilder()
                    .setLastScannedRowKey(nextKey())
                    .build());
        }

        public void pause(Duration duration) {
            call.pause(duration);
        }

        /** Says no more until the client leaves. */
        public void stall() {
            call.await(() -> false);
        }

        private ReadRowsResponse.CellChunk.Builder cell(ByteString value) {
            return ReadRowsResponse.CellChunk.newBuilder()
                    .setRowKey(nextKey())
                    .setFamilyName(StringValue.of("n"))
                    .setQualifier(BytesValue.of(ByteString.copyFromUtf8("text")))
                    .setTimestampMicros(1000)
                    .setValue(value);
        }

        private ByteString nextKey() {
            return ByteString.copyFromUtf8("n" + next++);
        }
    }
}
