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
 * @param oldRow what it must do about a row in an older format
 */
record PendingWrite(
        Object id,
        RowChange change,
        RowWrite write,
        @Nullable Guard guard,
        Supplier<DataAccessException> refusal,
        OldRow oldRow) {

    enum OldRow {
        /** Nothing: the write leaves no trace of the old format. */
        OVERWRITE,
        /** Read it, and add what the patches do to columns that the write does not name. */
        FINISH,
        /** Rewrite it first. */
        MIGRATE
    }

    /** Whether it is a single unconditional request, and so can go in a batch. */
    boolean isBlind() {
        return guard == null
                && oldRow == OldRow.OVERWRITE
                && change.replacedMaps().isEmpty();
    }
}
