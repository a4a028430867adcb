package io.github.bigtableorm.internal.operation;

import io.github.bigtableorm.engine.BulkProgress;
import io.github.bigtableorm.engine.UncategorizedBigtableException;
import io.github.bigtableorm.internal.call.Operation;
import io.github.bigtableorm.internal.call.StreamOperation;
import io.github.bigtableorm.internal.model.Callbacks;
import io.github.bigtableorm.template.ReactiveCallerAware;
import io.micrometer.observation.Observation;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import reactor.core.Exceptions;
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
                    sink.error(signal(error));
                }
            });
        });
    }

    /** Reactor throws a fatal Error rather than pass it on, and on a worker no subscriber would ever hear of it. */
    private static Throwable signal(Throwable error) {
        return Exceptions.isFatal(error)
                ? new UncategorizedBigtableException("The call failed with " + error, error)
                : error;
    }

    /** Writes what a publisher gives, batch by batch, until it ends or there is no point in going on. */
    public <I> Mono<Long> writing(
            Publisher<I> source,
            Consumer<BulkProgress> listener,
            BiFunction<Iterator<I>, BulkTally, Operation<BulkTally>> write) {
        return Mono.defer(() -> {
            BulkTally tally = BulkTally.ofStream(listener);
            return inBatches(source, batch -> saving(write.apply(batch.iterator(), tally)))
                    .takeUntil(BulkTally::isStopped)
                    .then(Mono.fromSupplier(tally::result));
        });
    }

    /**
     * A publisher may be slow or endless, so it is not waited for: a batch is what has come within a moment. Its failure
     * waits for the elements before it.
     */
    public static <E, R> Flux<R> inBatches(Publisher<E> elements, Function<List<E>, Publisher<R>> operation) {
        return Flux.defer(() -> {
                    AtomicReference<Flux<R>> end = new AtomicReference<>(Flux.empty());
                    return Flux.from(elements)
                            .doOnError(failure -> end.set(Flux.error(failure)))
                            .onErrorComplete()
                            .bufferTimeout(1000, Duration.ofMillis(10), true)
                            .concatMap(operation)
                            .concatWith(Flux.defer(end::get));
                })
                // Otherwise onErrorContinue would pass over a whole batch for one bad element.
                .onErrorStop();
    }

    private static @Nullable Observation parent(ContextView context) {
        return context.<Observation>getOrEmpty(OBSERVATION_KEY).orElse(null);
    }
}
