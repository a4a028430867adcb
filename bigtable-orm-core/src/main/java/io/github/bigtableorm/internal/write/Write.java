package io.github.bigtableorm.internal.write;

import io.github.bigtableorm.internal.row.RowAddress;
import io.github.bigtableorm.internal.row.RowEdit;

/**
 * Any write, as a value: this edit of one row of an entity, on this condition. {@link WritePlanner} makes its attempts.
 *
 * @param id names it among the failures of a bulk call
 */
public record Write(Object id, RowEdit edit, Precondition condition, Format format, Repeat repeat) {

    /** The format version that the row must have. An older row is patched first. */
    public enum Format {
        /** Any: the write does not depend on what the columns mean. */
        ANY,
        /** It replaces all of the entity's columns, so only what patches do to other columns is left to do. */
        REPLACED,
        /** It writes the entity as a whole, which is right for a row from a newer release too. */
        NOT_OLDER,
        CURRENT
    }

    /** What follows an attempt that may or may not have been applied. */
    public enum Repeat {
        /** Nothing: the caller is told that the outcome is unknown. */
        NEVER,
        /** A look at the row, and another attempt only if that shows that the first was not applied. */
        AFTER_LOOKING,
        /** The very same request, which can undo nothing. */
        FREELY
    }

    public RowAddress row() {
        return edit.row();
    }
}
