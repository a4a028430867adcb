package io.github.bigtableorm.internal.model;

import com.google.common.collect.ImmutableList;
import io.github.bigtableorm.internal.codec.CellCodecs;
import io.github.bigtableorm.internal.key.KeyLayout;
import io.github.bigtableorm.internal.key.KeyLayoutReader;
import io.github.bigtableorm.key.KeyStrategy;
import io.github.bigtableorm.mapping.BigtablePersistentProperty;
import io.github.bigtableorm.mapping.Column;
import io.github.bigtableorm.mapping.Counter;
import io.github.bigtableorm.mapping.DynamicColumns;
import io.github.bigtableorm.mapping.EntityMappingException;
import io.github.bigtableorm.mapping.RowPatch;
import io.github.bigtableorm.mapping.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.CreatedBy;
import org.springframework.data.annotation.CreatedDate;
import org.springframework.data.annotation.Version;
import org.springframework.data.domain.Persistable;
import org.springframework.data.mapping.PersistentEntity;
import org.springframework.util.Assert;

/** Reads one entity into its model, collecting every fault on the way. */
public final class LayoutReader<T> {

    private final PersistentEntity<T, BigtablePersistentProperty> entity;
    private final List<BigtablePersistentProperty> properties;
    private final CellCodecs codecs;
    private final Function<Class<?>, Object> beans;
    private final List<String> faults = new ArrayList<>();

    public LayoutReader(
            PersistentEntity<T, BigtablePersistentProperty> entity,
            CellCodecs codecs,
            Function<Class<?>, Object> beans) {
        this.entity = entity;
        this.properties = ImmutableList.copyOf(entity);
        this.codecs = codecs;
        this.beans = beans;
    }

    public EntityModel<T> read(Table table, String tableName, List<RowPatch<?>> patches) {
        if (!ServiceLimits.TABLE_NAME.matcher(tableName).matches()) {
            faults.add(
                    "table '" + tableName + "': Bigtable allows up to 50 letters, digits, '_', '-' and '.' in a name,"
                            + " which starts with none of the last two. Rename it, or shorten the table prefix.");
        }
        IgnoredAnnotations.report(entity, faults::add);
        EntityModel.Identity identity = identity();
        ColumnLayout columns = columns(table, !patches.isEmpty());
        PatchChain chain = PatchChain.of(patches, faults::add);
        EntityAccess<T> access = attempt(() -> new EntityAccess<>(entity, properties), faults::add);
        checkAuditing(identity);
        if (table.appendOnly()) {
            checkNothingOverwrites(columns);
        }
        if (!chain.isEmpty()) {
            checkFormatOutlivesData(columns);
        }
        if (identity == null || access == null || !faults.isEmpty()) {
            throw new EntityMappingException(entity.getType(), faults);
        }
        return new EntityModel<>(
                entity.getType(), tableName, identity, columns, chain, access, codecs, table.appendOnly());
    }

    private void checkNothingOverwrites(ColumnLayout columns) {
        columns.slots().stream()
                .filter(slot -> slot.kind() == Slot.Kind.LOCK || slot.kind().counts())
                .forEach(slot -> faults.add(
                        "property '%s': a %s changes a stored row, but the @Table is appendOnly. Remove one or the other."
                                .formatted(slot.name(), slot.kind().counts() ? "@Counter" : "@Version")));
    }

    private EntityModel.@Nullable Identity identity() {
        List<BigtablePersistentProperty> ids = properties.stream()
                .filter(BigtablePersistentProperty::isIdProperty)
                .toList();
        if (ids.size() != 1) {
            faults.add(
                    ids.isEmpty()
                            ? "it has no id. Mark the property that is the row key with org.springframework.data.annotation.Id."
                            : "%s are all marked @Id. Put them in one key record."
                                    .formatted(ids.stream()
                                            .map(BigtablePersistentProperty::getName)
                                            .toList()));
            return null;
        }
        BigtablePersistentProperty id = ids.get(0);
        if (Stream.of(Column.class, DynamicColumns.class, Counter.class, Version.class)
                .anyMatch(id::isAnnotationPresent)) {
            faultsOf(id).accept("the id is stored as the row key, not in a column. Remove its column annotations.");
        }
        KeyLayout key = new KeyLayoutReader(beans, faultsOf(id)).read(id.getName(), id.getType(), id::findAnnotation);
        KeyStrategy strategy = id.findAnnotation(KeyStrategy.class);
        IdGenerator generator = strategy == null
                ? null
                : attempt(
                        () -> {
                            Assert.isTrue(
                                    id.getType() == String.class, "@KeyStrategy fills a String id. Change its type.");
                            return new IdGenerator(strategy, properties);
                        },
                        faultsOf(id));
        return key == null ? null : new EntityModel.Identity(properties.indexOf(id), id.getName(), key, generator);
    }

    private ColumnLayout columns(Table table, boolean patched) {
        SlotReader reader = new SlotReader(table, codecs, beans);
        List<Slot> slots = new ArrayList<>();
        for (int i = 0; i < properties.size(); i++) {
            BigtablePersistentProperty property = properties.get(i);
            Slot slot = property.isIdProperty() ? null : reader.read(i, property, faultsOf(property));
            if (slot != null) {
                slots.add(slot);
            }
        }
        String defaultFamily = table.family();
        if (defaultFamily.isEmpty()) {
            defaultFamily = slots.stream()
                    .filter(slot -> slot.kind() != Slot.Kind.AGGREGATE_COUNTER)
                    .map(Slot::family)
                    .findFirst()
                    .orElse("");
        }
        if (defaultFamily.isEmpty() && faults.isEmpty()) {
            faults.add("it has no family for the cell that marks its existence. Set family on @Table.");
        }
        ColumnLayout columns = new ColumnLayout(
                slots,
                FamilyReader.read(entity.getType(), defaultFamily, slots, patched, faults::add),
                defaultFamily,
                table.reservedPrefix());
        for (Slot slot : slots) {
            if (columns.owns(slot, defaultFamily, columns.marker().qualifier())
                    || columns.owns(slot, defaultFamily, columns.format().qualifier())) {
                faults.add("property '%s': column %s is one of the library's own. Set another reservedPrefix on @Table."
                        .formatted(slot.name(), slot.column()));
            }
            for (Slot earlier : slots.subList(0, slots.indexOf(slot))) {
                if (Neighbours.overlap(columns, slot, columns, earlier)) {
                    faults.add("property '%s': column %s is also that of '%s'. Give each its own qualifier or prefix."
                            .formatted(slot.name(), slot.column(), earlier.name()));
                }
            }
        }
        return columns;
    }

    private void checkAuditing(EntityModel.@Nullable Identity identity) {
        if (entity.hasVersionProperty()
                || Persistable.class.isAssignableFrom(entity.getType())
                || identity == null
                || identity.generator() != null) {
            return;
        }
        for (BigtablePersistentProperty property : properties) {
            if (property.isAnnotationPresent(CreatedDate.class) || property.isAnnotationPresent(CreatedBy.class)) {
                faultsOf(property)
                        .accept("it would never be filled, as nothing tells a new entity from a stored one. Add"
                                + " a @Version property or a @KeyStrategy, or implement Persistable.");
            }
        }
    }

    /** Every write renews the format version, except that increments leave it alone and versions have their own times. */
    private void checkFormatOutlivesData(ColumnLayout columns) {
        FamilyLayout home = columns.family(columns.format().family());
        Duration age = home == null ? null : home.maxAge();
        if (age == null) {
            return;
        }
        List<String> outliving = columns.slots().stream()
                .filter(slot -> {
                    FamilyLayout family = columns.family(slot.family());
                    Duration own = family == null ? null : family.maxAge();
                    return own == null
                            || own.compareTo(age) > 0
                            || slot.kind().counts()
                            || slot.kind().keepsHistory();
                })
                .map(Slot::name)
                .toList();
        if (!outliving.isEmpty()) {
            faults.add(
                    "its format version can expire with family '%s' before %s, which would then be patched twice. Make a family with no maxAge the default on @Table."
                            .formatted(columns.format().family(), outliving));
        }
    }

    private Consumer<String> faultsOf(BigtablePersistentProperty property) {
        return fault -> faults.add("property '" + property.getName() + "': " + fault);
    }

    private static <V> @Nullable V attempt(Supplier<V> step, Consumer<String> faults) {
        try {
            return step.get();
        } catch (IllegalArgumentException e) {
            faults.accept(String.valueOf(e.getMessage()));
            return null;
        }
    }
}
