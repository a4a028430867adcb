package io.github.bigtableorm.template;

import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import io.github.bigtableorm.engine.BigtableEngine;
import io.github.bigtableorm.engine.BulkProgress;
import io.github.bigtableorm.internal.operation.BulkTally;
import io.github.bigtableorm.internal.operation.Engine;
import io.github.bigtableorm.key.KeyRange;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.query.Update;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.Range;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Window;

/**
 * The operations of {@link BigtableTemplate} as futures. Entities are encoded before a method returns. Continuations
 * run on threads that may block. Cancelling a future cancels its requests.
 */
public final class AsyncBigtableTemplate {

    private final BigtableEngine given;
    private final Engine engine;

    public AsyncBigtableTemplate(BigtableEngine engine) {
        this.given = engine;
        this.engine = Engine.of(engine);
    }

    /** A template with the default mapping and settings. The client stays yours to close. */
    public static AsyncBigtableTemplate create(BigtableDataClient client) {
        return new AsyncBigtableTemplate(new BigtableEngine(client));
    }

    public BigtableEngine getEngine() {
        return given;
    }

    public <T> CompletableFuture<T> save(T entity) {
        return engine.submit(engine.operationsFor(entity).saves().save(entity));
    }

    public <T, S extends T> CompletableFuture<S> save(S entity, Class<T> type) {
        return engine.submit(engine.operations(type).saves().save(entity));
    }

    public <T> CompletableFuture<T> insert(T entity) {
        return engine.submit(engine.operationsFor(entity).saves().insert(entity));
    }

    public <T, S extends T> CompletableFuture<S> insert(S entity, Class<T> type) {
        return engine.submit(engine.operations(type).saves().insert(entity));
    }

    public <T, S extends T> CompletableFuture<List<S>> saveAll(Iterable<S> entities, Class<T> type) {
        return engine.submit(engine.operations(type).saves().saveAll(entities));
    }

    /** The stream is read, and its entities are encoded, on workers. Close it once the future is done. */
    public <T> CompletableFuture<Long> saveStream(
            Stream<? extends T> entities, Class<T> type, Consumer<BulkProgress> listener) {
        return engine.submit(engine.operations(type)
                .saves()
                .saveStream(entities.iterator(), BulkTally.ofStream(listener))
                .map(BulkTally::result));
    }

    public CompletableFuture<Long> deleteStream(Stream<?> ids, Class<?> type, Consumer<BulkProgress> listener) {
        return engine.submit(engine.operations(type)
                .deletes()
                .deleteStream(ids.iterator(), BulkTally.ofStream(listener))
                .map(BulkTally::result));
    }

    public <T> CompletableFuture<Boolean> update(Object id, Update<T> update) {
        return engine.submit(engine.operations(update.entityType()).saves().update(id, update));
    }

    public <T> CompletableFuture<Optional<T>> modify(Object id, Class<T> type, UnaryOperator<T> change) {
        return engine.submit(engine.operations(type).saves().modify(id, change));
    }

    public CompletableFuture<Long> increment(Object id, Class<?> type, String counter, long amount) {
        return engine.submit(engine.operations(type).counters().increment(id, counter, amount));
    }

    public CompletableFuture<Void> addToCounter(Object id, Class<?> type, String counter, long amount) {
        return engine.submit(engine.operations(type).counters().addToCounter(id, counter, amount));
    }

    public <T> CompletableFuture<Optional<T>> findById(Object id, Class<T> type) {
        return engine.submit(engine.operations(type).lookups().findById(id));
    }

    public CompletableFuture<Boolean> existsById(Object id, Class<?> type) {
        return engine.submit(engine.operations(type).lookups().existsById(id));
    }

    public <T> CompletableFuture<List<T>> findAllById(Iterable<?> ids, Class<T> type) {
        return engine.submit(engine.operations(type).lookups().findAllById(ids));
    }

    public <T, K> CompletableFuture<Map<K, T>> findMapById(Iterable<K> ids, Class<T> type) {
        return engine.submit(engine.operations(type).lookups().findMapById(ids));
    }

    public <Q, V> CompletableFuture<Map<Q, V>> findSlice(Object id, Class<?> type, String property, KeyRange range) {
        return engine.submit(engine.operations(type).lookups().findSlice(id, property, range));
    }

    public <V> CompletableFuture<List<Versioned<V>>> findHistory(
            Object id, Class<?> type, String property, Range<Instant> range, Limit limit) {
        return engine.submit(engine.operations(type).versions().findHistory(id, property, range, limit));
    }

    public <T> CompletableFuture<Optional<T>> findByIdAsOf(Object id, Class<T> type, Instant time) {
        return engine.submit(engine.operations(type).versions().findByIdAsOf(id, time));
    }

    public <T, R> CompletableFuture<List<R>> find(RowQuery<T, R> query) {
        return engine.submit(
                engine.operations(query.entityType()).queries().find(query).toList());
    }

    /** Hands each result to an action, which sets the pace, in bounded memory. Gives their number. */
    public <T, R> CompletableFuture<Long> forEach(RowQuery<T, R> query, Consumer<? super R> action) {
        return engine.submit(
                engine.operations(query.entityType()).queries().find(query).forEach(action));
    }

    public <T, R> CompletableFuture<Optional<R>> findOne(RowQuery<T, R> query) {
        return engine.submit(engine.operations(query.entityType()).queries().findOne(query));
    }

    public <T, R> CompletableFuture<Window<R>> scroll(RowQuery<T, R> query, ScrollPosition position) {
        return engine.submit(engine.operations(query.entityType()).queries().scroll(query, position));
    }

    public <T> CompletableFuture<Long> count(RowQuery<T, ?> query) {
        return engine.submit(engine.operations(query.entityType()).queries().count(query));
    }

    public <T> CompletableFuture<Boolean> exists(RowQuery<T, ?> query) {
        return engine.submit(engine.operations(query.entityType()).queries().exists(query));
    }

    public CompletableFuture<Void> deleteById(Object id, Class<?> type) {
        return engine.submit(engine.operations(type).deletes().deleteById(id));
    }

    public <T> CompletableFuture<Void> delete(T entity) {
        return engine.submit(engine.operationsFor(entity).deletes().delete(entity));
    }

    public <T> CompletableFuture<Void> delete(T entity, Class<T> type) {
        return engine.submit(engine.operations(type).deletes().delete(entity));
    }

    public CompletableFuture<Void> deleteAllById(Iterable<?> ids, Class<?> type) {
        return engine.submit(engine.operations(type).deletes().deleteAllById(ids));
    }

    public <T> CompletableFuture<Void> deleteAll(Iterable<? extends T> entities, Class<T> type) {
        return engine.submit(engine.operations(type).deletes().deleteAll(entities));
    }

    public <T> CompletableFuture<Long> deleteAll(RowQuery<T, ?> query) {
        return engine.submit(engine.operations(query.entityType()).deletes().delete(query));
    }

    public CompletableFuture<Void> deleteVersions(Object id, Class<?> type, String property, Range<Instant> range) {
        return engine.submit(engine.operations(type).versions().deleteVersions(id, property, range));
    }
}
