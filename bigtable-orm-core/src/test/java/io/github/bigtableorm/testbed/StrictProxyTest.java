package io.github.bigtableorm.testbed;

import static com.google.cloud.bigtable.data.v2.models.Filters.FILTERS;
import static com.google.protobuf.ByteString.copyFromUtf8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.api.core.ApiFuture;
import com.google.api.gax.rpc.FailedPreconditionException;
import com.google.api.gax.rpc.InvalidArgumentException;
import com.google.api.gax.rpc.PermissionDeniedException;
import com.google.api.gax.rpc.ServerStream;
import com.google.api.gax.rpc.UnavailableException;
import com.google.bigtable.admin.v2.ColumnFamily;
import com.google.bigtable.admin.v2.InstanceName;
import com.google.bigtable.admin.v2.ModifyColumnFamiliesRequest.Modification;
import com.google.bigtable.admin.v2.Table;
import com.google.bigtable.v2.BigtableGrpc;
import com.google.bigtable.v2.MutateRowRequest;
import com.google.bigtable.v2.MutateRowsRequest;
import com.google.bigtable.v2.MutateRowsResponse;
import com.google.bigtable.v2.PingAndWarmRequest;
import com.google.bigtable.v2.ReadRowsRequest;
import com.google.bigtable.v2.ReadRowsResponse;
import com.google.bigtable.v2.ReadRowsResponse.CellChunk;
import com.google.bigtable.v2.RowFilter;
import com.google.bigtable.v2.TableName;
import com.google.cloud.bigtable.admin.v2.models.Type;
import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import com.google.cloud.bigtable.data.v2.models.BulkMutation;
import com.google.cloud.bigtable.data.v2.models.ConditionalRowMutation;
import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.cloud.bigtable.data.v2.models.MutateRowsException;
import com.google.cloud.bigtable.data.v2.models.Mutation;
import com.google.cloud.bigtable.data.v2.models.Query;
import com.google.cloud.bigtable.data.v2.models.Range.ByteStringRange;
import com.google.cloud.bigtable.data.v2.models.Range.TimestampRange;
import com.google.cloud.bigtable.data.v2.models.ReadModifyWriteRow;
import com.google.cloud.bigtable.data.v2.models.Row;
import com.google.cloud.bigtable.data.v2.models.RowMutation;
import com.google.cloud.bigtable.data.v2.models.RowMutationEntry;
import com.google.cloud.bigtable.data.v2.models.TableId;
import com.google.protobuf.ByteString;
import io.grpc.ManagedChannel;
import io.grpc.ManagedChannelBuilder;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class StrictProxyTest {

    private final StrictProxy proxy = StrictProxy.start(1);
    private final BigtableDataClient client = proxy.client();
    private final BigtableDataClient direct = Emulator.client();
    // For requests that the client refuses to build, and responses that it hides or retries.
    private final ManagedChannel channel = ManagedChannelBuilder.forAddress(Emulator.HOST, proxy.port())
            .usePlaintext()
            .build();
    private final BigtableGrpc.BigtableBlockingStub wire = BigtableGrpc.newBlockingStub(channel);
    private final String tableId = Emulator.uniquePrefix() + "proxy";
    private final String tableName = TableName.format(Emulator.PROJECT, Emulator.INSTANCE, tableId);
    private final TableId table = TableId.of(tableId);

    @BeforeEach
    void createTable() {
        Table families = Table.newBuilder()
                .putColumnFamilies("a", ColumnFamily.getDefaultInstance())
                .putColumnFamilies("b", ColumnFamily.getDefaultInstance())
                .build();
        Emulator.admin().createTable(InstanceName.of(Emulator.PROJECT, Emulator.INSTANCE), tableId, families);
    }

    @AfterEach
    void stop() {
        channel.shutdownNow();
        proxy.close();
        Emulator.admin().deleteTable(tableName);
    }

    @Test
    void refusesWritesBeyondTheLimits() {
        refused("row key size", () -> write("k".repeat(4097), cell()));
        refused(
                "row key size",
                () -> client.readModifyWriteRow(
                        ReadModifyWriteRow.create(table, "").increment("a", "q", 1)));
        refused("qualifier size", () -> write("k", Mutation.create().setCell("a", "q".repeat(16_385), "v")));
        refused("family name", () -> write("k", Mutation.create().deleteFamily("f".repeat(65))));
        refused("timestamp 1001", () -> write("k", Mutation.create().setCell("a", "q", 1001, "v")));
        refused("timestamp 1001", () -> write("k", Mutation.create().addToCell("a", "q", 1001, 1)));
        refused(
                "time range end",
                () -> write("k", Mutation.create().deleteCells("a", copyFromUtf8("q"), TimestampRange.create(0, 1))));
        refused("mutation count", () -> write("k", Mutation.create()));
        assertThatThrownBy(() -> client.bulkMutateRows(batch(1).add(RowMutationEntry.create("empty"))))
                .isInstanceOf(MutateRowsException.class);
        assertThat(proxy.violations()).singleElement().asString().contains("mutation count");
        assertThat(rows(direct, Query.create(table))).isEmpty();
    }

    @Test
    void refusesReadsBeyondTheLimits() {
        Query manyKeys = Query.create(table);
        for (int i = 0; i < 130; i++) {
            manyKeys.rowKey(i + "k".repeat(4090));
        }
        refused("request size", () -> rows(client, manyKeys));
        refused("row key size", () -> client.readRow(table, ""));
        refused("row range start", () -> rows(client, Query.create(table).range("k", "k")));
        refused("table name", () -> client.readRow(TableId.of("-table"), "k"));
        refused("colon", () -> client.readRow(table, "k", FILTERS.family().regex("(?:a)")));
        refused("label", () -> client.readRow(table, "k", FILTERS.label("Upper")));
        refused(
                "time range end",
                () -> client.readRow(table, "k", FILTERS.timestamp().exact(1000L)));
        refused("filter depth", () -> client.readRow(table, "k", nested(21)));
        refused("filter size", () -> writeIf(FILTERS.value().exactMatch("v".repeat(20_480))));
        RowFilter emptyChain = RowFilter.newBuilder()
                .setChain(RowFilter.Chain.getDefaultInstance())
                .build();
        refused("chain has no member", () -> writeIf(FILTERS.fromProto(emptyChain)));
    }

    @Test
    void refusesOversizedValuesAndBatches() {
        // Checked without a server: sending requests of this size would take longer than all the other tests.
        var set = com.google.bigtable.v2.Mutation.newBuilder();
        set.getSetCellBuilder().setFamilyName("a");
        var half = MutateRowsRequest.Entry.newBuilder()
                .setRowKey(copyFromUtf8("k"))
                .addAllMutations(Collections.nCopies(50_000, set.build()));
        var batch = MutateRowsRequest.newBuilder().addEntries(half).addEntries(half);
        assertThat(Limits.violation(batch.build())).isEmpty();
        assertThat(Limits.violation(batch.addEntries(half).build()).orElseThrow())
                .contains("count of the batch");

        ByteString full = ByteString.copyFrom(Collections.nCopies(100, ByteString.copyFrom(new byte[1 << 20])));
        set.getSetCellBuilder().setValue(full.concat(copyFromUtf8("v")));
        var write = MutateRowRequest.newBuilder().setRowKey(copyFromUtf8("k")).addMutations(set);
        assertThat(Limits.violation(write.build()).orElseThrow()).contains("value size");
    }

    @Test
    void acceptsRequestsAtTheLimits() {
        String key = "k".repeat(4096);
        write(key, Mutation.createUnsafe().setCell("a", "q".repeat(16_384), -1, ""));

        assertThat(client.readRow(table, key, nested(20))).isNotNull();
        assertThat(client.sampleRowKeys(table)).isNotEmpty();
        assertThat(wire.pingAndWarm(PingAndWarmRequest.getDefaultInstance())).isNotNull();
        assertThat(proxy.violations()).isEmpty();
    }

    @Test
    void refusesWritesThatDoNotFitTheFamilysType() {
        // The proxy meets the table before it has the family.
        write("earlier", cell());
        addSumFamily();
        String mismatch = "'k' (" + tableName + ") : Column family type mismatch";

        refused(mismatch, () -> write("k", cell().setCell("sum", "q", 0, 1L)));
        refused(mismatch, () -> write("k", cell().addToCell("a", "n", 0, 1)));
        refused(
                mismatch,
                () -> client.readModifyWriteRow(
                        ReadModifyWriteRow.create(table, "k").increment("sum", "q", 1)));
        refused(
                mismatch,
                () -> client.readModifyWriteRow(
                        ReadModifyWriteRow.create(table, "k").append("sum", "q", "x")));
        refused(
                mismatch,
                () -> client.checkAndMutateRow(
                        ConditionalRowMutation.create(table, "k").otherwise(cell().setCell("sum", "q", 0, 1L))));
        assertThat(storedKeys()).containsExactly("earlier");

        write("k", cell().deleteCells("sum", "q").addToCell("sum", "q", 0, 1));
        assertThat(direct.readRow(table, "k").getCells()).hasSize(2);
    }

    @Test
    void oneEntryOfTheWrongTypeFailsItsWholeBatch() {
        addSumFamily();
        MutateRowsRequest request = MutateRowsRequest.newBuilder()
                .setTableName(tableName)
                .addEntries(RowMutationEntry.create(key(0))
                        .setCell("a", "q", 1000, "v")
                        .toProto())
                .addEntries(RowMutationEntry.create(key(1))
                        .setCell("sum", "q", 0, 1L)
                        .toProto())
                .addEntries(RowMutationEntry.create(key(2))
                        .setCell("a", "q", 1000, "v")
                        .toProto())
                .build();
        List<MutateRowsResponse.Entry> entries = new ArrayList<>();

        wire.mutateRows(request).forEachRemaining(response -> entries.addAll(response.getEntriesList()));

        assertAllFailed(entries, Status.INVALID_ARGUMENT, "Column family type mismatch");
        assertThat(proxy.violations()).singleElement().asString().contains(key(1));
        assertThat(storedKeys()).isEmpty();
    }

    @Test
    void aRefusedRowFailsItsWholeBatch() {
        direct.bulkMutateRows(batch(3));
        proxy.refuseRow(copyFromUtf8(key(1)), Status.PERMISSION_DENIED.withDescription("not yours"));

        assertAllFailed(batchOnTheWire(3), Status.PERMISSION_DENIED, "not yours");
        assertThatThrownBy(() -> write(key(1), cell())).isInstanceOf(PermissionDeniedException.class);
        assertThat(storedKeys()).hasSize(3);

        batchOnTheWire(1);
        assertThat(storedKeys()).containsExactly(key(1), key(2));
        proxy.clearFaults();
        batchOnTheWire(3);
        assertThat(storedKeys()).isEmpty();
    }

    @Test
    void theServersClockCanBeSkewed() {
        proxy.serverClock(Duration.ofHours(-1));
        Mutation cells = Mutation.createUnsafe().setCell("a", "q", -1, "v").setCell("b", "q", 1000, "v");
        long earliest = System.currentTimeMillis() - 3_600_000;

        write("single", cells);
        client.bulkMutateRows(BulkMutation.create(table).add("batch", cells));
        client.checkAndMutateRow(
                ConditionalRowMutation.create(table, "conditional").otherwise(cells));

        long latest = System.currentTimeMillis() - 3_600_000;
        assertThat(rows(direct, Query.create(table))).hasSize(3).allSatisfy(row -> {
            assertThat(row.getCells("a").get(0).getTimestamp()).isBetween(earliest * 1000, latest * 1000);
            assertThat(row.getCells("b").get(0).getTimestamp()).isEqualTo(1000);
        });
    }

    @Test
    void conditionsCanBeRefused() {
        ConditionalRowMutation insert =
                ConditionalRowMutation.create(table, "k").otherwise(cell());
        proxy.refuseConditions(true);

        for (ThrowingCallable call : List.<ThrowingCallable>of(
                () -> client.checkAndMutateRow(insert),
                () -> client.readModifyWriteRow(
                        ReadModifyWriteRow.create(table, "k").increment("a", "n", 1)))) {
            assertThatThrownBy(call)
                    .isInstanceOf(FailedPreconditionException.class)
                    .hasMessageContaining("Single-row transactions are not allowed by this app profile");
        }
        write("plain", cell());
        assertThat(storedKeys()).containsExactly("plain");

        proxy.refuseConditions(false);
        client.checkAndMutateRow(insert);
        assertThat(storedKeys()).containsExactly("k", "plain");
    }

    @Test
    void thePortClosesAndOpensAgain() {
        write("before", cell());
        int port = proxy.port();

        proxy.disconnect();
        assertThatThrownBy(() -> new Socket(InetAddress.getLoopbackAddress(), port).close())
                .isInstanceOf(ConnectException.class);
        proxy.reconnect();

        write("later", cell());
        assertThat(proxy.port()).isEqualTo(port);
        assertThat(storedKeys()).containsExactly("before", "later");
    }

    @Test
    void atomicRowsAreNeverReadHalfWritten() {
        proxy.plain().atomicRows();
        Mutation replace = Mutation.create();
        for (int i = 0; i < 200; i++) {
            replace.deleteCells("a", "q" + i).setCell("a", "q" + i, 1000, "v");
        }
        write("k", replace);

        CompletableFuture<Void> writer = CompletableFuture.runAsync(() -> {
            for (int i = 0; i < 100; i++) {
                write("k", replace);
            }
        });
        do {
            assertThat(client.readRow(table, "k").getCells()).hasSize(200);
        } while (!writer.isDone());
        writer.join();
    }

    @Test
    void aWriteWhoseClientLeftWhileItQueuedNeverLands() throws Exception {
        CompletableFuture<Void> applying = new CompletableFuture<>();
        CompletableFuture<Void> proceed = new CompletableFuture<>();
        proxy.onApplied(write -> {
            applying.complete(null);
            proceed.join();
        });
        ApiFuture<Void> first = client.mutateRowAsync(RowMutation.create(table, "first", cell()));
        applying.join();
        var abandoned = BigtableGrpc.newFutureStub(channel)
                .mutateRow(MutateRowRequest.newBuilder()
                        .setTableName(tableName)
                        .setRowKey(copyFromUtf8("abandoned"))
                        .addAllMutations(RowMutationEntry.create("abandoned")
                                .setCell("a", "q", 1000, "v")
                                .toProto()
                                .getMutationsList())
                        .build());
        eventually(() -> proxy.openCalls() == 2);

        abandoned.cancel(true);
        eventually(() -> proxy.cancelledCalls() == 1);
        proceed.complete(null);

        first.get();
        eventually(() -> proxy.openCalls() == 0);
        assertThat(storedKeys()).containsExactly("first");
    }

    @Test
    void tellsWhatWasReallyApplied() {
        List<String> applied = new CopyOnWriteArrayList<>();
        proxy.onApplied(write -> applied.add(write.key().toStringUtf8()));
        proxy.failNext(MutateRowRequest.class::isInstance, Status.UNAVAILABLE);
        proxy.failNextAfterApplying(MutateRowRequest.class::isInstance, Status.UNAVAILABLE);

        write("twice", cell());
        client.checkAndMutateRow(ConditionalRowMutation.create(table, "unmet").then(cell()));
        client.checkAndMutateRow(ConditionalRowMutation.create(table, "met").otherwise(cell()));
        client.bulkMutateRows(batch(1));

        assertThat(applied).containsExactly("twice", "twice", "met", key(0));
    }

    @Test
    void scrambledRowsReadBackAsTheEmulatorHasThem() {
        client.bulkMutateRows(batch(200));
        Filter someRows = FILTERS.chain().filter(FILTERS.key().regex(".*[05]")).filter(FILTERS.label("x"));

        for (Query query : List.of(
                Query.create(table),
                Query.create(table).reversed(true),
                Query.create(table).filter(someRows))) {
            assertThat(rows(client, query)).isNotEmpty().isEqualTo(rows(direct, query));
        }
        assertThat(proxy.rowsSent()).isEqualTo(440);
    }

    @Test
    void scramblesTheWireUntilToldToBePlain() {
        direct.bulkMutateRows(batch(100));

        List<ReadRowsResponse> responses = scanOnTheWire();
        List<CellChunk> chunks =
                responses.stream().flatMap(r -> r.getChunksList().stream()).toList();
        assertThat(chunks).anyMatch(CellChunk::getResetRow).anyMatch(chunk -> chunk.getValueSize() > 0);
        assertThat(chunks)
                .filteredOn(chunk -> !chunk.getRowKey().isEmpty())
                .extracting(chunk -> chunk.getFamilyName().getValue())
                .contains("a", "b");
        assertThat(responses).extracting(StrictProxyTest::commits).contains(0L, 2L);
        assertThat(proxy.bytesSent())
                .isEqualTo(responses.stream()
                        .mapToLong(ReadRowsResponse::getSerializedSize)
                        .sum());
        assertThat(batchOnTheWire(20))
                .extracting(MutateRowsResponse.Entry::getIndex)
                .hasSize(20)
                .doesNotHaveDuplicates()
                .matches(indexes -> !indexes.equals(indexes.stream().sorted().toList()));

        proxy.plain();
        assertThat(scanOnTheWire()).extracting(StrictProxyTest::commits).containsOnly(1L);
        assertThat(batchOnTheWire(20))
                .extracting(MutateRowsResponse.Entry::getIndex)
                .isSorted();
    }

    @Test
    void aStalledReaderStallsOnlyItsOwnStreamAndCanCancelIt() {
        BulkMutation large = BulkMutation.create(table);
        ByteString value = ByteString.copyFrom(new byte[100_000]);
        for (int i = 0; i < 300; i++) {
            large.add(key(i), Mutation.create().setCell("a", copyFromUtf8("q"), value));
        }
        direct.bulkMutateRows(large);

        ServerStream<Row> stream = client.readRows(Query.create(table));
        assertThat(stream.iterator().next()).isNotNull();
        Awaitility.await().during(Duration.ofMillis(400)).until(() -> proxy.rowsSent() < 200);
        write("other", cell());
        assertThat(client.readRow(table, "other")).isNotNull();
        // The client hands that row over before its call has ended.
        eventually(() -> proxy.openCalls() == 1);

        stream.cancel();
        eventually(() -> proxy.openCalls() == 0);
        assertThat(proxy.cancelledCalls()).isOne();
        assertThat(proxy.rowsSent()).isLessThan(200);
    }

    @Test
    void failsOnceBeforeOrAfterApplying() {
        proxy.failNext(MutateRowRequest.class::isInstance, Status.PERMISSION_DENIED);
        proxy.failNextAfterApplying(MutateRowRequest.class::isInstance, Status.PERMISSION_DENIED);

        assertThat(client.exists(table, "k")).isFalse();
        assertThatThrownBy(() -> write("before", cell())).isInstanceOf(PermissionDeniedException.class);
        assertThatThrownBy(() -> write("after", cell())).isInstanceOf(PermissionDeniedException.class);
        write("later", cell());

        assertThat(storedKeys()).containsExactly("after", "later");
        assertThat(proxy.requests()).hasSize(4).first().isInstanceOf(ReadRowsRequest.class);
    }

    @Test
    void aSilencedCallStaysOpenUntilTheClientGivesUp() {
        proxy.silence(request -> true);
        ApiFuture<Void> write = client.mutateRowAsync(RowMutation.create(table, "k", cell()));
        eventually(() -> proxy.openCalls() == 1);

        assertThat(write.cancel(true)).isTrue();
        eventually(() -> proxy.openCalls() == 0);
        assertThat(proxy.cancelledCalls()).isOne();
        assertThat(storedKeys()).isEmpty();
    }

    @Test
    void aHeldCallIsAppliedOnRelease() throws Exception {
        Hold hold = proxy.hold(MutateRowRequest.class::isInstance);
        ApiFuture<Void> write = client.mutateRowAsync(RowMutation.create(table, "k", cell()));
        eventually(() -> hold.waiting() == 1);
        assertThat(client.exists(table, "k")).isFalse();

        hold.release();
        write.get();
        assertThat(client.exists(table, "k")).isTrue();
    }

    @Test
    void aRejectedRowFailsWhateverTouchesIt() {
        proxy.rejectRow(copyFromUtf8(key(2)), Status.PERMISSION_DENIED);

        assertThatExceptionOfType(MutateRowsException.class)
                .isThrownBy(() -> client.bulkMutateRows(batch(4)))
                .satisfies(e -> assertThat(e.getFailedMutations())
                        .extracting(MutateRowsException.FailedMutation::getIndex)
                        .containsExactly(2));
        assertThatThrownBy(() -> write(key(2), cell())).isInstanceOf(PermissionDeniedException.class);
        assertThat(storedKeys()).containsExactly(key(0), key(1), key(3));

        direct.bulkMutateRows(batch(4));
        assertThatThrownBy(() -> rows(client, Query.create(table))).isInstanceOf(PermissionDeniedException.class);
        assertThat(proxy.rowsSent()).isEqualTo(2);
    }

    @Test
    void theClientResumesACutStreamAfterTheLastWholeRow() {
        direct.bulkMutateRows(batch(10));
        proxy.cutNextStreamMidRow(3);

        assertThat(rows(client, Query.create(table))).isEqualTo(rows(direct, Query.create(table)));
        assertThat(proxy.requests(ReadRowsRequest.class))
                .hasSize(2)
                .last()
                .extracting(retry ->
                        retry.getRows().getRowRanges(0).getStartKeyOpen().toStringUtf8())
                .isEqualTo(key(2));
    }

    @Test
    void theClientResumesAtTheEdgeOfARangeWithoutBreakingALimit() {
        direct.bulkMutateRows(batch(10));

        for (boolean reversed : List.of(false, true)) {
            Query query = Query.create(table)
                    .range(ByteStringRange.unbounded().startClosed(key(1)).endClosed(key(2)))
                    .range(ByteStringRange.unbounded().startClosed(key(5)).endClosed(key(6)))
                    .reversed(reversed);
            proxy.cutNextStreamMidRow(2);
            assertThat(rows(client, query)).hasSize(4).isEqualTo(rows(direct, query));
        }
        assertThat(proxy.requests()).hasSize(4);
    }

    @Test
    void anOutageLastsUntilCleared() {
        proxy.recording(false);
        proxy.outage(true);
        assertThatThrownBy(() -> writeIf(FILTERS.pass())).isInstanceOf(UnavailableException.class);

        proxy.clearFaults();
        writeIf(FILTERS.pass());
        assertThat(proxy.requests()).isEmpty();
    }

    @Test
    void eachRandomWriteFaultAppliesWhatItsKindSays() {
        proxy.injectFaults(1, Duration.ofMillis(10));
        Map<FaultKind, Integer> applied = Map.of(
                FaultKind.BEFORE_WRITE,
                0,
                FaultKind.SILENCE,
                0,
                FaultKind.BEFORE_ENTRY,
                2,
                FaultKind.AFTER_WRITE,
                3,
                FaultKind.AFTER_ENTRY,
                3);

        while (applied.keySet().stream().anyMatch(kind -> proxy.faultCounts().get(kind) == 0)) {
            direct.bulkMutateRows(batch(3));
            Map<FaultKind, Long> before = proxy.faultCounts();
            try {
                assertThat(batchOnTheWire(3))
                        .extracting(entry -> entry.getStatus().getCode())
                        .containsExactlyInAnyOrder(0, 0, Status.Code.UNAVAILABLE.value());
            } catch (StatusRuntimeException e) {
                assertThat(e.getStatus().getCode()).isEqualTo(Status.Code.UNAVAILABLE);
            }
            assertThat(applied.keySet())
                    .filteredOn(kind -> proxy.faultCounts().get(kind) > before.get(kind))
                    .extracting(applied::get)
                    .containsExactly(3 - storedKeys().size());
        }
    }

    @Test
    void theClientRetriesItsWayThroughRandomFaults() {
        proxy.injectFaults(0.4, Duration.ofMillis(10));

        for (int i = 0; i < 8; i++) {
            client.bulkMutateRows(batch(20));
            assertThat(rows(client, Query.create(table))).hasSize(20).isEqualTo(rows(direct, Query.create(table)));
        }
        assertThat(proxy.faultCounts().get(FaultKind.STREAM_CUT)).isPositive();
        assertThat(proxy.violations()).isEmpty();
    }

    private void refused(String reason, ThrowingCallable call) {
        assertThatThrownBy(call).isInstanceOf(InvalidArgumentException.class).hasMessageContaining(reason);
        assertThat(proxy.violations()).singleElement().asString().contains(reason);
        proxy.reset();
    }

    private void write(String key, Mutation mutation) {
        client.mutateRow(RowMutation.create(table, key, mutation));
    }

    private void writeIf(Filter predicate) {
        client.checkAndMutateRow(
                ConditionalRowMutation.create(table, "k").condition(predicate).then(cell()));
    }

    private BulkMutation batch(int rows) {
        BulkMutation batch = BulkMutation.create(table);
        for (int i = 0; i < rows; i++) {
            batch.add(
                    key(i),
                    cell().setCell("a", "q", 2000, "newer " + i)
                            .setCell("b", "", 0, "")
                            .setCell("b", "r", 0, "x"));
        }
        return batch;
    }

    private void addSumFamily() {
        ColumnFamily.Builder sum =
                ColumnFamily.newBuilder().setValueType(Type.int64Sum().toProto());
        Emulator.admin()
                .modifyColumnFamilies(
                        tableName,
                        List.of(Modification.newBuilder()
                                .setId("sum")
                                .setCreate(sum)
                                .build()));
    }

    private void assertAllFailed(List<MutateRowsResponse.Entry> entries, Status status, String reason) {
        assertThat(entries).hasSize(3).allSatisfy(entry -> {
            assertThat(entry.getStatus().getCode()).isEqualTo(status.getCode().value());
            assertThat(entry.getStatus().getMessage()).contains(key((int) entry.getIndex()), tableName, reason);
        });
    }

    private List<String> storedKeys() {
        return rows(direct, Query.create(table)).stream()
                .map(row -> row.getKey().toStringUtf8())
                .toList();
    }

    private List<ReadRowsResponse> scanOnTheWire() {
        List<ReadRowsResponse> responses = new ArrayList<>();
        wire.readRows(ReadRowsRequest.newBuilder().setTableName(tableName).build())
                .forEachRemaining(responses::add);
        return responses;
    }

    /** Deletes the first rows in one batch, with no retry. */
    private List<MutateRowsResponse.Entry> batchOnTheWire(int rows) {
        MutateRowsRequest.Builder request = MutateRowsRequest.newBuilder().setTableName(tableName);
        for (int i = 0; i < rows; i++) {
            request.addEntries(RowMutationEntry.create(key(i)).deleteRow().toProto());
        }
        List<MutateRowsResponse.Entry> entries = new ArrayList<>();
        wire.mutateRows(request.build()).forEachRemaining(response -> entries.addAll(response.getEntriesList()));
        return entries;
    }

    private static List<Row> rows(BigtableDataClient from, Query query) {
        return from.readRowsCallable().all().call(query);
    }

    private static long commits(ReadRowsResponse response) {
        return response.getChunksList().stream().filter(CellChunk::getCommitRow).count();
    }

    private static Filter nested(int depth) {
        return depth == 1
                ? FILTERS.pass()
                : FILTERS.chain().filter(FILTERS.pass()).filter(nested(depth - 1));
    }

    private static Mutation cell() {
        return Mutation.create().setCell("a", "q", 1000, "a value");
    }

    private static String key(int index) {
        return "row" + (1000 + index);
    }

    private static void eventually(Callable<Boolean> condition) {
        Awaitility.await().pollInterval(Duration.ofMillis(5)).until(condition);
    }
}
