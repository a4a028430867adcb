package io.github.bigtableorm.autoconfigure;

import io.github.bigtableorm.internal.repository.DeclaredRepository;
import io.github.bigtableorm.mapping.Table;
import java.util.Collection;
import java.util.Comparator;
import java.util.Set;
import java.util.TreeSet;
import org.springframework.boot.persistence.autoconfigure.EntityScanner;
import org.springframework.context.ConfigurableApplicationContext;

/** Finds the entities of the auto-configured instance. */
final class EntityFinder {

    private EntityFinder() {}

    /** Those in the scanned packages and those of repositories, less those that only other templates serve. */
    static Set<Class<?>> find(ConfigurableApplicationContext context) throws ClassNotFoundException {
        Set<Class<?>> scanned = new EntityScanner(context).scan(Table.class);
        Set<Class<?>> entities = new TreeSet<>(Comparator.comparing(Class::getName));
        for (Class<?> type : scanned) {
            // A subclass that only inherits the annotation of an entity is saved as that entity.
            if (type.getDeclaredAnnotation(Table.class) != null || !scanned.contains(type.getSuperclass())) {
                entities.add(type);
            }
        }
        Collection<DeclaredRepository> repositories =
                DeclaredRepository.in(context.getBeanFactory()).values();
        repositories.forEach(repository -> entities.remove(repository.entity()));
        repositories.stream()
                .filter(repository -> repository.templateRef() == null
                        || repository.templateRef().equals(BigtableDataAutoConfiguration.TEMPLATE))
                .forEach(repository -> entities.add(repository.entity()));
        return entities;
    }
}
