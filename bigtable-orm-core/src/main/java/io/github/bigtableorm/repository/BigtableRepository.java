package io.github.bigtableorm.repository;

import io.github.bigtableorm.key.KeyRange;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.query.Update;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.data.core.PropertyReference;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.Range;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Window;
import org.springframework.data.repository.ListCrudRepository;
import org.springframework.data.repository.NoRepositoryBean;

/**
 * A repository of entities in Bigtable. Finders are derived from the names of the methods that you add.
 *
 * @param <T> the entity
 * @param <K> its id
 */
@NoRepositoryBean
public interface BigtableRepository<T, K> extends ListCrudRepository<T, K> {

    /** Saves an entity that does not exist yet, and otherwise throws {@link DuplicateKeyException}. */
    <S extends T> S insert(S entity);

    /** The entities that exist, by id. */
    Map<K, T> findMapById(Iterable<K> ids);

    /** The entities whose keys lie in a range, in row-key order or its reverse. */
    List<T> findAll(KeyRange range);

    /** Reads a range lazily, in bounded memory. Close the stream to cancel what is left of it. */
    Stream<T> stream(KeyRange range);

    /** The window of a range after a position, or its first for {@link ScrollPosition#keyset()}. */
    Window<T> scroll(KeyRange range, ScrollPosition position, Limit limit);

    /** The entries of {@code @DynamicColumns} whose keys lie in a range, without reading the others. */
    <Q, V> Map<Q, V> findSlice(K id, String property, KeyRange range);

    /** Changes some properties in one mutation. Returns false if the entity is absent or fails the condition. */
    boolean update(K id, Update<T> update);

    /**
     * Reads an entity, changes it and saves it under its {@code @Version}, starting again after a conflict, so the
     * function may run several times.
     */
    Optional<T> modify(K id, UnaryOperator<T> change);

    /** Adds to a {@code @Counter} atomically, and returns its new value. */
    long increment(K id, String counter, long amount);

    /** As {@code increment}, without the new value. For an aggregate counter that saves a read. */
    void addToCounter(K id, String counter, long amount);

    /** The versions of a column in a range of time, newest first. */
    <V> List<Versioned<V>> findHistory(K id, String property, Range<Instant> range, Limit limit);

    /** The entity with its versioned columns as they were at a time, and its other columns as they are. */
    Optional<T> findByIdAsOf(K id, Instant time);

    /** Deletes the versions of a column in a range of time. */
    void deleteVersions(K id, String property, Range<Instant> range);

    default long increment(K id, PropertyReference<T, Long> counter, long amount) {
        return increment(id, counter.getName(), amount);
    }

    default void addToCounter(K id, PropertyReference<T, Long> counter, long amount) {
        addToCounter(id, counter.getName(), amount);
    }

    default <V> List<Versioned<V>> findHistory(K id, String property) {
        return findHistory(id, property, Range.unbounded(), Limit.unlimited());
    }

    default <V> List<Versioned<V>> findHistory(K id, PropertyReference<T, Versioned<V>> property) {
        return findHistory(id, property.getName());
    }

    default <V> List<Versioned<V>> findHistory(
            K id, PropertyReference<T, Versioned<V>> property, Range<Instant> range, Limit limit) {
        return findHistory(id, property.getName(), range, limit);
    }

    default void deleteVersions(K id, PropertyReference<T, ?> property, Range<Instant> range) {
        deleteVersions(id, property.getName(), range);
    }

    default <Q, V> Map<Q, V> findSlice(K id, PropertyReference<T, Map<Q, V>> property, KeyRange range) {
        return findSlice(id, property.getName(), range);
    }
}
