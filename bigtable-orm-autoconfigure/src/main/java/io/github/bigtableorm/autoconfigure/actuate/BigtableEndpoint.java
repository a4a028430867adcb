package io.github.bigtableorm.autoconfigure.actuate;

import io.github.bigtableorm.codec.Encoding;
import io.github.bigtableorm.engine.BigtableEngine;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.Slot;
import io.github.bigtableorm.internal.repository.BigtableQueryMethod;
import io.github.bigtableorm.mapping.BigtableMappingContext;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.repository.support.BigtableRepositoryFactoryBean;
import io.github.bigtableorm.repository.support.FinderPlan;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.actuate.endpoint.Access;
import org.springframework.boot.actuate.endpoint.OperationResponseBody;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;

/** Lists each entity's table, key format, columns and finder plans. It sends no request and shows no data. */
@Endpoint(id = "bigtable", defaultAccess = Access.READ_ONLY)
public class BigtableEndpoint {

    private final ListableBeanFactory beans;

    public BigtableEndpoint(ListableBeanFactory beans) {
        this.beans = beans;
    }

    @ReadOperation
    public Descriptor entities() {
        Map<String, List<EntityDescriptor>> engines = new TreeMap<>();
        beans.getBeansOfType(BigtableEngine.class).forEach((name, engine) -> {
            BigtableMappingContext mapping = engine.mappingContext();
            engines.put(
                    name,
                    mapping.layouts().stream()
                            .map(layout -> describe(layout, mapping))
                            .toList());
        });
        return new Descriptor(engines);
    }

    private EntityDescriptor describe(EntityLayout<?> layout, BigtableMappingContext mapping) {
        Map<String, List<FinderPlan>> repositories = new TreeMap<>();
        for (BigtableRepositoryFactoryBean<?, ?, ?> repository :
                beans.getBeansOfType(BigtableRepositoryFactoryBean.class).values()) {
            // Each mapping context has its own persistent entities, so this also tells the instances apart.
            if (repository.getPersistentEntity() == mapping.getPersistentEntity(layout.type())) {
                repositories.put(repository.getObjectType().getName(), plans(repository));
            }
        }
        return new EntityDescriptor(
                layout.type().getName(),
                layout.table(),
                layout.keyFormat(),
                layout.sharesRows(),
                EntityModel.of(layout).properties().stream()
                        .map(ColumnDescriptor::of)
                        .toList(),
                repositories);
    }

    private static List<FinderPlan> plans(BigtableRepositoryFactoryBean<?, ?, ?> repository) {
        // A lazy repository has no finders until it is created.
        repository.getObject();
        return repository.getQueryMethods().stream()
                .filter(BigtableQueryMethod.class::isInstance)
                .map(method -> ((BigtableQueryMethod) method).plan())
                .sorted(Comparator.comparing(FinderPlan::method))
                .toList();
    }

    /** The entities, by the name of their engine's bean. */
    public record Descriptor(Map<String, List<EntityDescriptor>> engines) implements OperationResponseBody {}

    /** One entity, with the finders of each of its repositories. */
    public record EntityDescriptor(
            String type,
            String table,
            String key,
            boolean sharesRows,
            List<ColumnDescriptor> columns,
            Map<String, List<FinderPlan>> repositories) {}

    /**
     * One stored property.
     *
     * @param qualifier for dynamic columns, their prefix
     * @param encoding its name, or the class of a custom codec
     */
    public record ColumnDescriptor(String property, String family, String qualifier, String kind, String encoding) {

        static ColumnDescriptor of(Slot slot) {
            Encoding encoding = slot.encoding();
            return new ColumnDescriptor(
                    slot.name(),
                    slot.family(),
                    slot.column().qualifier().toStringUtf8(),
                    slot.kind().name(),
                    encoding != null ? encoding.name() : slot.codec().getClass().getName());
        }
    }
}
