package io.github.bigtableorm.repository;

import io.github.bigtableorm.key.KeyRange;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.query.Update;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.springframework.data.core.PropertyReference;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.Range;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Window;
import org.springframework.data.repository.NoRepositoryBean;
import org.springframework.data.repository.Repository;

/**
 * {@link BigtableRepository} with futures. Finders return a CompletableFuture of what they otherwise would.
 *
 * @param <T> the entity
 * @param <K> its id
 */
@NoRepositoryBean
public interface AsyncBigtableRepository<T, K> extends Repository<T, K> {

    <S extends T> CompletableFuture<S> save(S entity);

    <S extends T> CompletableFuture<List<S>> saveAll(Iterable<S> entities);

    CompletableFuture<Optional<T>> findById(K id);

    CompletableFuture<Boolean> existsById(K id);

    CompletableFuture<List<T>> findAll();

    CompletableFuture<List<T>> findAllById(Iterable<K> ids);

    CompletableFuture<Long> count();

    CompletableFuture<Void> deleteById(K id);

    CompletableFuture<Void> delete(T entity);

    CompletableFuture<Void> deleteAllById(Iterable<? extends K> ids);

    CompletableFuture<Void> deleteAll(Iterable<? extends T> entities);

    CompletableFuture<Long> deleteAll();

    <S extends T> CompletableFuture<S> insert(S entity);

    CompletableFuture<Map<K, T>> findMapById(Iterable<K> ids);

    CompletableFuture<List<T>> findAll(KeyRange range);

    /** Hands each entity of a range to an action, which sets the pace, in bounded memory. Gives their number. */
    CompletableFuture<Long> forEach(KeyRange range, Consumer<? super T> action);

    CompletableFuture<Window<T>> scroll(KeyRange range, ScrollPosition position, Limit limit);

    <Q, V> CompletableFuture<Map<Q, V>> findSlice(K id, String property, KeyRange range);

    CompletableFuture<Boolean> update(K id, Update<T> update);

    CompletableFuture<Optional<T>> modify(K id, UnaryOperator<T> change);

    CompletableFuture<Long> increment(K id, String counter, long amount);

    /** As {@code increment}, without the new value. For an aggregate counter that saves a read. */
    CompletableFuture<Void> addToCounter(K id, String counter, long amount);

    <V> CompletableFuture<List<Versioned<V>>> findHistory(K id, String property, Range<Instant> range, Limit limit);

    CompletableFuture<Optional<T>> findByIdAsOf(K id, Instant time);

    CompletableFuture<Void> deleteVersions(K id, String property, Range<Instant> range);

    default CompletableFuture<Long> increment(K id, PropertyReference<T, Long> counter, long amount) {
        return increment(id, counter.getName(), amount);
    }

    default CompletableFuture<Void> addToCounter(K id, PropertyReference<T, Long> counter, long amount) {
        return addToCounter(id, counter.getName(), amount);
    }

    default <V> CompletableFuture<List<Versioned<V>>> findHistory(K id, String property) {
        return findHistory(id, property, Range.unbounded(), Limit.unlimited());
    }

    default <V> CompletableFuture<List<Versioned<V>>> findHistory(K id, PropertyReference<T, Versioned<V>> property) {
        return findHistory(id, property.getName());
    }

    default <V> CompletableFuture<List<Versioned<V>>> findHistory(
            K id, PropertyReference<T, Versioned<V>> property, Range<Instant> range, Limit limit) {
        return findHistory(id, property.getName(), range, limit);
    }

    default CompletableFuture<Void> deleteVersions(K id, PropertyReference<T, ?> property, Range<Instant> range) {
        return deleteVersions(id, property.getName(), range);
    }

    default <Q, V> CompletableFuture<Map<Q, V>> findSlice(
            K id, PropertyReference<T, Map<Q, V>> property, KeyRange range) {
        return findSlice(id, property.getName(), range);
    }
}
