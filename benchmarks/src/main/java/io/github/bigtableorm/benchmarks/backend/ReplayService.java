package io.github.bigtableorm.benchmarks.backend;

import com.google.bigtable.admin.v2.CreateTableRequest;
import com.google.bigtable.admin.v2.DeleteTableRequest;
import com.google.bigtable.admin.v2.Table;
import com.google.bigtable.v2.CheckAndMutateRowRequest;
import com.google.bigtable.v2.CheckAndMutateRowResponse;
import com.google.bigtable.v2.MutateRowRequest;
import com.google.bigtable.v2.MutateRowsRequest;
import com.google.bigtable.v2.MutateRowsResponse;
import com.google.bigtable.v2.ReadRowsRequest;
import com.google.common.collect.Lists;
import com.google.protobuf.ByteString;
import io.grpc.MethodDescriptor;
import io.grpc.ServerMethodDefinition;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.ServerCalls;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * Enough of Bigtable's API for plain reads and writes, at the least cost. A table that has been created keeps what is
 * written to it, so that it can be read or checked. Writes to any other table are acknowledged unread.
 */
final class ReplayService {

    private static final String DATA = "google.bigtable.v2.Bigtable";
    private static final String ADMIN = "google.bigtable.admin.v2.BigtableTableAdmin";

    private final Map<String, ReplayTable> tables;
    private final Tablets tablets;
    private final Map<Integer, ByteString> acknowledgements = new ConcurrentHashMap<>();

    ReplayService(Map<String, ReplayTable> tables, Tablets tablets) {
        this.tables = tables;
        this.tablets = tablets;
    }

    /** Gives the messages of the response, which are drawn only as fast as the client takes them. */
    private interface Handler {
        Iterator<Reply> answer(ByteString request) throws IOException;
    }

    ServerServiceDefinition data() {
        return ServerServiceDefinition.builder(DATA)
                .addMethod(method(DATA, "ReadRows", this::readRows))
                .addMethod(method(DATA, "MutateRow", this::mutateRow))
                .addMethod(method(DATA, "MutateRows", this::mutateRows))
                .addMethod(method(DATA, "CheckAndMutateRow", this::checkAndMutateRow))
                .addMethod(method(DATA, "SampleRowKeys", request -> sampleRowKeys()))
                .build();
    }

    ServerServiceDefinition admin() {
        return ServerServiceDefinition.builder(ADMIN)
                .addMethod(method(ADMIN, "CreateTable", bytes -> {
                    CreateTableRequest request = CreateTableRequest.parseFrom(bytes);
                    String name = request.getParent() + "/tables/" + request.getTableId();
                    tables.put(name, new ReplayTable());
                    return only(0, Table.newBuilder().setName(name).build().toByteString());
                }))
                .addMethod(method(ADMIN, "DeleteTable", bytes -> {
                    tables.remove(DeleteTableRequest.parseFrom(bytes).getName());
                    return only(0, ByteString.EMPTY);
                }))
                .build();
    }

    private Iterator<Reply> readRows(ByteString bytes) throws IOException {
        ReadRowsRequest request = ReadRowsRequest.parseFrom(bytes);
        ReplayTable table = tables.get(request.getTableName());
        Assert.isTrue(
                table != null && !request.getReversed(), "The replay server reads only tables that it has, forwards");
        return new ReadReplies(tablets, table, request);
    }

    private Iterator<Reply> sampleRowKeys() {
        return tablets.samples().stream()
                .map(sample -> new Reply(tablets.visitNanos(0, true), sample.toByteString()))
                .iterator();
    }

    private Iterator<Reply> mutateRow(ByteString bytes) throws IOException {
        ReplayTable table = table(bytes, MutateRowRequest.TABLE_NAME_FIELD_NUMBER);
        ByteString key = Wire.field(bytes, MutateRowRequest.ROW_KEY_FIELD_NUMBER);
        if (table != null) {
            table.apply(key, MutateRowRequest.parseFrom(bytes).getMutationsList());
        }
        return only(tablets.writeNanos(List.of(key)), ByteString.EMPTY);
    }

    private Iterator<Reply> mutateRows(ByteString bytes) throws IOException {
        ReplayTable table = table(bytes, MutateRowsRequest.TABLE_NAME_FIELD_NUMBER);
        if (table != null) {
            for (MutateRowsRequest.Entry entry :
                    MutateRowsRequest.parseFrom(bytes).getEntriesList()) {
                table.apply(entry.getRowKey(), entry.getMutationsList());
            }
        }
        List<ByteString> keys = Lists.transform(
                Wire.fields(bytes, MutateRowsRequest.ENTRIES_FIELD_NUMBER),
                entry -> Wire.field(entry, MutateRowsRequest.Entry.ROW_KEY_FIELD_NUMBER));
        return only(
                tablets.writeNanos(keys), acknowledgements.computeIfAbsent(keys.size(), ReplayService::acknowledge));
    }

    /** No scenario here has rival writers, so the branch that writes is the one that the condition would choose. */
    private Iterator<Reply> checkAndMutateRow(ByteString bytes) throws IOException {
        CheckAndMutateRowRequest request = CheckAndMutateRowRequest.parseFrom(bytes);
        boolean matched = request.getTrueMutationsCount() > 0;
        Assert.isTrue(!matched || request.getFalseMutationsCount() == 0, "The replay server cannot choose a branch");
        ReplayTable table = tables.get(request.getTableName());
        if (table != null) {
            table.apply(
                    request.getRowKey(), matched ? request.getTrueMutationsList() : request.getFalseMutationsList());
        }
        return only(
                tablets.writeNanos(List.of(request.getRowKey())),
                CheckAndMutateRowResponse.newBuilder()
                        .setPredicateMatched(matched)
                        .build()
                        .toByteString());
    }

    private static ByteString acknowledge(int entries) {
        MutateRowsResponse.Builder response = MutateRowsResponse.newBuilder();
        for (int i = 0; i < entries; i++) {
            response.addEntriesBuilder().setIndex(i).setStatus(com.google.rpc.Status.getDefaultInstance());
        }
        return response.build().toByteString();
    }

    private @Nullable ReplayTable table(ByteString request, int nameField) {
        return tables.get(Wire.field(request, nameField).toStringUtf8());
    }

    private static Iterator<Reply> only(long afterNanos, ByteString message) {
        return List.of(new Reply(afterNanos, message)).iterator();
    }

    /** On the wire, a unary call is a stream of one message, so one kind of method serves for all. */
    private static ServerMethodDefinition<ByteString, ByteString> method(String service, String name, Handler handler) {
        return ServerMethodDefinition.create(
                MethodDescriptor.newBuilder(Wire.BYTES, Wire.BYTES)
                        .setType(MethodDescriptor.MethodType.SERVER_STREAMING)
                        .setFullMethodName(MethodDescriptor.generateFullMethodName(service, name))
                        .build(),
                ServerCalls.asyncServerStreamingCall((request, observer) -> {
                    try {
                        Sender.start(System.nanoTime(), handler.answer(request), (ServerCallStreamObserver<ByteString>)
                                observer);
                    } catch (IOException | IllegalArgumentException e) {
                        observer.onError(Status.INVALID_ARGUMENT
                                .withDescription(e.getMessage())
                                .asException());
                    }
                }));
    }
}
