package io.github.bigtableorm.autoconfigure;

import io.github.bigtableorm.internal.repository.BigtableRepositoryConfigurationExtension;
import io.github.bigtableorm.repository.config.EnableBigtableRepositories;
import io.github.bigtableorm.repository.support.BigtableRepositoryFactoryBean;
import java.lang.annotation.Annotation;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.data.AbstractRepositoryConfigurationSourceSupport;
import org.springframework.context.annotation.Import;
import org.springframework.data.repository.config.RepositoryConfigurationExtension;

/** Repositories in the application's packages, unless it has its own {@link EnableBigtableRepositories}. */
@AutoConfiguration(after = BigtableDataAutoConfiguration.class)
@ConditionalOnBooleanProperty(name = "bigtable.repositories.enabled", matchIfMissing = true)
@ConditionalOnMissingBean(BigtableRepositoryFactoryBean.class)
@Import(BigtableRepositoriesAutoConfiguration.Registrar.class)
public final class BigtableRepositoriesAutoConfiguration {

    static final class Registrar extends AbstractRepositoryConfigurationSourceSupport {

        @Override
        protected Class<? extends Annotation> getAnnotation() {
            return EnableBigtableRepositories.class;
        }

        @Override
        protected Class<?> getConfiguration() {
            return Defaults.class;
        }

        @Override
        protected RepositoryConfigurationExtension getRepositoryConfigurationExtension() {
            return new BigtableRepositoryConfigurationExtension();
        }

        @EnableBigtableRepositories
        private static final class Defaults {}
    }
}
