package io.github.bigtableorm.internal.repository;

import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.repository.AsyncBigtableRepository;
import io.github.bigtableorm.repository.BigtableRepository;
import io.github.bigtableorm.repository.ReactiveBigtableRepository;
import io.github.bigtableorm.repository.support.BigtableRepositoryFactoryBean;
import io.github.bigtableorm.repository.support.SimpleBigtableRepository;
import io.github.bigtableorm.template.BigtableTemplate;
import java.lang.annotation.Annotation;
import java.util.Collection;
import java.util.List;
import org.springframework.beans.factory.aot.BeanRegistrationAotProcessor;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.RuntimeBeanReference;
import org.springframework.beans.factory.support.BeanDefinitionBuilder;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.data.repository.config.RepositoryConfigurationExtensionSupport;
import org.springframework.data.repository.config.RepositoryConfigurationSource;
import org.springframework.data.repository.core.RepositoryMetadata;

/** Tells Spring Data which repositories are Bigtable's, and how to wire them. One extension serves all three faces. */
public class BigtableRepositoryConfigurationExtension extends RepositoryConfigurationExtensionSupport {

    static final String MODULE = "bigtable";
    static final String TEMPLATE_PROPERTY = "template";

    @Override
    public String getModuleName() {
        return "Bigtable";
    }

    @Override
    @SuppressWarnings("deprecation") // Deprecated, but still abstract.
    protected String getModulePrefix() {
        return MODULE;
    }

    @Override
    public String getRepositoryBaseClassName() {
        return SimpleBigtableRepository.class.getName();
    }

    @Override
    public String getRepositoryFactoryBeanClassName() {
        return BigtableRepositoryFactoryBean.class.getName();
    }

    @Override
    public Class<? extends BeanRegistrationAotProcessor> getRepositoryAotProcessor() {
        return RepositoryAotProcessor.class;
    }

    @Override
    protected Collection<Class<? extends Annotation>> getIdentifyingAnnotations() {
        return List.of(Table.class);
    }

    @Override
    protected Collection<Class<?>> getIdentifyingTypes() {
        return List.of(BigtableRepository.class, AsyncBigtableRepository.class, ReactiveBigtableRepository.class);
    }

    @Override
    protected boolean useRepositoryConfiguration(RepositoryMetadata metadata) {
        return true;
    }

    @Override
    public void registerBeansForRoot(BeanDefinitionRegistry registry, RepositoryConfigurationSource source) {
        super.registerBeansForRoot(registry, source);
        if (!registry.containsBeanDefinition(EntityPreloader.class.getName())) {
            RootBeanDefinition preloader = new RootBeanDefinition(EntityPreloader.class);
            preloader.setRole(BeanDefinition.ROLE_INFRASTRUCTURE);
            registry.registerBeanDefinition(EntityPreloader.class.getName(), preloader);
        }
    }

    @Override
    public void postProcess(BeanDefinitionBuilder builder, RepositoryConfigurationSource source) {
        // No finder reads named queries, and each repository would search the whole class path for them.
        builder.getRawBeanDefinition().getPropertyValues().removePropertyValue("namedQueries");
        builder.addPropertyValue(
                TEMPLATE_PROPERTY,
                source.getAttribute("bigtableTemplateRef")
                        .map(RuntimeBeanReference::new)
                        .orElseGet(() -> new RuntimeBeanReference(BigtableTemplate.class)));
    }
}
