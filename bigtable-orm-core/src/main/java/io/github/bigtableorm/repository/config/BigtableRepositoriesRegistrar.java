package io.github.bigtableorm.repository.config;

import io.github.bigtableorm.internal.repository.BigtableRepositoryConfigurationExtension;
import java.lang.annotation.Annotation;
import org.springframework.data.repository.config.RepositoryBeanDefinitionRegistrarSupport;
import org.springframework.data.repository.config.RepositoryConfigurationExtension;

/** Acts on {@link EnableBigtableRepositories}. */
final class BigtableRepositoriesRegistrar extends RepositoryBeanDefinitionRegistrarSupport {

    @Override
    protected Class<? extends Annotation> getAnnotation() {
        return EnableBigtableRepositories.class;
    }

    @Override
    protected RepositoryConfigurationExtension getExtension() {
        return new BigtableRepositoryConfigurationExtension();
    }
}
