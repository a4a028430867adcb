package io.github.bigtableorm.repository.support;

import io.github.bigtableorm.repository.BigtableRepository;
import java.lang.reflect.Method;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.data.core.ReactiveWrappers;
import org.springframework.data.repository.Repository;
import org.springframework.data.repository.core.RepositoryInformation;
import org.springframework.util.ClassUtils;

/** Spring Data routes a method with the name and parameters of a built-in one to that, whatever it is declared to return. */
final class RedeclaredMethods {

    private static final Set<String> GIVING_ENTITIES = Set.of("findById", "findAll", "findAllById", "findByIdAsOf");

    private RedeclaredMethods() {}

    /** Refuses those whose declared result the built-in method cannot give. */
    static void check(RepositoryInformation information) {
        for (Method method : information.getRepositoryInterface().getMethods()) {
            if (isUsers(method)
                    && !method.isDefault()
                    && !information.isCustomMethod(method)
                    && information.isBaseClassMethod(method)) {
                String problem = problemOf(method, information);
                if (problem != null) {
                    throw new InvalidDataAccessApiUsageException("%s.%s is the built-in method, which %s."
                            .formatted(
                                    information.getRepositoryInterface().getSimpleName(), method.getName(), problem));
                }
            }
        }
    }

    private static boolean isUsers(Method method) {
        Class<?> owner = method.getDeclaringClass();
        return !owner.getPackageName().startsWith(Repository.class.getPackageName())
                && !(owner.getPackageName().equals(BigtableRepository.class.getPackageName())
                        && owner.getEnclosingClass() == null);
    }

    private static @Nullable String problemOf(Method method, RepositoryInformation information) {
        Method builtIn = information.getTargetClassMethod(method);
        if (ReactiveWrappers.supports(builtIn.getReturnType()) && !ReactiveWrappers.supports(method.getReturnType())) {
            return "does nothing until it is subscribed to, as the repository has reactive methods. Return a Mono or a"
                    + " Flux, or extend BigtableRepository";
        } else if (givesNothing(builtIn) && !givesNothing(method)) {
            return "gives no result. Declare none, or write a finder under another name, such as removeById";
        } else if (GIVING_ENTITIES.contains(method.getName())
                && !information.getReturnedDomainClass(method).isAssignableFrom(information.getDomainType())) {
            return "gives whole entities. For a projection, use another name, such as findProjectedById";
        }
        return null;
    }

    private static boolean givesNothing(Method method) {
        ResolvableType result = ResolvableType.forMethodReturnType(method);
        return ClassUtils.isVoidType(result.toClass()) || result.getGeneric(0).toClass() == Void.class;
    }
}
