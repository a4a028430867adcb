package io.github.bigtableorm.engine.operation;

import io.github.bigtableorm.convert.Guard;
import io.github.bigtableorm.convert.RowChange;
import io.github.bigtableorm.convert.RowWrite;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;

/**
 * A change to one entity, checked and ready to send.
 *
 * @param write the change as it is, unless it has maps whose stale entries must first be found
 * @param guard what must hold for it to apply
 * @param refusal the error for a guard that does not hold
 * @param migrateFirst whether a row in an older format must be rewritten before it
 */
record PendingWrite(
        Object id,
        RowChange change,
        RowWrite write,
        @Nullable Guard guard,
        Supplier<DataAccessException> refusal,
        boolean migrateFirst) {

    /** Whether it is a single unconditional request, and so can go in a batch. */
    boolean isBlind() {
        return guard == null && !migrateFirst && change.replacedMaps().isEmpty();
    }
}
