package io.github.bigtableorm.repository.support;

import io.github.bigtableorm.engine.BigtableEngine;
import io.github.bigtableorm.key.KeyRange;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.query.Update;
import io.github.bigtableorm.repository.AsyncBigtableRepository;
import io.github.bigtableorm.template.AsyncBigtableTemplate;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.Range;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Window;

/**
 * The base of every {@link AsyncBigtableRepository} proxy.
 *
 * @param <T> the entity
 * @param <ID> its id, under the name by which Spring Data matches redeclared methods
 */
public class SimpleAsyncBigtableRepository<T, ID> implements AsyncBigtableRepository<T, ID> {

    private final Class<T> type;
    private final RowQuery<T, T> all;
    private final AsyncBigtableTemplate template;

    public SimpleAsyncBigtableRepository(Class<T> type, BigtableEngine engine) {
        this.type = type;
        this.all = RowQuery.of(type);
        this.template = new AsyncBigtableTemplate(engine);
    }

    @Override
    public <S extends T> CompletableFuture<S> save(S entity) {
        return template.save(entity, type);
    }

    @Override
    public <S extends T> CompletableFuture<List<S>> saveAll(Iterable<S> entities) {
        return template.saveAll(entities, type);
    }

    @Override
    public CompletableFuture<Optional<T>> findById(ID id) {
        return template.findById(id, type);
    }

    @Override
    public CompletableFuture<Boolean> existsById(ID id) {
        return template.existsById(id, type);
    }

    @Override
    public CompletableFuture<List<T>> findAll() {
        return template.find(all);
    }

    @Override
    public CompletableFuture<List<T>> findAllById(Iterable<ID> ids) {
        return template.findAllById(ids, type);
    }

    @Override
    public CompletableFuture<Long> count() {
        return template.count(all);
    }

    @Override
    public CompletableFuture<Void> deleteById(ID id) {
        return template.deleteById(id, type);
    }

    @Override
    public CompletableFuture<Void> delete(T entity) {
        return template.delete(entity, type);
    }

    @Override
    public CompletableFuture<Void> deleteAllById(Iterable<? extends ID> ids) {
        return template.deleteAllById(ids, type);
    }

    @Override
    public CompletableFuture<Void> deleteAll(Iterable<? extends T> entities) {
        return template.deleteAll(entities, type);
    }

    @Override
    public CompletableFuture<Long> deleteAll() {
        return template.deleteAll(all);
    }

    @Override
    public <S extends T> CompletableFuture<S> insert(S entity) {
        return template.insert(entity, type);
    }

    @Override
    public CompletableFuture<Map<ID, T>> findMapById(Iterable<ID> ids) {
        return template.findMapById(ids, type);
    }

    @Override
    public CompletableFuture<List<T>> findAll(KeyRange range) {
        return template.find(all.within(range));
    }

    @Override
    public CompletableFuture<Long> forEach(KeyRange range, Consumer<? super T> action) {
        return template.forEach(all.within(range), action);
    }

    @Override
    public CompletableFuture<Window<T>> scroll(KeyRange range, ScrollPosition position, Limit limit) {
        return template.scroll(all.within(range).limit(limit), position);
    }

    @Override
    public <Q, V> CompletableFuture<Map<Q, V>> findSlice(ID id, String property, KeyRange range) {
        return template.findSlice(id, type, property, range);
    }

    @Override
    public CompletableFuture<Boolean> update(ID id, Update<T> update) {
        return template.update(id, update);
    }

    @Override
    public CompletableFuture<Optional<T>> modify(ID id, UnaryOperator<T> change) {
        return template.modify(id, type, change);
    }

    @Override
    public CompletableFuture<Long> increment(ID id, String counter, long amount) {
        return template.increment(id, type, counter, amount);
    }

    @Override
    public CompletableFuture<Void> addToCounter(ID id, String counter, long amount) {
        return template.addToCounter(id, type, counter, amount);
    }

    @Override
    public <V> CompletableFuture<List<Versioned<V>>> findHistory(
            ID id, String property, Range<Instant> range, Limit limit) {
        return template.findHistory(id, type, property, range, limit);
    }

    @Override
    public CompletableFuture<Optional<T>> findByIdAsOf(ID id, Instant time) {
        return template.findByIdAsOf(id, type, time);
    }

    @Override
    public CompletableFuture<Void> deleteVersions(ID id, String property, Range<Instant> range) {
        return template.deleteVersions(id, type, property, range);
    }
}
