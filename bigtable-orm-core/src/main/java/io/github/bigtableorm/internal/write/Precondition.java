package io.github.bigtableorm.internal.write;

import io.github.bigtableorm.internal.model.Slot;
import io.github.bigtableorm.internal.row.Guard;
import io.github.bigtableorm.internal.row.StoredRow;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;

/** What must hold of an entity for a write to apply. */
public interface Precondition {

    Precondition NONE = new Precondition() {
        @Override
        public boolean holds(@Nullable StoredRow entity) {
            return true;
        }

        @Override
        public boolean addTo(Guard guard) {
            return true;
        }
    };

    /** Decides in memory, on the entity's cells or on null if it is absent. */
    boolean holds(@Nullable StoredRow entity);

    /** The slots that {@link #holds} reads. */
    default Set<Slot> slots() {
        return Set.of();
    }

    /** Adds tests that are enough for it to hold, which saves a read. Returns false if the server has none. */
    boolean addTo(Guard guard);

    /** Whether those tests pass only for an entity that exists. */
    default boolean needsEntity() {
        return false;
    }

    /** Whether it is an error if it does not hold. Its tests then fail exactly when it does not. */
    default boolean isRequired() {
        return false;
    }

    /** That error. */
    default DataAccessException refusal() {
        throw new IllegalStateException("The condition is not required");
    }
}
