package io.github.bigtableorm.internal.operation;

import io.github.bigtableorm.internal.call.Operation;
import io.github.bigtableorm.internal.call.StreamOperation;
import io.github.bigtableorm.internal.model.Callbacks;
import io.github.bigtableorm.template.ReactiveCallerAware;
import io.micrometer.observation.Observation;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.util.context.ContextView;

/** Runs operations as publishers: anew for each subscriber, under the observation in its context. */
public final class ReactorBridge {

    /** Where Micrometer keeps the current observation in a Reactor context. */
    private static final String OBSERVATION_KEY = "micrometer.observation";

    private final Engine engine;

    public ReactorBridge(Engine engine) {
        this.engine = engine;
    }

    public <R> Mono<R> mono(Operation<R> operation) {
        return Mono.deferContextual(context -> await(engine.submit(operation, parent(context))));
    }

    /** As {@link #mono}, for an operation that runs save callbacks. */
    public <R> Mono<R> saving(Operation<R> operation) {
        List<ReactiveCallerAware> aware = engine.callbacks().ofType(ReactiveCallerAware.class);
        if (aware.isEmpty()) {
            return mono(operation);
        }
        return Flux.fromIterable(aware)
                .concatMap(ReactiveCallerAware::captureSubscriber)
                .collectList()
                .flatMap(scopes -> Mono.deferContextual(context ->
                        await(Callbacks.within(scopes, () -> engine.submit(operation, parent(context))))));
    }

    public <R> Mono<R> optional(Operation<Optional<R>> operation) {
        return mono(operation).flatMap(Mono::justOrEmpty);
    }

    public <R> Flux<R> elements(Operation<List<R>> operation) {
        return mono(operation).flatMapIterable(Function.identity());
    }

    /** Asks for a batch only as the one before is being used up. */
    public <R> Flux<R> flux(StreamOperation<R> operation) {
        return Flux.deferContextual(context -> Flux.using(
                () -> engine.open(operation, parent(context)),
                results -> Mono.defer(() -> await(results.next()))
                        .repeat()
                        .takeWhile(batch -> !batch.isEmpty())
                        .map(Flux::fromIterable)
                        // As an element, a failure waits its turn behind the results that came before it.
                        .onErrorResume(error -> Mono.just(Flux.error(error)))
                        .concatMap(Function.identity(), 0)));
    }

    /** Unlike {@code Mono.fromFuture}, this says nothing of an error that comes after the subscriber has left. */
    private static <R> Mono<R> await(CompletableFuture<R> future) {
        return Mono.create(sink -> {
            AtomicBoolean left = new AtomicBoolean();
            sink.onCancel(() -> {
                left.set(true);
                future.cancel(true);
            });
            future.whenComplete((value, error) -> {
                if (error == null) {
                    sink.success(value);
                } else if (!left.get()) {
                    sink.error(error);
                }
            });
        });
    }

    private static @Nullable Observation parent(ContextView context) {
        return context.<Observation>getOrEmpty(OBSERVATION_KEY).orElse(null);
    }
}
