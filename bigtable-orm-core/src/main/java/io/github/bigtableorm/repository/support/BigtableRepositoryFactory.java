package io.github.bigtableorm.repository.support;

import io.github.bigtableorm.engine.BigtableEngine;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.operation.Engine;
import io.github.bigtableorm.mapping.BigtablePersistentProperty;
import io.github.bigtableorm.repository.AsyncBigtableRepository;
import io.github.bigtableorm.template.BigtableTemplate;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.data.mapping.PersistentEntity;
import org.springframework.data.repository.CrudRepository;
import org.springframework.data.repository.core.EntityInformation;
import org.springframework.data.repository.core.RepositoryInformation;
import org.springframework.data.repository.core.RepositoryMetadata;
import org.springframework.data.repository.core.support.EventPublishingRepositoryProxyPostProcessor;
import org.springframework.data.repository.core.support.PersistentEntityInformation;
import org.springframework.data.repository.core.support.RepositoryFactorySupport;
import org.springframework.data.repository.core.support.RepositoryMethodInvocationListener;
import org.springframework.data.repository.core.support.RepositoryProxyPostProcessor;
import org.springframework.data.repository.query.QueryLookupStrategy;
import org.springframework.data.repository.query.ValueExpressionDelegate;
import org.springframework.util.ClassUtils;

/** Creates repositories of all three faces. With no container, this is all that it takes. */
public class BigtableRepositoryFactory extends RepositoryFactorySupport {

    private final BigtableEngine engine;

    public BigtableRepositoryFactory(BigtableTemplate template) {
        this.engine = template.getEngine();
    }

    /**
     * Spring Data reports a call as a success as soon as it returns a future, so listeners such as Spring Boot's
     * repository timer hear nothing of those. The engine observes their real outcome.
     */
    @Override
    public void addInvocationListener(RepositoryMethodInvocationListener listener) {
        super.addInvocationListener(call -> {
            Class<?> result = call.getMethod().getReturnType();
            if (!Future.class.isAssignableFrom(result) && !CompletionStage.class.isAssignableFrom(result)) {
                listener.afterInvocation(call);
            }
        });
    }

    @Override
    public void addRepositoryProxyPostProcessor(RepositoryProxyPostProcessor processor) {
        super.addRepositoryProxyPostProcessor(
                processor instanceof EventPublishingRepositoryProxyPostProcessor
                        ? new DomainEventTiming(processor)
                        : processor);
    }

    @Override
    @SuppressWarnings("unchecked")
    public EntityInformation<?, ?> getEntityInformation(RepositoryMetadata metadata) {
        return new PersistentEntityInformation<>((PersistentEntity<Object, BigtablePersistentProperty>)
                engine.mappingContext().getRequiredPersistentEntity(metadata.getDomainType()));
    }

    @Override
    protected Object getTargetRepository(RepositoryInformation information) {
        EntityModel<?> model = EntityModel.of(engine.mappingContext().layout(information.getDomainType()));
        if (!ClassUtils.isAssignable(information.getIdType(), model.key().type())) {
            throw new InvalidDataAccessApiUsageException(
                    "%s is declared with ids of type %s, but the id of %s is a %s. Change the repository's second type argument."
                            .formatted(
                                    information.getRepositoryInterface().getSimpleName(),
                                    information.getIdType().getSimpleName(),
                                    model.name(),
                                    model.key().type().getSimpleName()));
        }
        RedeclaredMethods.check(information);
        Transactions.refuseOn(information.getRepositoryInterface());
        return getTargetRepositoryViaReflection(information, model.type(), engine);
    }

    @Override
    protected Class<?> getRepositoryBaseClass(RepositoryMetadata metadata) {
        Class<?> repository = metadata.getRepositoryInterface();
        if (AsyncBigtableRepository.class.isAssignableFrom(repository)) {
            return SimpleAsyncBigtableRepository.class;
        }
        // One finder that returns a Mono makes Spring Data call the whole interface reactive.
        return metadata.isReactiveRepository() && !CrudRepository.class.isAssignableFrom(repository)
                ? SimpleReactiveBigtableRepository.class
                : SimpleBigtableRepository.class;
    }

    @Override
    protected Optional<QueryLookupStrategy> getQueryLookupStrategy(
            QueryLookupStrategy.@Nullable Key key, ValueExpressionDelegate expressions) {
        return Optional.of((method, metadata, projections, namedQueries) ->
                new DerivedFinder<>(Engine.of(engine), metadata.getDomainType(), method, metadata, projections));
    }
}
