package io.github.bigtableorm.query;

import static java.util.Objects.requireNonNull;

import io.github.bigtableorm.internal.plan.Chain;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.data.core.PropertyReference;

/**
 * Changes to some properties of one entity, applied as one mutation. Instances are immutable.
 *
 * <pre>{@code
 * Update.of(Device.class).set(Device::owner, "ops").put(Device::tags, "site", "oslo").when(where(Device::owner).isNull())
 * }</pre>
 *
 * @param <T> the entity
 */
public final class Update<T> {

    private final Class<T> entityType;
    private final Chain<Change> changes;
    private final Criteria<T> condition;
    private final @Nullable Object expectedVersion;
    private final boolean creates;

    /**
     * A new value for a property or for one entry of it. A null value removes it.
     *
     * @param entryKey null for the property as a whole
     */
    public record Change(
            String property,
            @Nullable Object entryKey,
            @Nullable Object value) {}

    private Update(
            Class<T> entityType,
            Chain<Change> changes,
            Criteria<T> condition,
            @Nullable Object expectedVersion,
            boolean creates) {
        this.entityType = entityType;
        this.changes = changes;
        this.condition = condition;
        this.expectedVersion = expectedVersion;
        this.creates = creates;
    }

    public static <T> Update<T> of(Class<T> type) {
        return new Update<>(type, Chain.empty(), Criteria.any(), null, false);
    }

    public Update<T> set(String property, @Nullable Object value) {
        return with(List.of(new Change(property, null, value)));
    }

    public <V> Update<T> set(PropertyReference<T, V> property, @Nullable V value) {
        return set(property.getName(), value);
    }

    /** The same as setting null. */
    public Update<T> remove(String property) {
        return set(property, null);
    }

    public Update<T> remove(PropertyReference<T, ?> property) {
        return remove(property.getName());
    }

    /** Sets one entry of dynamic columns, and leaves the others alone. */
    public Update<T> put(String property, Object key, Object value) {
        return putAll(property, Map.of(key, value));
    }

    public <K, V> Update<T> put(PropertyReference<T, Map<K, V>> property, K key, V value) {
        return put(property.getName(), key, value);
    }

    public Update<T> putAll(String property, Map<?, ?> entries) {
        return with(entries.entrySet().stream()
                .map(entry -> new Change(
                        property, requireNonNull(entry.getKey(), "key"), requireNonNull(entry.getValue(), "value")))
                .toList());
    }

    /** Removes one entry of dynamic columns, and leaves the others alone. */
    public Update<T> removeEntry(String property, Object key) {
        return with(List.of(new Change(property, requireNonNull(key, "key"), null)));
    }

    public <K, V> Update<T> removeEntry(PropertyReference<T, Map<K, V>> property, K key) {
        return removeEntry(property.getName(), key);
    }

    /** Applies only if the stored entity meets the condition at that moment. */
    public Update<T> when(Criteria<T> criteria) {
        return new Update<>(entityType, changes, condition.and(criteria), expectedVersion, creates);
    }

    /** Fails with an OptimisticLockingFailureException unless the stored {@code @Version} is the given one. */
    public Update<T> expectVersion(long version) {
        return new Update<>(entityType, changes, condition, version, creates);
    }

    /** As {@link #expectVersion(long)}, for a {@code @Version} that is a UUID. */
    public Update<T> expectVersion(UUID version) {
        return new Update<>(entityType, changes, condition, requireNonNull(version, "version"), creates);
    }

    /** Creates the entity, with no other property set, if it is absent. This suits index rows. */
    public Update<T> createIfAbsent() {
        return new Update<>(entityType, changes, condition, expectedVersion, true);
    }

    private Update<T> with(List<Change> more) {
        return new Update<>(entityType, changes.plus(more), condition, expectedVersion, creates);
    }

    public Class<T> entityType() {
        return entityType;
    }

    /** In the order in which they were given. */
    public List<Change> changes() {
        return changes.toList();
    }

    public Criteria<T> condition() {
        return condition;
    }

    /** The {@code @Version} that the entity must have, if that was given. */
    public @Nullable Object expectedVersion() {
        return expectedVersion;
    }

    /** Whether an absent entity is created. */
    public boolean creates() {
        return creates;
    }

    private List<@Nullable Object> state() {
        return Arrays.asList(entityType, changes(), condition, expectedVersion, creates);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Update<?> that && state().equals(that.state());
    }

    @Override
    public int hashCode() {
        return state().hashCode();
    }

    @Override
    public String toString() {
        return "Update" + state();
    }
}
