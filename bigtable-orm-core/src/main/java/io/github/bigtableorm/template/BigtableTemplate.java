package io.github.bigtableorm.template;

import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import io.github.bigtableorm.convert.EntityMapper;
import io.github.bigtableorm.engine.BigtableEngine;
import io.github.bigtableorm.engine.BulkProgress;
import io.github.bigtableorm.engine.BulkWriteException;
import io.github.bigtableorm.internal.call.EntityBinding;
import io.github.bigtableorm.internal.operation.BulkTally;
import io.github.bigtableorm.internal.operation.Engine;
import io.github.bigtableorm.key.KeyRange;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.query.Explanation;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.query.Update;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.dao.IncorrectResultSizeDataAccessException;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.Range;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Window;

/**
 * Reads and writes entities, blocking until each operation is done. It is thread-safe, and every failure is a {@link
 * org.springframework.dao.DataAccessException}.
 */
public final class BigtableTemplate {

    private final BigtableEngine given;
    private final Engine engine;

    public BigtableTemplate(BigtableEngine engine) {
        this.given = engine;
        this.engine = Engine.of(engine);
    }

    /** A template with the default mapping and settings. The client stays yours to close. */
    public static BigtableTemplate create(BigtableDataClient client) {
        return new BigtableTemplate(new BigtableEngine(client));
    }

    public BigtableEngine getEngine() {
        return given;
    }

    /** Saves an entity and returns it as saved: with its id, its new version and its stamps. */
    public <T> T save(T entity) {
        return engine.run(engine.operationsFor(entity).saves().save(entity));
    }

    /** As {@link #save(Object)}, by the mapping of the given type rather than that of the instance's class. */
    public <T, S extends T> S save(S entity, Class<T> type) {
        return engine.run(engine.operations(type).saves().save(entity));
    }

    /** Saves an entity that does not exist yet, and otherwise throws {@link DuplicateKeyException}. */
    public <T> T insert(T entity) {
        return engine.run(engine.operationsFor(entity).saves().insert(entity));
    }

    public <T, S extends T> S insert(S entity, Class<T> type) {
        return engine.run(engine.operations(type).saves().insert(entity));
    }

    /**
     * Saves any number of entities. All are encoded before any is sent, and the last of two with one id wins. Failures
     * come as a {@link BulkWriteException}.
     */
    public <T, S extends T> List<S> saveAll(Iterable<S> entities, Class<T> type) {
        return engine.run(engine.operations(type).saves().saveAll(entities));
    }

    /**
     * Saves a stream of any length in bounded memory, a part at a time, and returns the number saved. The listener hears
     * of each part. An entity that fails does not stop the others: a {@link BulkWriteException} comes at the end.
     */
    public <T> long saveStream(Stream<? extends T> entities, Class<T> type, Consumer<BulkProgress> listener) {
        return engine.run(engine.operations(type)
                .saves()
                .saveStream(entities.iterator(), BulkTally.ofStream(listener))
                .map(BulkTally::result));
    }

    /** As {@link #saveStream}, deleting by id. */
    public long deleteStream(Stream<?> ids, Class<?> type, Consumer<BulkProgress> listener) {
        return engine.run(engine.operations(type)
                .deletes()
                .deleteStream(ids.iterator(), BulkTally.ofStream(listener))
                .map(BulkTally::result));
    }

    /** Changes some properties in one mutation. Returns false if the entity is absent or fails the condition. */
    public <T> boolean update(Object id, Update<T> update) {
        return engine.run(engine.operations(update.entityType()).saves().update(id, update));
    }

    /**
     * Reads an entity, changes it and saves it under its {@code @Version}, starting again after a conflict, so the
     * function may run several times.
     */
    public <T> Optional<T> modify(Object id, Class<T> type, UnaryOperator<T> change) {
        return engine.run(engine.operations(type).saves().modify(id, change));
    }

    /** Adds to a {@code @Counter} atomically, and returns its new value. */
    public long increment(Object id, Class<?> type, String counter, long amount) {
        return engine.run(engine.operations(type).counters().increment(id, counter, amount));
    }

    /** As {@link #increment}, without the new value. For an aggregate counter that saves a read. */
    public void addToCounter(Object id, Class<?> type, String counter, long amount) {
        engine.run(engine.operations(type).counters().addToCounter(id, counter, amount));
    }

    public <T> Optional<T> findById(Object id, Class<T> type) {
        return engine.run(engine.operations(type).lookups().findById(id));
    }

    public boolean existsById(Object id, Class<?> type) {
        return engine.run(engine.operations(type).lookups().existsById(id));
    }

    /** Each entity that exists, once, in the order of the ids. */
    public <T> List<T> findAllById(Iterable<?> ids, Class<T> type) {
        return engine.run(engine.operations(type).lookups().findAllById(ids));
    }

    /** The entities that exist, by id. */
    public <T, K> Map<K, T> findMapById(Iterable<K> ids, Class<T> type) {
        return engine.run(engine.operations(type).lookups().findMapById(ids));
    }

    /** The entries of {@code @DynamicColumns} whose keys lie in a range, without reading the others. */
    public <Q, V> Map<Q, V> findSlice(Object id, Class<?> type, String property, KeyRange range) {
        return engine.run(engine.operations(type).lookups().findSlice(id, property, range));
    }

    /** The versions of a column in a range of time, newest first. */
    public <V> List<Versioned<V>> findHistory(
            Object id, Class<?> type, String property, Range<Instant> range, Limit limit) {
        return engine.run(engine.operations(type).versions().findHistory(id, property, range, limit));
    }

    /** The entity with its versioned columns as they were at a time, and its other columns as they are. */
    public <T> Optional<T> findByIdAsOf(Object id, Class<T> type, Instant time) {
        return engine.run(engine.operations(type).versions().findByIdAsOf(id, time));
    }

    public <T, R> List<R> find(RowQuery<T, R> query) {
        return engine.run(
                engine.operations(query.entityType()).queries().find(query).toList());
    }

    /** Reads lazily, in bounded memory. Close the stream to cancel what is left of it. */
    public <T, R> Stream<R> stream(RowQuery<T, R> query) {
        return engine.stream(engine.operations(query.entityType()).queries().find(query));
    }

    /** Throws {@link IncorrectResultSizeDataAccessException} if several entities match. */
    public <T, R> Optional<R> findOne(RowQuery<T, R> query) {
        return engine.run(engine.operations(query.entityType()).queries().findOne(query));
    }

    /** The window after a position, or the first for {@link ScrollPosition#keyset()}. The query's limit is its size. */
    public <T, R> Window<R> scroll(RowQuery<T, R> query, ScrollPosition position) {
        return engine.run(engine.operations(query.entityType()).queries().scroll(query, position));
    }

    /** Fetches no values but those that the conditions test. */
    public <T> long count(RowQuery<T, ?> query) {
        return engine.run(engine.operations(query.entityType()).queries().count(query));
    }

    public <T> boolean exists(RowQuery<T, ?> query) {
        return engine.run(engine.operations(query.entityType()).queries().exists(query));
    }

    /** Deletes whatever its {@code @Version} is. Deleting what is absent is no error. */
    public void deleteById(Object id, Class<?> type) {
        engine.run(engine.operations(type).deletes().deleteById(id));
    }

    /** Deletes on condition of the entity's {@code @Version}, if it has one. */
    public <T> void delete(T entity) {
        engine.run(engine.operationsFor(entity).deletes().delete(entity));
    }

    public <T> void delete(T entity, Class<T> type) {
        engine.run(engine.operations(type).deletes().delete(entity));
    }

    public void deleteAllById(Iterable<?> ids, Class<?> type) {
        engine.run(engine.operations(type).deletes().deleteAllById(ids));
    }

    public <T> void deleteAll(Iterable<? extends T> entities, Class<T> type) {
        engine.run(engine.operations(type).deletes().deleteAll(entities));
    }

    /** Deletes the matches batch by batch, and returns their number. */
    public <T> long deleteAll(RowQuery<T, ?> query) {
        return engine.run(engine.operations(query.entityType()).deletes().delete(query));
    }

    /** Deletes the versions of a column in a range of time. */
    public void deleteVersions(Object id, Class<?> type, String property, Range<Instant> range) {
        engine.run(engine.operations(type).versions().deleteVersions(id, property, range));
    }

    /** The ranges and the filter that a query would send. It sends nothing. */
    public <T> Explanation explain(RowQuery<T, ?> query) {
        EntityBinding<T> entity = engine.operations(query.entityType()).entity();
        return entity.planner().explain(engine.tableOf(entity.model()), query);
    }

    /** The mapper that this template uses for an entity, with its callbacks and its clock. */
    public <T> EntityMapper<T> mapper(Class<T> type) {
        return engine.operations(type).entity();
    }

    /** The id that saving would give an entity, without saving: its own, or that of a deterministic strategy. */
    public <T> Object idOf(T entity) {
        return engine.operationsFor(entity).entity().model().idOf(entity);
    }
}
