package io.github.bigtableorm.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.template.AsyncBigtableTemplate;
import io.github.bigtableorm.template.ReactiveBigtableTemplate;
import io.github.bigtableorm.testbed.Emulator;
import io.github.bigtableorm.testbed.Hold;
import io.github.bigtableorm.testbed.Store;
import io.github.bigtableorm.testbed.StrictProxy;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.MethodDescriptor;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.dao.TransientDataAccessException;
import org.springframework.data.annotation.Id;

/** A point call fails within the timeout. Work that a healthy server takes long over does not. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DeadlinesTest {

    @Table(value = "items", family = "i")
    record Item(@Id String id, String text) {}

    private static final List<Item> TWO = List.of(new Item("a", ""), new Item("b", ""));

    @AutoClose
    private final StrictProxy proxy = StrictProxy.start(8);

    @AutoClose
    private final Store store = Store.builder()
            .through(proxy)
            .settings(settings -> settings.timeout(Duration.ofSeconds(1)))
            .open(Item.class);

    private final AsyncBigtableTemplate async = new AsyncBigtableTemplate(store.engine);

    @Test
    void aSilentScanAndASlowBatchOutlastThePointCallsAroundThem() throws InterruptedException {
        store.sibling().open(Item.class).template.saveAll(TWO, Item.class);
        Hold hold = proxy.hold(request -> true);
        CompletableFuture<Long> scan = async.count(RowQuery.of(Item.class));
        CompletableFuture<Long> parallel = async.count(RowQuery.of(Item.class).parallel(2));
        CompletableFuture<List<Item>> batch = async.saveAll(TWO, Item.class);
        CompletableFuture<?> some = async.findAllById(List.of("a", "b"), Item.class);

        assertThatThrownBy(() -> store.template.findById("a", Item.class)).isInstanceOf(QueryTimeoutException.class);
        assertThatThrownBy(some::join).hasCauseInstanceOf(QueryTimeoutException.class);
        Thread.sleep(700);
        hold.release();

        assertThat(List.of(scan.join(), parallel.join())).containsOnly(2L);
        assertThat(batch.join()).isEqualTo(TWO);
    }

    @Test
    void aScanThatCannotReachAServerFailsWithinTheTimeout() {
        proxy.outage(true);
        assertThatThrownBy(() -> store.template.count(RowQuery.of(Item.class)))
                .isInstanceOf(TransientDataAccessException.class);

        proxy.disconnect();
        assertThatThrownBy(() -> store.template.count(RowQuery.of(Item.class)))
                .isInstanceOf(TransientDataAccessException.class);
    }

    @Test
    void theDefaultsSuitTheService() {
        EngineSettings defaults = EngineSettings.builder().build();

        assertThat(List.of(defaults.timeout(), defaults.bulkTimeout(), defaults.scanTimeout()))
                .containsExactly(Duration.ofSeconds(10), Duration.ofMinutes(2), Duration.ofMinutes(30));
    }

    /** The client's flow control blocks the thread that starts a MutateRows, as this interceptor does. */
    @Test
    void noBatchIsStartedOnTheCallersThread() throws IOException {
        CompletableFuture<Void> permit = new CompletableFuture<>();
        ClientInterceptor flowControl = new ClientInterceptor() {
            @Override
            public <Q, R> ClientCall<Q, R> interceptCall(
                    MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
                if (method.getFullMethodName().endsWith("MutateRows")) {
                    permit.join();
                }
                return next.newCall(method, options);
            }
        };
        try (BigtableDataClient client = Emulator.newClient(Emulator.port(), flowControl);
                BigtableEngine engine = new BigtableEngine(
                        client, store.context, EngineSettings.builder().build())) {
            AsyncBigtableTemplate throttled = new AsyncBigtableTemplate(engine);
            List<CompletableFuture<?>> calls = List.of(
                    throttled.saveAll(TWO, Item.class),
                    throttled.deleteAllById(List.of("c", "d"), Item.class),
                    new ReactiveBigtableTemplate(engine)
                            .saveAll(TWO, Item.class)
                            .then()
                            .toFuture());

            assertThat(calls).noneMatch(CompletableFuture::isDone);
            permit.complete(null);
            calls.forEach(CompletableFuture::join);
        }
    }
}
