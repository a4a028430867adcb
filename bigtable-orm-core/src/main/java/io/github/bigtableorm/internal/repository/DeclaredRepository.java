package io.github.bigtableorm.internal.repository;

import static java.util.Objects.requireNonNull;

import io.github.bigtableorm.repository.support.BigtableRepositoryFactoryBean;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.config.RuntimeBeanReference;
import org.springframework.data.repository.core.support.AbstractRepositoryMetadata;

/**
 * A repository bean as its definition describes it, before anything is created.
 *
 * @param templateRef the name of its template, or null if that is found by type
 */
public record DeclaredRepository(Class<?> entity, @Nullable String templateRef) {

    /** All the Bigtable repositories of a container, by bean name. */
    public static Map<String, DeclaredRepository> in(ConfigurableListableBeanFactory beans) {
        Map<String, DeclaredRepository> found = new LinkedHashMap<>();
        for (String name : beans.getBeanDefinitionNames()) {
            BeanDefinition definition = beans.getBeanDefinition(name);
            if (definition.getPropertyValues().get(BigtableRepositoryConfigurationExtension.TEMPLATE_PROPERTY)
                            instanceof RuntimeBeanReference template
                    && BigtableRepositoryFactoryBean.class.isAssignableFrom(
                            definition.getResolvableType().toClass())) {
                Class<?> repository = requireNonNull(beans.getType(name, false));
                found.put(
                        name,
                        new DeclaredRepository(
                                AbstractRepositoryMetadata.getMetadata(repository)
                                        .getDomainType(),
                                template.getBeanType() == null ? template.getBeanName() : null));
            }
        }
        return found;
    }
}
