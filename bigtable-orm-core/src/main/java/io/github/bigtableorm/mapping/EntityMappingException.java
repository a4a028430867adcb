package io.github.bigtableorm.mapping;

import java.util.List;
import org.springframework.data.mapping.MappingException;

/** All the mistakes in one entity's mapping. */
public final class EntityMappingException extends MappingException {

    private final Class<?> entityType;
    private final List<String> faults;

    public EntityMappingException(Class<?> entityType, List<String> faults) {
        super(entityType.getName() + " cannot be mapped to Bigtable:\n - " + String.join("\n - ", faults));
        this.entityType = entityType;
        this.faults = List.copyOf(faults);
    }

    public Class<?> getEntityType() {
        return entityType;
    }

    /** Each names the property and the remedy. */
    public List<String> getFaults() {
        return faults;
    }
}
