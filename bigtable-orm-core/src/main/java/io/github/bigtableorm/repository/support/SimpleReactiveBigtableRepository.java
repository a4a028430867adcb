package io.github.bigtableorm.repository.support;

import io.github.bigtableorm.engine.BigtableEngine;
import io.github.bigtableorm.internal.operation.ReactorBridge;
import io.github.bigtableorm.key.KeyRange;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.query.Update;
import io.github.bigtableorm.repository.ReactiveBigtableRepository;
import io.github.bigtableorm.template.ReactiveBigtableTemplate;
import java.time.Instant;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.reactivestreams.Publisher;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.Range;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Window;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * The base of every {@link ReactiveBigtableRepository} proxy.
 *
 * @param <T> the entity
 * @param <ID> its id, under the name by which Spring Data matches redeclared methods
 */
public class SimpleReactiveBigtableRepository<T, ID> implements ReactiveBigtableRepository<T, ID> {

    private final Class<T> type;
    private final RowQuery<T, T> all;
    private final ReactiveBigtableTemplate template;

    public SimpleReactiveBigtableRepository(Class<T> type, BigtableEngine engine) {
        this.type = type;
        this.all = RowQuery.of(type);
        this.template = new ReactiveBigtableTemplate(engine);
    }

    @Override
    public <S extends T> Mono<S> save(S entity) {
        return template.save(entity, type);
    }

    @Override
    public <S extends T> Flux<S> saveAll(Iterable<S> entities) {
        return template.saveAll(entities, type);
    }

    @Override
    public Mono<T> findById(ID id) {
        return template.findById(id, type);
    }

    @Override
    public Mono<Boolean> existsById(ID id) {
        return template.existsById(id, type);
    }

    @Override
    public Flux<T> findAll() {
        return template.find(all);
    }

    @Override
    public Flux<T> findAllById(Iterable<ID> ids) {
        return template.findAllById(ids, type);
    }

    @Override
    public Mono<Long> count() {
        return template.count(all);
    }

    @Override
    public Mono<Void> deleteById(ID id) {
        return template.deleteById(id, type);
    }

    @Override
    public Mono<Void> delete(T entity) {
        return template.delete(entity, type);
    }

    @Override
    public Mono<Void> deleteAllById(Iterable<? extends ID> ids) {
        return template.deleteAllById(ids, type);
    }

    @Override
    public Mono<Void> deleteAll(Iterable<? extends T> entities) {
        return template.deleteAll(entities, type);
    }

    @Override
    public Mono<Void> deleteAll() {
        return template.deleteAll(all).then();
    }

    @Override
    public <S extends T> Mono<S> insert(S entity) {
        return template.insert(entity, type);
    }

    @Override
    public Mono<Map<ID, T>> findMapById(Iterable<ID> ids) {
        return template.findMapById(ids, type);
    }

    @Override
    public Flux<T> findAll(KeyRange range) {
        return template.find(all.within(range));
    }

    @Override
    public Mono<Window<T>> scroll(KeyRange range, ScrollPosition position, Limit limit) {
        return template.scroll(all.within(range).limit(limit), position);
    }

    @Override
    public <Q, V> Mono<Map<Q, V>> findSlice(ID id, String property, KeyRange range) {
        return template.findSlice(id, type, property, range);
    }

    @Override
    public Mono<Boolean> update(ID id, Update<T> update) {
        return template.update(id, update);
    }

    @Override
    public Mono<T> modify(ID id, UnaryOperator<T> change) {
        return template.modify(id, type, change);
    }

    @Override
    public Mono<Long> increment(ID id, String counter, long amount) {
        return template.increment(id, type, counter, amount);
    }

    @Override
    public Mono<Void> addToCounter(ID id, String counter, long amount) {
        return template.addToCounter(id, type, counter, amount);
    }

    @Override
    public <V> Flux<Versioned<V>> findHistory(ID id, String property, Range<Instant> range, Limit limit) {
        return template.findHistory(id, type, property, range, limit);
    }

    @Override
    public Mono<T> findByIdAsOf(ID id, Instant time) {
        return template.findByIdAsOf(id, type, time);
    }

    @Override
    public Mono<Void> deleteVersions(ID id, String property, Range<Instant> range) {
        return template.deleteVersions(id, type, property, range);
    }

    @Override
    public <S extends T> Flux<S> saveAll(Publisher<S> entities) {
        return ReactorBridge.inBatches(entities, this::saveAll);
    }

    @Override
    public Mono<T> findById(Publisher<ID> id) {
        return Mono.from(id).flatMap(this::findById);
    }

    @Override
    public Mono<Boolean> existsById(Publisher<ID> id) {
        return Mono.from(id).flatMap(this::existsById);
    }

    @Override
    public Flux<T> findAllById(Publisher<ID> ids) {
        return ReactorBridge.inBatches(Flux.from(ids).distinct(), this::findAllById);
    }

    @Override
    public Mono<Void> deleteById(Publisher<ID> id) {
        return Mono.from(id).flatMap(this::deleteById);
    }

    @Override
    public Mono<Void> deleteAll(Publisher<? extends T> entities) {
        return ReactorBridge.inBatches(entities, this::deleteAll).then();
    }
}
