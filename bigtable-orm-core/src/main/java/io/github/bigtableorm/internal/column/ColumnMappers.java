package io.github.bigtableorm.internal.column;

import com.google.common.collect.Iterables;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.mapping.Slot;
import io.github.bigtableorm.mapping.Stamps;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The mappers of one entity's columns. */
public final class ColumnMappers {

    private final List<ColumnMapper> all;
    private final ColumnMapper[] byIndex;

    public ColumnMappers(EntityLayout<?> layout, Stamps stamps) {
        this.all = layout.columns().slots().stream()
                .map(slot -> create(layout, slot, stamps))
                .toList();
        this.byIndex = new ColumnMapper[layout.access().size()];
        all.forEach(mapper -> byIndex[mapper.slot.index()] = mapper);
    }

    private static ColumnMapper create(EntityLayout<?> layout, Slot slot, Stamps stamps) {
        return switch (slot.kind()) {
            case PLAIN -> new PlainMapper(layout, slot, stamps);
            case LOCK -> new LockMapper(layout, slot, stamps);
            case STAMPED -> new PlainWithHistoryMapper(layout, slot, stamps);
            case VERSIONED -> new VersionedMapper(layout, slot, stamps);
            case HISTORY -> new VersionedListMapper(layout, slot, stamps);
            case COUNTER -> new CounterMapper(layout, slot, stamps);
            case SUM -> new AggregateCounterMapper(layout, slot, stamps);
            case DYNAMIC -> new DynamicColumnsMapper(layout, slot, stamps);
        };
    }

    /** In the order of declaration. */
    public List<ColumnMapper> all() {
        return all;
    }

    /** That of the {@code @Version}, if there is one. */
    public @Nullable LockMapper lock() {
        return (LockMapper) Iterables.find(all, LockMapper.class::isInstance, null);
    }

    public ColumnMapper of(Slot slot) {
        return byIndex[slot.index()];
    }
}
