package io.github.bigtableorm.migration;

import io.github.bigtableorm.mapping.RawRow;
import io.github.bigtableorm.mapping.RowPatch;
import java.util.function.Consumer;

/** The patch from version 1. A subclass names its entity. */
abstract class First<T> implements RowPatch<T> {
    private final Consumer<RawRow> change;

    First(Consumer<RawRow> change) {
        this.change = change;
    }

    @Override
    public int fromVersion() {
        return 1;
    }

    @Override
    public void apply(RawRow row) {
        change.accept(row);
    }
}
