package io.github.bigtableorm.benchmarks.backend;

import com.google.bigtable.admin.v2.CreateTableRequest;
import com.google.bigtable.admin.v2.DeleteTableRequest;
import com.google.bigtable.admin.v2.Table;
import com.google.bigtable.v2.MutateRowRequest;
import com.google.bigtable.v2.MutateRowsRequest;
import com.google.bigtable.v2.MutateRowsResponse;
import com.google.bigtable.v2.ReadRowsRequest;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import com.google.protobuf.ByteString;
import io.grpc.MethodDescriptor;
import io.grpc.ServerMethodDefinition;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.ServerCalls;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * Enough of Bigtable's API for plain reads and writes, at the least cost. A table that has been created keeps what is
 * written to it, so that it can be read or checked. Writes to any other table are acknowledged unread.
 */
final class ReplayService {

    private static final String DATA = "google.bigtable.v2.Bigtable";
    private static final String ADMIN = "google.bigtable.admin.v2.BigtableTableAdmin";
    private static final int RESPONSE_BYTES = 64 * 1024;

    private final Map<String, ReplayTable> tables = new ConcurrentHashMap<>();
    private final Map<Integer, ByteString> acknowledgements = new ConcurrentHashMap<>();

    /** Gives the messages of the response, which are drawn only as fast as the client takes them. */
    private interface Handler {
        Iterator<ByteString> answer(ByteString request) throws IOException;
    }

    ServerServiceDefinition data() {
        return ServerServiceDefinition.builder(DATA)
                .addMethod(method(DATA, "ReadRows", this::readRows))
                .addMethod(method(DATA, "MutateRow", this::mutateRow))
                .addMethod(method(DATA, "MutateRows", this::mutateRows))
                .build();
    }

    ServerServiceDefinition admin() {
        return ServerServiceDefinition.builder(ADMIN)
                .addMethod(method(ADMIN, "CreateTable", bytes -> {
                    CreateTableRequest request = CreateTableRequest.parseFrom(bytes);
                    String name = request.getParent() + "/tables/" + request.getTableId();
                    tables.put(name, new ReplayTable());
                    return only(Table.newBuilder().setName(name).build().toByteString());
                }))
                .addMethod(method(ADMIN, "DeleteTable", bytes -> {
                    tables.remove(DeleteTableRequest.parseFrom(bytes).getName());
                    return only(ByteString.EMPTY);
                }))
                .build();
    }

    private Iterator<ByteString> readRows(ByteString bytes) throws IOException {
        ReadRowsRequest request = ReadRowsRequest.parseFrom(bytes);
        ReplayTable table = tables.get(request.getTableName());
        Assert.isTrue(
                table != null && !request.getReversed(), "The replay server reads only tables that it has, forwards");
        int limit = request.getRowsLimit() == 0 ? Integer.MAX_VALUE : Ints.saturatedCast(request.getRowsLimit());
        Iterator<ByteString> rows =
                Iterables.limit(table.select(request.getRows()), limit).iterator();
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return rows.hasNext();
            }

            @Override
            public ByteString next() {
                List<ByteString> response = new ArrayList<>();
                for (int size = 0;
                        size < RESPONSE_BYTES && rows.hasNext();
                        size += response.get(response.size() - 1).size()) {
                    response.add(rows.next());
                }
                return ByteString.copyFrom(response);
            }
        };
    }

    private Iterator<ByteString> mutateRow(ByteString bytes) throws IOException {
        ReplayTable table = table(bytes, MutateRowRequest.TABLE_NAME_FIELD_NUMBER);
        if (table != null) {
            MutateRowRequest request = MutateRowRequest.parseFrom(bytes);
            table.put(request.getRowKey(), request.getMutationsList());
        }
        return only(ByteString.EMPTY);
    }

    private Iterator<ByteString> mutateRows(ByteString bytes) throws IOException {
        ReplayTable table = table(bytes, MutateRowsRequest.TABLE_NAME_FIELD_NUMBER);
        if (table != null) {
            MutateRowsRequest.parseFrom(bytes)
                    .getEntriesList()
                    .forEach(entry -> table.put(entry.getRowKey(), entry.getMutationsList()));
        }
        int entries = Wire.fields(bytes, MutateRowsRequest.ENTRIES_FIELD_NUMBER).size();
        return only(acknowledgements.computeIfAbsent(entries, ReplayService::acknowledge));
    }

    private static ByteString acknowledge(int entries) {
        MutateRowsResponse.Builder response = MutateRowsResponse.newBuilder();
        for (int i = 0; i < entries; i++) {
            response.addEntriesBuilder().setIndex(i).setStatus(com.google.rpc.Status.getDefaultInstance());
        }
        return response.build().toByteString();
    }

    private @Nullable ReplayTable table(ByteString request, int nameField) throws IOException {
        return tables.get(Wire.fields(request, nameField).get(0).toStringUtf8());
    }

    private static Iterator<ByteString> only(ByteString message) {
        return List.of(message).iterator();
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
                        send(handler.answer(request), (ServerCallStreamObserver<ByteString>) observer);
                    } catch (IOException | IllegalArgumentException e) {
                        observer.onError(Status.INVALID_ARGUMENT
                                .withDescription(e.getMessage())
                                .asException());
                    }
                }));
    }

    private static void send(Iterator<ByteString> messages, ServerCallStreamObserver<ByteString> call) {
        AtomicBoolean ended = new AtomicBoolean();
        call.setOnCancelHandler(() -> ended.set(true));
        call.setOnReadyHandler(() -> {
            while (!ended.get() && call.isReady() && messages.hasNext()) {
                call.onNext(messages.next());
            }
            if (!messages.hasNext() && !ended.getAndSet(true)) {
                call.onCompleted();
            }
        });
    }
}
