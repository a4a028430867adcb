package io.github.bigtableorm.template;

import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import io.github.bigtableorm.engine.BigtableEngine;
import io.github.bigtableorm.engine.BulkProgress;
import io.github.bigtableorm.internal.operation.Engine;
import io.github.bigtableorm.internal.operation.ReactorBridge;
import io.github.bigtableorm.key.KeyRange;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.query.Update;
import java.time.Instant;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.reactivestreams.Publisher;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.Range;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Window;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * The operations of {@link BigtableTemplate} for Reactor. Each starts anew on subscription. Demand and cancellation
 * reach the server, and subscribers run on threads that may block.
 */
public final class ReactiveBigtableTemplate {

    private final BigtableEngine given;
    private final Engine engine;
    private final ReactorBridge reactor;

    public ReactiveBigtableTemplate(BigtableEngine engine) {
        this.given = engine;
        this.engine = Engine.of(engine);
        this.reactor = new ReactorBridge(this.engine);
    }

    /** A template with the default mapping and settings. The client stays yours to close. */
    public static ReactiveBigtableTemplate create(BigtableDataClient client) {
        return new ReactiveBigtableTemplate(new BigtableEngine(client));
    }

    public BigtableEngine getEngine() {
        return given;
    }

    public <T> Mono<T> save(T entity) {
        return reactor.saving(engine.operationsFor(entity).saves().save(entity));
    }

    public <T, S extends T> Mono<S> save(S entity, Class<T> type) {
        return reactor.saving(engine.operations(type).saves().save(entity));
    }

    public <T> Mono<T> insert(T entity) {
        return reactor.saving(engine.operationsFor(entity).saves().insert(entity));
    }

    public <T, S extends T> Mono<S> insert(S entity, Class<T> type) {
        return reactor.saving(engine.operations(type).saves().insert(entity));
    }

    public <T, S extends T> Flux<S> saveAll(Iterable<S> entities, Class<T> type) {
        return reactor.saving(engine.operations(type).saves().saveAll(entities)).flatMapIterable(saved -> saved);
    }

    public <T> Mono<Long> saveStream(Publisher<? extends T> entities, Class<T> type, Consumer<BulkProgress> listener) {
        return reactor.writing(
                Flux.<T>from(entities), listener, engine.operations(type).saves()::saveStream);
    }

    public Mono<Long> deleteStream(Publisher<?> ids, Class<?> type, Consumer<BulkProgress> listener) {
        return reactor.writing(
                Flux.<Object>from(ids), listener, engine.operations(type).deletes()::deleteStream);
    }

    public <T> Mono<Boolean> update(Object id, Update<T> update) {
        return reactor.saving(engine.operations(update.entityType()).saves().update(id, update));
    }

    public <T> Mono<T> modify(Object id, Class<T> type, UnaryOperator<T> change) {
        return reactor.saving(engine.operations(type).saves().modify(id, change))
                .flatMap(Mono::justOrEmpty);
    }

    public Mono<Long> increment(Object id, Class<?> type, String counter, long amount) {
        return reactor.mono(engine.operations(type).counters().increment(id, counter, amount));
    }

    public Mono<Void> addToCounter(Object id, Class<?> type, String counter, long amount) {
        return reactor.mono(engine.operations(type).counters().addToCounter(id, counter, amount));
    }

    public <T> Mono<T> findById(Object id, Class<T> type) {
        return reactor.optional(engine.operations(type).lookups().findById(id));
    }

    public Mono<Boolean> existsById(Object id, Class<?> type) {
        return reactor.mono(engine.operations(type).lookups().existsById(id));
    }

    public <T> Flux<T> findAllById(Iterable<?> ids, Class<T> type) {
        return reactor.elements(engine.operations(type).lookups().findAllById(ids));
    }

    public <T, K> Mono<Map<K, T>> findMapById(Iterable<K> ids, Class<T> type) {
        return reactor.mono(engine.operations(type).lookups().findMapById(ids));
    }

    public <Q, V> Mono<Map<Q, V>> findSlice(Object id, Class<?> type, String property, KeyRange range) {
        return reactor.mono(engine.operations(type).lookups().findSlice(id, property, range));
    }

    public <V> Flux<Versioned<V>> findHistory(
            Object id, Class<?> type, String property, Range<Instant> range, Limit limit) {
        return reactor.elements(engine.operations(type).versions().findHistory(id, property, range, limit));
    }

    public <T> Mono<T> findByIdAsOf(Object id, Class<T> type, Instant time) {
        return reactor.optional(engine.operations(type).versions().findByIdAsOf(id, time));
    }

    public <T, R> Flux<R> find(RowQuery<T, R> query) {
        return reactor.flux(engine.operations(query.entityType()).queries().find(query));
    }

    public <T, R> Mono<R> findOne(RowQuery<T, R> query) {
        return reactor.optional(engine.operations(query.entityType()).queries().findOne(query));
    }

    public <T, R> Mono<Window<R>> scroll(RowQuery<T, R> query, ScrollPosition position) {
        return reactor.mono(engine.operations(query.entityType()).queries().scroll(query, position));
    }

    public <T> Mono<Long> count(RowQuery<T, ?> query) {
        return reactor.mono(engine.operations(query.entityType()).queries().count(query));
    }

    public <T> Mono<Boolean> exists(RowQuery<T, ?> query) {
        return reactor.mono(engine.operations(query.entityType()).queries().exists(query));
    }

    public Mono<Void> deleteById(Object id, Class<?> type) {
        return reactor.mono(engine.operations(type).deletes().deleteById(id));
    }

    public <T> Mono<Void> delete(T entity) {
        return reactor.mono(engine.operationsFor(entity).deletes().delete(entity));
    }

    public <T> Mono<Void> delete(T entity, Class<T> type) {
        return reactor.mono(engine.operations(type).deletes().delete(entity));
    }

    public Mono<Void> deleteAllById(Iterable<?> ids, Class<?> type) {
        return reactor.mono(engine.operations(type).deletes().deleteAllById(ids));
    }

    public <T> Mono<Void> deleteAll(Iterable<? extends T> entities, Class<T> type) {
        return reactor.mono(engine.operations(type).deletes().deleteAll(entities));
    }

    public <T> Mono<Long> deleteAll(RowQuery<T, ?> query) {
        return reactor.mono(engine.operations(query.entityType()).deletes().delete(query));
    }

    public Mono<Void> deleteVersions(Object id, Class<?> type, String property, Range<Instant> range) {
        return reactor.mono(engine.operations(type).versions().deleteVersions(id, property, range));
    }
}
