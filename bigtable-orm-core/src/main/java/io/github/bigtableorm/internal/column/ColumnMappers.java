package io.github.bigtableorm.internal.column;

import com.google.common.collect.Iterables;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.Slot;
import io.github.bigtableorm.internal.model.Stamps;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The mappers of one entity's columns. */
public final class ColumnMappers {

    private final List<ColumnMapper> all;
    private final ColumnMapper[] byIndex;

    public ColumnMappers(EntityModel<?> model, Stamps stamps) {
        this.all = model.columns().slots().stream()
                .map(slot -> create(model, slot, stamps))
                .toList();
        this.byIndex = new ColumnMapper[model.access().size()];
        all.forEach(mapper -> byIndex[mapper.slot.index()] = mapper);
    }

    private static ColumnMapper create(EntityModel<?> model, Slot slot, Stamps stamps) {
        return switch (slot.kind()) {
            case PLAIN -> new PlainMapper(model, slot, stamps);
            case LOCK -> new LockMapper(model, slot, stamps);
            case PLAIN_WITH_HISTORY -> new PlainWithHistoryMapper(model, slot, stamps);
            case VERSIONED -> new VersionedMapper(model, slot, stamps);
            case VERSIONED_LIST -> new VersionedListMapper(model, slot, stamps);
            case COUNTER -> new CounterMapper(model, slot, stamps);
            case AGGREGATE_COUNTER -> new AggregateCounterMapper(model, slot, stamps);
            case DYNAMIC -> new DynamicColumnsMapper(model, slot, stamps);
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
