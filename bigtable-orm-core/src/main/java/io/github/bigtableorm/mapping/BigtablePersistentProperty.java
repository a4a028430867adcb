package io.github.bigtableorm.mapping;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import org.springframework.data.core.TypeInformation;
import org.springframework.data.mapping.Association;
import org.springframework.data.mapping.PersistentEntity;
import org.springframework.data.mapping.model.AnnotationBasedPersistentProperty;
import org.springframework.data.mapping.model.Property;
import org.springframework.data.mapping.model.SimpleTypeHolder;

/** A property as Spring Data sees it. Its value is one cell or part of a key, never an entity to descend into. */
public final class BigtablePersistentProperty extends AnnotationBasedPersistentProperty<BigtablePersistentProperty> {

    BigtablePersistentProperty(
            Property property, PersistentEntity<?, BigtablePersistentProperty> owner, SimpleTypeHolder simpleTypes) {
        super(property, owner, simpleTypes);
    }

    @Override
    protected Association<BigtablePersistentProperty> createAssociation() {
        return new Association<>(this, null);
    }

    /** Java's own modifier counts too: a cache or a lock must not become a column. */
    @Override
    public boolean isTransient() {
        Field field = getField();
        return super.isTransient() || (field != null && Modifier.isTransient(field.getModifiers()));
    }

    @Override
    public boolean isAssociation() {
        return false;
    }

    @Override
    public boolean isEntity() {
        return false;
    }

    @Override
    public Iterable<? extends TypeInformation<?>> getPersistentEntityTypeInformation() {
        return List.of();
    }
}
