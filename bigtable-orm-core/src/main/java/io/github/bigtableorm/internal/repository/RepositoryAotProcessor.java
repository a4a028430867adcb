package io.github.bigtableorm.internal.repository;

import io.github.bigtableorm.repository.support.SimpleAsyncBigtableRepository;
import io.github.bigtableorm.repository.support.SimpleBigtableRepository;
import io.github.bigtableorm.repository.support.SimpleReactiveBigtableRepository;
import org.springframework.aot.generate.GenerationContext;
import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.ReflectionHints;
import org.springframework.aot.hint.TypeReference;
import org.springframework.data.repository.config.AotRepositoryContext;
import org.springframework.data.repository.config.RepositoryRegistrationAotProcessor;

/** Adds the hints of a repository's entity and of the classes behind the three faces. */
final class RepositoryAotProcessor extends RepositoryRegistrationAotProcessor {

    @Override
    protected void configureTypeContributions(AotRepositoryContext repository, GenerationContext generation) {
        super.configureTypeContributions(repository, generation);
        ReflectionHints hints = generation.getRuntimeHints().reflection();
        EntityHints.register(repository.getRepositoryInformation().getDomainType(), hints);
        // By reference, since inspecting the reactive one would need Reactor.
        hints.registerTypes(
                TypeReference.listOf(
                        SimpleBigtableRepository.class,
                        SimpleAsyncBigtableRepository.class,
                        SimpleReactiveBigtableRepository.class),
                type -> type.withMembers(
                        MemberCategory.INVOKE_DECLARED_CONSTRUCTORS, MemberCategory.INVOKE_PUBLIC_METHODS));
    }
}
