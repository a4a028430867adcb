package io.github.bigtableorm.mapping;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.core.annotation.AnnotationFilter;
import org.springframework.core.annotation.MergedAnnotation;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.core.annotation.MergedAnnotations.SearchStrategy;
import org.springframework.core.annotation.RepeatableContainers;
import org.springframework.data.core.TypeInformation;
import org.springframework.data.mapping.Association;
import org.springframework.data.mapping.PersistentEntity;
import org.springframework.data.mapping.model.AnnotationBasedPersistentProperty;
import org.springframework.data.mapping.model.Property;
import org.springframework.data.mapping.model.SimpleTypeHolder;

/** A property as Spring Data sees it. Its value is one cell or part of a key, never an entity to descend into. */
public final class BigtablePersistentProperty extends AnnotationBasedPersistentProperty<BigtablePersistentProperty> {

    /** Filled on first use, which comes while the superclass's constructor runs. */
    private volatile @Nullable Set<Class<?>> annotationTypes;

    BigtablePersistentProperty(
            Property property, PersistentEntity<?, BigtablePersistentProperty> owner, SimpleTypeHolder simpleTypes) {
        super(property, owner, simpleTypes);
    }

    @Override
    public <A extends Annotation> @Nullable A findAnnotation(Class<A> type) {
        return mayHave(type) ? super.findAnnotation(type) : null;
    }

    @Override
    public boolean isAnnotationPresent(Class<? extends Annotation> type) {
        return mayHave(type) && super.isAnnotationPresent(type);
    }

    /** Mapping asks each property for over a dozen annotations, and Spring Data would search anew for each absent one. */
    private boolean mayHave(Class<? extends Annotation> type) {
        Set<Class<?>> types = annotationTypes;
        if (types == null) {
            types = new HashSet<>();
            addAnnotationTypes(getField(), types);
            addAnnotationTypes(getGetter(), types);
            addAnnotationTypes(getSetter(), types);
            annotationTypes = types;
        }
        // Merged annotations leave out those of java.lang.
        return types.contains(type) || AnnotationFilter.PLAIN.matches(type);
    }

    private static void addAnnotationTypes(@Nullable AnnotatedElement member, Set<Class<?>> types) {
        if (member != null) {
            for (MergedAnnotation<?> annotation :
                    MergedAnnotations.from(member, SearchStrategy.TYPE_HIERARCHY, RepeatableContainers.none())) {
                types.add(annotation.getType());
            }
        }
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
