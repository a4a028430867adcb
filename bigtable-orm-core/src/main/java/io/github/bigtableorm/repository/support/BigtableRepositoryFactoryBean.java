package io.github.bigtableorm.repository.support;

import io.github.bigtableorm.template.BigtableTemplate;
import org.jspecify.annotations.Nullable;
import org.springframework.data.repository.Repository;
import org.springframework.data.repository.core.support.RepositoryFactoryBeanSupport;
import org.springframework.data.repository.core.support.RepositoryFactorySupport;
import org.springframework.util.Assert;

/**
 * Exposes a repository as a bean.
 *
 * @param <R> the repository interface
 * @param <T> the entity
 * @param <K> its id
 */
public class BigtableRepositoryFactoryBean<R extends Repository<T, K>, T, K>
        extends RepositoryFactoryBeanSupport<R, T, K> {

    private @Nullable BigtableTemplate template;

    public BigtableRepositoryFactoryBean(Class<? extends R> repositoryInterface) {
        super(repositoryInterface);
    }

    public void setTemplate(BigtableTemplate template) {
        this.template = template;
        setMappingContext(template.getEngine().mappingContext());
    }

    @Override
    protected RepositoryFactorySupport createRepositoryFactory() {
        Assert.state(template != null, "A BigtableTemplate is required");
        return new BigtableRepositoryFactory(template);
    }
}
