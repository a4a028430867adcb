package io.github.bigtableorm.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.bigtable.admin.v2.CreateTableRequest;
import com.google.bigtable.admin.v2.GetTableRequest;
import com.google.cloud.bigtable.admin.v2.BigtableTableAdminClientV2;
import com.google.protobuf.Message;
import io.github.bigtableorm.mapping.BigtableMappingContext;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.testbed.Emulator;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.protobuf.ProtoUtils;
import io.grpc.stub.ServerCalls;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.PermissionDeniedDataAccessException;
import org.springframework.data.annotation.Id;

/** A gRPC server in front of the emulator's admin API, which answers some creations with errors of the service's. */
class SchemaFaultsTest {

    private static final String SERVICE = "google.bigtable.admin.v2.BigtableTableAdmin";

    @Table(value = "things", family = "t")
    record Thing(@Id String id, String name) {}

    private final Queue<Status> refusals = new ConcurrentLinkedQueue<>();
    private final List<EntityLayout<?>> layouts = List.of(new BigtableMappingContext().layout(Thing.class));
    private volatile boolean appliesFirst;
    private Server server;
    private BigtableTableAdminClientV2 admin;
    private SchemaManager schema;

    @BeforeEach
    void start() throws IOException {
        ServerServiceDefinition.Builder service = ServerServiceDefinition.builder(SERVICE);
        serve(
                service,
                "GetTable",
                GetTableRequest.getDefaultInstance(),
                request -> Emulator.admin().getTable(request));
        serve(service, "CreateTable", CreateTableRequest.getDefaultInstance(), request -> {
            Status refusal = refusals.poll();
            Message table = refusal == null || appliesFirst ? Emulator.admin().createTable(request) : null;
            if (refusal != null) {
                throw refusal.asRuntimeException();
            }
            return table;
        });
        server = NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                .addService(service.build())
                .build()
                .start();
        admin = AdminClients.at(server.getPort());
        schema = new SchemaManager(admin, "p", Emulator.uniquePrefix());
    }

    @AfterEach
    void stop() {
        admin.close();
        server.shutdownNow();
    }

    @Test
    void losingTheRaceToCreateIsNoError() {
        appliesFirst = true;
        refusals.add(Status.ALREADY_EXISTS);
        schema.create(layouts);
        assertThat(schema.inspect(layouts).findings()).isEmpty();
    }

    @Test
    void aBusyServiceIsAskedAgain() {
        refusals.addAll(List.of(Status.FAILED_PRECONDITION, Status.UNAVAILABLE));
        schema.create(layouts);
        assertThat(refusals).isEmpty();
        assertThat(schema.inspect(layouts).findings()).isEmpty();
    }

    @Test
    void missingRightsFailAtOnceWithTheWayOut() {
        refusals.add(Status.PERMISSION_DENIED);
        assertThatThrownBy(() -> schema.create(layouts))
                .isInstanceOf(PermissionDeniedDataAccessException.class)
                .hasMessageContainingAll("things", "bigtable.schema.action=none");
    }

    @Test
    void aMissingInstanceFailsAtOnce() {
        refusals.add(Status.NOT_FOUND);
        assertThatThrownBy(() -> schema.create(layouts))
                .isInstanceOf(DataAccessResourceFailureException.class)
                .hasMessageContaining("Check the project, the instance");
    }

    private static <Q extends Message> void serve(
            ServerServiceDefinition.Builder service, String name, Q prototype, Function<Q, Message> answer) {
        service.addMethod(
                MethodDescriptor.newBuilder(ProtoUtils.marshaller(prototype), ProtoUtils.<Message>marshaller(prototype))
                        .setType(MethodDescriptor.MethodType.UNARY)
                        .setFullMethodName(SERVICE + "/" + name)
                        .build(),
                ServerCalls.asyncUnaryCall((request, response) -> {
                    try {
                        response.onNext(answer.apply(request));
                        response.onCompleted();
                    } catch (RuntimeException e) {
                        response.onError(Status.fromThrowable(e).asRuntimeException());
                    }
                }));
    }
}
