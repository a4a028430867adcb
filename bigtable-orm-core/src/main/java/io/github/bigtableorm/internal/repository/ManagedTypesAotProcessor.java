package io.github.bigtableorm.internal.repository;

import org.springframework.aot.generate.GenerationContext;
import org.springframework.core.ResolvableType;
import org.springframework.data.aot.AotContext;
import org.springframework.data.aot.ManagedTypesBeanRegistrationAotProcessor;

/** Replaces the scan behind the bean {@code bigtableManagedTypes} with its result, and adds its entities' hints. */
final class ManagedTypesAotProcessor extends ManagedTypesBeanRegistrationAotProcessor {

    ManagedTypesAotProcessor() {
        setModuleIdentifier(BigtableRepositoryConfigurationExtension.MODULE);
    }

    @Override
    protected void registerTypeHints(ResolvableType type, AotContext aot, GenerationContext generation) {
        // The inherited method would take each property's type for an entity, and fail on those of protobuf.
        EntityHints.register(type.toClass(), generation.getRuntimeHints().reflection());
    }
}
