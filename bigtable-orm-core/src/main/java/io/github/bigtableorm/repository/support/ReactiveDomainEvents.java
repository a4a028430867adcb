package io.github.bigtableorm.repository.support;

import static java.util.Objects.requireNonNull;

import io.github.bigtableorm.internal.operation.ReactorBridge;
import io.github.bigtableorm.repository.support.DomainEventTiming.Events;
import java.util.function.Consumer;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import org.springframework.data.repository.reactive.ReactiveCrudRepository;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The part of {@link DomainEventTiming} that needs Reactor. */
final class ReactiveDomainEvents {

    private ReactiveDomainEvents() {}

    /** A subscriber may leave after the first result, so the events come before that. */
    static Object afterSuccess(Object write, Consumer<@Nullable Object> publish) {
        if (write instanceof Mono<?> one) {
            return one.doOnSuccess(publish);
        }
        return write instanceof Flux<?> many ? afterSuccess(many, publish) : write;
    }

    private static <E> Flux<E> afterSuccess(Flux<E> write, Consumer<@Nullable Object> publish) {
        return write.collectList().doOnNext(publish).flatMapIterable(all -> all);
    }

    /** For {@code saveAll} and {@code deleteAll} of a publisher, whose batches each succeed or fail by themselves. */
    @SuppressWarnings("unchecked")
    static @Nullable Object inBatches(MethodInvocation call, Events events) throws Throwable {
        String name = call.getMethod().getName();
        if (!(call.getThis() instanceof ReactiveCrudRepository<?, ?> target)
                || !(name.equals("saveAll") || name.equals("deleteAll"))) {
            return call.proceed();
        }
        ReactiveCrudRepository<Object, ?> repository = (ReactiveCrudRepository<Object, ?>) target;
        Flux<Object> results = ReactorBridge.inBatches(
                (Publisher<Object>) requireNonNull(call.getArguments()[0]),
                batch -> afterSuccess(
                        name.equals("saveAll")
                                ? repository.saveAll(batch)
                                : repository.deleteAll(batch).thenMany(Flux.empty()),
                        saved -> events.saveAll(batch)));
        return name.equals("saveAll") ? results : results.then();
    }
}
