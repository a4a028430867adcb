package io.github.bigtableorm.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.api.gax.grpc.InstantiatingGrpcChannelProvider;
import io.github.bigtableorm.autoconfigure.shop.AsyncProducts;
import io.github.bigtableorm.autoconfigure.shop.Product;
import io.github.bigtableorm.autoconfigure.shop.Products;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.ForwardingClientCall;
import io.grpc.MethodDescriptor;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class ShutdownTest {

    /** Keeps a write from reaching the emulator until the test lets it go. */
    private static final class Gate implements ClientInterceptor {
        final CompletableFuture<Void> open = new CompletableFuture<>();

        @Override
        public <Q, A> ClientCall<Q, A> interceptCall(MethodDescriptor<Q, A> method, CallOptions options, Channel next) {
            return new ForwardingClientCall.SimpleForwardingClientCall<>(next.newCall(method, options)) {
                @Override
                public void sendMessage(Q request) {
                    open.thenRun(() -> {
                        super.sendMessage(request);
                        super.halfClose();
                    });
                }

                @Override
                public void halfClose() {}
            };
        }
    }

    @Test
    void acceptedWritesFinishAndLaterOnesAreRefused() {
        Gate gate = new Gate();
        ApplicationContextRunner shop = Applications.shop().withPropertyValues("bigtable.timeout=1m");
        shop.withBean(
                        BigtableDataSettingsCustomizer.class,
                        () -> settings -> settings.stubSettings()
                                .setTransportChannelProvider(((InstantiatingGrpcChannelProvider)
                                                settings.stubSettings().getTransportChannelProvider())
                                        .toBuilder()
                                                .setInterceptorProvider(() -> List.of(gate))
                                                .build()))
                .run(context -> {
                    AsyncProducts products = context.getBean(AsyncProducts.class);
                    List<CompletableFuture<Product>> accepted = IntStream.range(0, 200)
                            .mapToObj(i -> products.save(new Product("p" + i, "tea")))
                            .toList();
                    CompletableFuture<Void> closed = CompletableFuture.runAsync(context::close);
                    await().until(() -> products.existsById("p0").isCompletedExceptionally());
                    assertThat(closed).isNotDone();
                    assertThat(accepted).noneMatch(CompletableFuture::isDone);

                    gate.open.complete(null);
                    closed.join();
                    accepted.forEach(CompletableFuture::join);
                });
        shop.run(context -> assertThat(context.getBean(Products.class).count()).isEqualTo(200));
    }
}
