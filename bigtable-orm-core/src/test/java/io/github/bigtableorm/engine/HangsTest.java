package io.github.bigtableorm.engine;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.codec.CellCodec;
import io.github.bigtableorm.internal.call.EntityBinding;
import io.github.bigtableorm.internal.call.Operation;
import io.github.bigtableorm.internal.call.StreamOperation;
import io.github.bigtableorm.internal.operation.Engine;
import io.github.bigtableorm.mapping.Column;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.template.AsyncBigtableTemplate;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.template.ReactiveBigtableTemplate;
import io.github.bigtableorm.testbed.Emulator;
import io.github.bigtableorm.testbed.SmallHeap;
import io.github.bigtableorm.testbed.Store;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.MethodDescriptor;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.netty.channel.MultiThreadIoEventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.nio.NioIoHandler;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioSocketChannel;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.reactivestreams.Publisher;
import org.springframework.data.annotation.Id;
import reactor.test.StepVerifier;

/** No Error, in any thread, leaves a call unanswered or the engine stuck. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HangsTest {

    @Table(value = "items", family = "i")
    record Item(@Id String id, String text) {}

    static class BrokenCodec implements CellCodec<String> {

        private static final class Tables {
            static final String PREFIX = requireNonNull(System.getProperty("no.such.property"));
        }

        @Override
        public ByteString encode(String value) {
            return ByteString.copyFromUtf8(value);
        }

        @Override
        public String decode(ByteString bytes) {
            return Tables.PREFIX + bytes.toStringUtf8();
        }
    }

    @Table(value = "broken", family = "b")
    record Broken(
            @Id String id,
            @Column(codec = BrokenCodec.class) String text) {}

    @AutoClose
    private final Store store = Store.of(Item.class, Broken.class);

    @Test
    void anErrorInACodecsStaticInitialiserReachesEveryFace() {
        store.template.save(new Broken("b", "text"));
        ReactiveBigtableTemplate reactive = new ReactiveBigtableTemplate(store.engine);
        RowQuery<Broken, Broken> all = RowQuery.of(Broken.class);

        for (Publisher<Broken> read : List.of(
                reactive.find(all),
                reactive.findById("b", Broken.class),
                reactive.findAllById(List.of("b"), Broken.class))) {
            StepVerifier.create(read)
                    .expectErrorMatches(error -> error.getCause() instanceof LinkageError)
                    .verify(Duration.ofSeconds(20));
        }
        assertThatThrownBy(new AsyncBigtableTemplate(store.engine).find(all)::join)
                .hasCauseInstanceOf(LinkageError.class);
        assertThatThrownBy(() -> store.template.find(all)).isInstanceOf(LinkageError.class);
    }

    @Test
    void aCallWhoseNextStepIsLostFails() {
        Engine engine = Engine.of(store.engine);
        EntityBinding<Item> entity = engine.operations(Item.class).entity();
        Operation<Object> lost = entity.operation("findById", call -> new CompletableFuture<>());
        Operation<Object> afterWriting = entity.operation(
                "save",
                call -> engine.operations(Item.class)
                        .saves()
                        .save(new Item("a", ""))
                        .body()
                        .apply(call)
                        .thenCompose(saved -> new CompletableFuture<>()));

        CompletableFuture<?> write = engine.submit(afterWriting);
        CompletableFuture<?> batch = engine.open(
                        new StreamOperation<Item>("find", entity, call -> CompletableFuture::new), null)
                .next();

        assertThatThrownBy(() -> engine.run(lost)).isInstanceOf(UncategorizedBigtableException.class);
        assertThatThrownBy(batch::join).hasCauseInstanceOf(UncategorizedBigtableException.class);
        assertThatThrownBy(write::join).hasCauseInstanceOf(OutcomeUnknownException.class);
    }

    @Test
    void callsFailAndTheEngineRecoversWhenOtherCodeFillsTheHeapForAMoment() throws Exception {
        assertThat(SmallHeap.run(FullHeap.class, 64, store.table("items").getTableId()))
                .contains("all 32 callers recovered");
    }

    /** Runs in a JVM of its own. */
    static final class FullHeap {

        private static final int CALLERS = 32;
        private static volatile boolean freed;

        private static final AtomicReference<Throwable> lastFailure = new AtomicReference<>();

        private FullHeap() {}

        /** An Error inside gRPC can end a channel or its event loop for good, which the engine cannot mend. */
        private static final class Reconnecting implements ClientInterceptor {
            volatile Channel fresh;

            @Override
            public <Q, R> ClientCall<Q, R> interceptCall(
                    MethodDescriptor<Q, R> method, CallOptions options, Channel first) {
                return (fresh != null ? fresh : first).newCall(method, options);
            }
        }

        public static void main(String[] args) throws InterruptedException, IOException {
            Reconnecting connection = new Reconnecting();
            BigtableEngine engine = new BigtableEngine(
                    Emulator.newClient(SmallHeap.port(args), connection),
                    SmallHeap.mapping(args, Item.class),
                    EngineSettings.builder().timeout(Duration.ofSeconds(2)).build());
            BigtableTemplate template = new BigtableTemplate(engine);
            AsyncBigtableTemplate async = new AsyncBigtableTemplate(engine);
            CountDownLatch warm = new CountDownLatch(CALLERS * 20);
            CountDownLatch recovered = new CountDownLatch(CALLERS);
            for (int i = 0; i < CALLERS; i++) {
                Item item = new Item("c" + i, "text");
                Runnable round = i % 2 == 0
                        ? () -> template.findById(template.save(item).id(), Item.class)
                        : () -> async.findById(async.save(item).join().id(), Item.class)
                                .join();
                new Thread(() -> callUntilRecovered(round, warm, recovered)).start();
            }
            warm.await();
            for (int time = 0; time < 3; time++) {
                fillHeap();
            }
            connection.fresh = NettyChannelBuilder.forAddress("127.0.0.1", SmallHeap.port(args))
                    .eventLoopGroup(new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory()))
                    .channelType(NioSocketChannel.class)
                    .usePlaintext()
                    .build();
            freed = true;
            if (recovered.await(30, TimeUnit.SECONDS)) {
                System.out.println("all 32 callers recovered");
            } else {
                System.out.println(recovered.getCount() + " callers did not, and the last failure was:");
                lastFailure.get().printStackTrace(System.out);
            }
            Runtime.getRuntime().halt(0);
        }

        private static void callUntilRecovered(Runnable round, CountDownLatch warm, CountDownLatch recovered) {
            while (true) {
                try {
                    boolean afterwards = freed;
                    round.run();
                    warm.countDown();
                    if (afterwards) {
                        recovered.countDown();
                        return;
                    }
                } catch (Throwable failed) {
                    lastFailure.set(failed);
                    LockSupport.parkNanos(1_000_000);
                }
            }
        }

        private static void fillHeap() {
            Object[] held = null;
            for (int size = 1 << 18; size > 0; size /= 8) {
                try {
                    while (true) {
                        held = new Object[] {held, new byte[size]};
                    }
                } catch (OutOfMemoryError full) {
                    // Smaller pieces fill what is left.
                }
            }
            LockSupport.parkNanos(held, 200_000_000);
        }
    }
}
