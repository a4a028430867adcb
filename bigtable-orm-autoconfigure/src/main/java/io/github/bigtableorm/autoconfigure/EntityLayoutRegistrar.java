package io.github.bigtableorm.autoconfigure;

import io.github.bigtableorm.mapping.BigtableMappingContext;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.repository.config.BigtableManagedTypes;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.aot.BeanRegistrationAotProcessor;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.core.ResolvableType;

/** Defines one {@link EntityLayout} bean for each entity, with the entity as its type argument. */
final class EntityLayoutRegistrar implements BeanFactoryPostProcessor {

    @Override
    public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
        beans.getBean(BigtableManagedTypes.class)
                .forEach(entity -> ((BeanDefinitionRegistry) beans)
                        .registerBeanDefinition(entity.getName() + ".layout", definition(entity, beans)));
    }

    private static BeanDefinition definition(Class<?> entity, BeanFactory beans) {
        RootBeanDefinition definition = new RootBeanDefinition(EntityLayout.class);
        definition.setTargetType(ResolvableType.forClassWithGenerics(EntityLayout.class, entity));
        definition.setInstanceSupplier(
                () -> beans.getBean(BigtableMappingContext.class).layout(entity));
        definition.setLazyInit(true);
        // It gives way to an application's own, as the other beans do.
        definition.setFallback(true);
        // Generated code could not name a package-private entity, so this post-processor runs after AOT too.
        definition.setAttribute(BeanRegistrationAotProcessor.IGNORE_REGISTRATION_ATTRIBUTE, true);
        return definition;
    }
}
