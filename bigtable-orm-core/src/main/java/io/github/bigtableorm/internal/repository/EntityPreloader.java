package io.github.bigtableorm.internal.repository;

import static java.util.Objects.requireNonNull;

import io.github.bigtableorm.repository.support.BigtableRepositoryFactoryBean;
import io.github.bigtableorm.template.BigtableTemplate;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.BeanFactoryAware;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.util.function.SingletonSupplier;

/**
 * Maps the entities of all of a template's repositories before the first of them is created. An entity that did not yet
 * know of another in the same rows would delete that one's cells along with its own.
 */
final class EntityPreloader implements BeanPostProcessor, BeanFactoryAware {

    private @Nullable ConfigurableListableBeanFactory beans;
    private final Supplier<Map<String, DeclaredRepository>> repositories =
            SingletonSupplier.of(() -> DeclaredRepository.in(requireNonNull(beans)));
    private final Set<Optional<String>> loadedTemplates = ConcurrentHashMap.newKeySet();

    @Override
    public void setBeanFactory(BeanFactory beans) {
        this.beans = (ConfigurableListableBeanFactory) beans;
    }

    @Override
    public Object postProcessBeforeInitialization(Object bean, String name) {
        DeclaredRepository first = bean instanceof BigtableRepositoryFactoryBean
                ? repositories.get().get(name)
                : null;
        if (first != null && !loadedTemplates.contains(Optional.ofNullable(first.templateRef()))) {
            load(first.templateRef());
        }
        return bean;
    }

    private void load(@Nullable String templateRef) {
        BeanFactory container = requireNonNull(beans);
        BigtableTemplate template = templateRef == null
                ? container.getBean(BigtableTemplate.class)
                : container.getBean(templateRef, BigtableTemplate.class);
        template.getEngine()
                .mappingContext()
                .declare(repositories.get().values().stream()
                        .filter(repository -> Objects.equals(repository.templateRef(), templateRef))
                        .map(DeclaredRepository::entity)
                        .toList());
        loadedTemplates.add(Optional.ofNullable(templateRef));
    }
}
