package io.github.bigtableorm.repository;

import io.github.bigtableorm.key.KeyRange;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.query.Update;
import java.time.Instant;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.springframework.data.core.PropertyReference;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.Range;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Window;
import org.springframework.data.repository.NoRepositoryBean;
import org.springframework.data.repository.reactive.ReactiveCrudRepository;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * {@link BigtableRepository} for Reactor. Finders return a Flux or a Mono.
 *
 * @param <T> the entity
 * @param <K> its id
 */
@NoRepositoryBean
public interface ReactiveBigtableRepository<T, K> extends ReactiveCrudRepository<T, K> {

    <S extends T> Mono<S> insert(S entity);

    Mono<Map<K, T>> findMapById(Iterable<K> ids);

    Flux<T> findAll(KeyRange range);

    Mono<Window<T>> scroll(KeyRange range, ScrollPosition position, Limit limit);

    <Q, V> Mono<Map<Q, V>> findSlice(K id, String property, KeyRange range);

    Mono<Boolean> update(K id, Update<T> update);

    Mono<T> modify(K id, UnaryOperator<T> change);

    Mono<Long> increment(K id, String counter, long amount);

    /** As {@code increment}, without the new value. For an aggregate counter that saves a read. */
    Mono<Void> addToCounter(K id, String counter, long amount);

    <V> Flux<Versioned<V>> findHistory(K id, String property, Range<Instant> range, Limit limit);

    Mono<T> findByIdAsOf(K id, Instant time);

    Mono<Void> deleteVersions(K id, String property, Range<Instant> range);

    default Mono<Long> increment(K id, PropertyReference<T, Long> counter, long amount) {
        return increment(id, counter.getName(), amount);
    }

    default Mono<Void> addToCounter(K id, PropertyReference<T, Long> counter, long amount) {
        return addToCounter(id, counter.getName(), amount);
    }

    default <V> Flux<Versioned<V>> findHistory(K id, String property) {
        return findHistory(id, property, Range.unbounded(), Limit.unlimited());
    }

    default <V> Flux<Versioned<V>> findHistory(K id, PropertyReference<T, Versioned<V>> property) {
        return findHistory(id, property.getName());
    }

    default <V> Flux<Versioned<V>> findHistory(
            K id, PropertyReference<T, Versioned<V>> property, Range<Instant> range, Limit limit) {
        return findHistory(id, property.getName(), range, limit);
    }

    default Mono<Void> deleteVersions(K id, PropertyReference<T, ?> property, Range<Instant> range) {
        return deleteVersions(id, property.getName(), range);
    }

    default <Q, V> Mono<Map<Q, V>> findSlice(K id, PropertyReference<T, Map<Q, V>> property, KeyRange range) {
        return findSlice(id, property.getName(), range);
    }
}
