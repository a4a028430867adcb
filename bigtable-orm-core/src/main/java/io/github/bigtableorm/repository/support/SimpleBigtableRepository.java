package io.github.bigtableorm.repository.support;

import io.github.bigtableorm.engine.BigtableEngine;
import io.github.bigtableorm.key.KeyRange;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.query.Update;
import io.github.bigtableorm.repository.BigtableRepository;
import io.github.bigtableorm.template.BigtableTemplate;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.Range;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Window;

/**
 * The base of every {@link BigtableRepository} proxy.
 *
 * @param <T> the entity
 * @param <ID> its id, under the name by which Spring Data matches redeclared methods
 */
public class SimpleBigtableRepository<T, ID> implements BigtableRepository<T, ID> {

    private final Class<T> type;
    private final RowQuery<T, T> all;
    private final BigtableTemplate template;

    public SimpleBigtableRepository(Class<T> type, BigtableEngine engine) {
        this.type = type;
        this.all = RowQuery.of(type);
        this.template = new BigtableTemplate(engine);
    }

    @Override
    public <S extends T> S save(S entity) {
        return template.save(entity, type);
    }

    @Override
    public <S extends T> List<S> saveAll(Iterable<S> entities) {
        return template.saveAll(entities, type);
    }

    @Override
    public Optional<T> findById(ID id) {
        return template.findById(id, type);
    }

    @Override
    public boolean existsById(ID id) {
        return template.existsById(id, type);
    }

    @Override
    public List<T> findAll() {
        return template.find(all);
    }

    @Override
    public List<T> findAllById(Iterable<ID> ids) {
        return template.findAllById(ids, type);
    }

    @Override
    public long count() {
        return template.count(all);
    }

    @Override
    public void deleteById(ID id) {
        template.deleteById(id, type);
    }

    @Override
    public void delete(T entity) {
        template.delete(entity, type);
    }

    @Override
    public void deleteAllById(Iterable<? extends ID> ids) {
        template.deleteAllById(ids, type);
    }

    @Override
    public void deleteAll(Iterable<? extends T> entities) {
        template.deleteAll(entities, type);
    }

    @Override
    public void deleteAll() {
        template.deleteAll(all);
    }

    @Override
    public <S extends T> S insert(S entity) {
        return template.insert(entity, type);
    }

    @Override
    public Map<ID, T> findMapById(Iterable<ID> ids) {
        return template.findMapById(ids, type);
    }

    @Override
    public List<T> findAll(KeyRange range) {
        return template.find(all.within(range));
    }

    @Override
    public Stream<T> stream(KeyRange range) {
        return template.stream(all.within(range));
    }

    @Override
    public Window<T> scroll(KeyRange range, ScrollPosition position, Limit limit) {
        return template.scroll(all.within(range).limit(limit), position);
    }

    @Override
    public <Q, V> Map<Q, V> findSlice(ID id, String property, KeyRange range) {
        return template.findSlice(id, type, property, range);
    }

    @Override
    public boolean update(ID id, Update<T> update) {
        return template.update(id, update);
    }

    @Override
    public Optional<T> modify(ID id, UnaryOperator<T> change) {
        return template.modify(id, type, change);
    }

    @Override
    public long increment(ID id, String counter, long amount) {
        return template.increment(id, type, counter, amount);
    }

    @Override
    public void addToCounter(ID id, String counter, long amount) {
        template.addToCounter(id, type, counter, amount);
    }

    @Override
    public <V> List<Versioned<V>> findHistory(ID id, String property, Range<Instant> range, Limit limit) {
        return template.findHistory(id, type, property, range, limit);
    }

    @Override
    public Optional<T> findByIdAsOf(ID id, Instant time) {
        return template.findByIdAsOf(id, type, time);
    }

    @Override
    public void deleteVersions(ID id, String property, Range<Instant> range) {
        template.deleteVersions(id, type, property, range);
    }
}
