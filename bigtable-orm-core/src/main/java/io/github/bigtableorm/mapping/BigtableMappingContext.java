package io.github.bigtableorm.mapping;

import io.github.bigtableorm.codec.JsonMapperCustomizer;
import io.github.bigtableorm.internal.codec.CellCodecs;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.LayoutReader;
import io.github.bigtableorm.internal.model.Neighbours;
import io.github.bigtableorm.internal.model.PatchChain;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.data.core.TypeInformation;
import org.springframework.data.mapping.context.AbstractMappingContext;
import org.springframework.data.mapping.model.BasicPersistentEntity;
import org.springframework.data.mapping.model.Property;
import org.springframework.data.mapping.model.SimpleTypeHolder;

/**
 * Reads entities' annotations and holds their {@link EntityLayout layouts}. Configure it before the first layout is
 * asked for. Entities that share rows know of each other only within one context.
 */
public class BigtableMappingContext
        extends AbstractMappingContext<
                BasicPersistentEntity<?, BigtablePersistentProperty>, BigtablePersistentProperty> {

    private final Map<Class<?>, EntityModel<?>> layouts = new ConcurrentHashMap<>();
    private final Map<Class<?>, Object> instances = new HashMap<>();
    private BiFunction<Class<?>, String, String> tableNames = (type, declared) -> declared;
    private CellCodecs codecs = new CellCodecs(List.of());
    private List<RowPatch<?>> patches = List.of();
    private @Nullable BeanFactory beanFactory;

    /** Sets what gives a table's real name from the entity and the name in its {@link Table}. */
    public void setTableNames(BiFunction<Class<?>, String, String> tableNames) {
        this.tableNames = tableNames;
    }

    public void setJsonCustomizers(List<JsonMapperCustomizer> customizers) {
        this.codecs = new CellCodecs(List.copyOf(customizers));
    }

    /** Sets the patches of all entities, in any order. */
    public void setPatches(List<? extends RowPatch<?>> patches) {
        patches.forEach(PatchChain::entityOf);
        this.patches = List.copyOf(patches);
    }

    @Override
    public void setBeanFactory(BeanFactory beanFactory) {
        super.setBeanFactory(beanFactory);
        this.beanFactory = beanFactory;
    }

    /** Reads every entity of the initial set, so that mistakes show at start-up. */
    @Override
    public void initialize() {
        super.initialize();
        declare(getPersistentEntities().stream()
                .filter(entity -> !Modifier.isAbstract(entity.getType().getModifiers())
                        && entity.isAnnotationPresent(Table.class))
                .<Class<?>>map(BasicPersistentEntity::getType)
                .toList());
    }

    /**
     * Reads some entities, and takes it that no others share their rows. Until an entity is declared, here or in the
     * initial set, deleting one removes only its own columns.
     *
     * @throws EntityMappingException for the first that has faults, with those of the others suppressed
     */
    public void declare(Collection<? extends Class<?>> entities) {
        List<EntityMappingException> failures = new ArrayList<>();
        for (Class<?> entity : entities) {
            try {
                layout(entity);
            } catch (EntityMappingException e) {
                failures.add(e);
            }
        }
        if (!failures.isEmpty()) {
            failures.stream().skip(1).forEach(failures.get(0)::addSuppressed);
            throw failures.get(0);
        }
        entities.forEach(entity -> EntityModel.of(layout(entity)).markDeclared());
    }

    /**
     * The layout of an entity, read on first use.
     *
     * @throws EntityMappingException with all of its faults
     */
    @SuppressWarnings("unchecked")
    public <T> EntityLayout<T> layout(Class<T> type) {
        EntityModel<?> known = layouts.get(type);
        return (EntityModel<T>) (known != null ? known : register(type));
    }

    /** The layouts read so far, by table and then by name. */
    public List<EntityLayout<?>> layouts() {
        return layouts.values().stream()
                .<EntityLayout<?>>map(layout -> layout)
                .sorted(Comparator.<EntityLayout<?>, String>comparing(EntityLayout::table)
                        .thenComparing(EntityLayout::name))
                .toList();
    }

    private synchronized EntityModel<?> register(Class<?> type) {
        EntityModel<?> known = layouts.get(type);
        if (known != null) {
            return known;
        }
        Table table = AnnotatedElementUtils.findMergedAnnotation(type, Table.class);
        if (table == null) {
            throw new EntityMappingException(
                    type, List.of("it is not an entity. Annotate it with " + Table.class.getName() + "."));
        }
        EntityModel<?> layout = new LayoutReader<>(getRequiredPersistentEntity(type), codecs, this::instanceOf)
                .read(
                        table,
                        tableNames.apply(type, table.value()),
                        patches.stream()
                                .filter(patch -> PatchChain.entityOf(patch) == type)
                                .toList());

        List<String> faults = new ArrayList<>();
        List<EntityModel<?>> sharers = new ArrayList<>();
        for (EntityModel<?> other : layouts.values()) {
            if (other.table().equals(layout.table())) {
                Neighbours.checkFamilies(layout, other, faults::add);
                if (other.key().overlaps(layout.key())) {
                    Neighbours.checkSharedRows(layout, other, faults::add);
                    sharers.add(other);
                }
            }
        }
        if (!faults.isEmpty()) {
            throw new EntityMappingException(type, faults);
        }
        if (table.sharedRow() || !sharers.isEmpty()) {
            layout.markSharesRows();
            sharers.forEach(EntityModel::markSharesRows);
        }
        layouts.put(type, layout);
        return layout;
    }

    private Object instanceOf(Class<?> type) {
        return instances.computeIfAbsent(type, key -> {
            Object bean = beanFactory == null
                    ? null
                    : beanFactory.getBeanProvider(type).getIfAvailable();
            return bean != null ? bean : BeanUtils.instantiateClass(type);
        });
    }

    @Override
    protected <T> BasicPersistentEntity<?, BigtablePersistentProperty> createPersistentEntity(TypeInformation<T> type) {
        return new BasicPersistentEntity<T, BigtablePersistentProperty>(type) {
            /** A second id is reported with the entity's other faults, not by itself. */
            @Override
            protected @Nullable BigtablePersistentProperty returnPropertyIfBetterIdPropertyCandidateOrNull(
                    BigtablePersistentProperty property) {
                return property.isIdProperty() ? property : null;
            }
        };
    }

    @Override
    protected BigtablePersistentProperty createPersistentProperty(
            Property property,
            BasicPersistentEntity<?, BigtablePersistentProperty> owner,
            SimpleTypeHolder simpleTypes) {
        return new BigtablePersistentProperty(property, owner, simpleTypes);
    }
}
