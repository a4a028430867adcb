package io.github.bigtableorm.benchmarks.measure;

import java.util.Collections;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import reactor.core.publisher.Flux;

/** One call of a workload. */
@FunctionalInterface
public interface Action {

    /**
     * Starts a call, which hands each row that it reads or writes to the sink.
     *
     * @param number counts the calls of a round from 0
     */
    CompletableFuture<?> start(int number, Consumer<Object> sink);

    /** For a call that returns nothing: once it has ended, these count as its rows. */
    default Action thenGiving(Iterable<?> rows) {
        return (number, sink) -> start(number, sink).thenRun(() -> rows.forEach(sink));
    }

    /** A call that is over when it returns. */
    static Action blocking(Blocking call) {
        CompletableFuture<?> done = CompletableFuture.completedFuture(true);
        return (number, sink) -> {
            call.run(number, sink);
            return done;
        };
    }

    /** A blocking call that gives one row. */
    static Action row(IntFunction<Object> call) {
        return blocking((number, sink) -> sink.accept(call.apply(number)));
    }

    /** A blocking call that gives many rows. */
    static Action rows(IntFunction<Iterable<?>> call) {
        return blocking((number, sink) -> call.apply(number).forEach(sink));
    }

    /** A blocking call that gives a stream of rows. */
    static Action stream(Supplier<Stream<?>> call) {
        return blocking((number, sink) -> {
            try (Stream<?> rows = call.get()) {
                rows.forEach(sink);
            }
        });
    }

    /** A blocking call that gives only a number of rows. Whatever it stores is compared as it is stored. */
    static Action counted(LongSupplier call) {
        return rows(number -> Collections.nCopies(Math.toIntExact(call.getAsLong()), "a row"));
    }

    /** A call that gives a future of many rows. */
    static Action future(Supplier<CompletableFuture<? extends Iterable<?>>> call) {
        return (number, sink) -> call.get().thenAccept(rows -> rows.forEach(sink));
    }

    /** A call that gives a Mono or a Flux. */
    static Action publisher(IntFunction<org.reactivestreams.Publisher<?>> call) {
        return (number, sink) ->
                Flux.from(call.apply(number)).doOnNext(sink).then().toFuture();
    }

    @FunctionalInterface
    interface Blocking {
        void run(int number, Consumer<Object> sink);
    }
}
