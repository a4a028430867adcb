package io.github.bigtableorm.repository.config;

import java.lang.annotation.Annotation;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.support.AbstractBeanDefinition;
import org.springframework.beans.factory.support.BeanDefinitionBuilder;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.data.auditing.config.AuditingBeanDefinitionRegistrarSupport;
import org.springframework.data.auditing.config.AuditingConfiguration;
import org.springframework.data.core.ReactiveWrappers;

/** Acts on {@link EnableBigtableAuditing}. */
final class BigtableAuditingRegistrar extends AuditingBeanDefinitionRegistrarSupport {

    @Override
    protected Class<? extends Annotation> getAnnotation() {
        return EnableBigtableAuditing.class;
    }

    @Override
    protected String getAuditingHandlerBeanName() {
        return "bigtableAuditingHandler";
    }

    @Override
    protected BeanDefinitionBuilder getAuditHandlerBeanDefinitionBuilder(AuditingConfiguration configuration) {
        return configureDefaultAuditHandlerAttributes(
                        configuration, BeanDefinitionBuilder.rootBeanDefinition(AuditingCallback.Handler.class))
                .setAutowireMode(AbstractBeanDefinition.AUTOWIRE_CONSTRUCTOR);
    }

    @Override
    protected void registerAuditListenerBeanDefinition(BeanDefinition handler, BeanDefinitionRegistry registry) {
        register(AuditingCallback.class, registry);
        if (ReactiveWrappers.isAvailable(ReactiveWrappers.ReactiveLibrary.PROJECT_REACTOR)) {
            register(ReactiveAuditing.class, registry);
        }
    }

    private void register(Class<?> type, BeanDefinitionRegistry registry) {
        registerInfrastructureBeanWithId(
                BeanDefinitionBuilder.rootBeanDefinition(type)
                        .addConstructorArgReference(getAuditingHandlerBeanName())
                        .setAutowireMode(AbstractBeanDefinition.AUTOWIRE_CONSTRUCTOR)
                        .getBeanDefinition(),
                type.getName(),
                registry);
    }
}
