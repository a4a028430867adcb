package io.github.bigtableorm.repository.support;

import io.github.bigtableorm.repository.BigtableRepository;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.List;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.transaction.annotation.Transactional;

/** Bigtable has no transactions across calls, so an annotation that promises one is refused. */
final class Transactions {

    private static final List<String> ANNOTATIONS =
            List.of(Transactional.class.getName(), "jakarta.transaction.Transactional");

    private Transactions() {}

    static void refuseOn(Class<?> repository) {
        refuseOn(repository, repository.getSimpleName());
        for (Method method : repository.getMethods()) {
            if (!isBuiltIn(method)) {
                refuseOn(method, repository.getSimpleName() + "." + method.getName());
            }
        }
    }

    /** Searching the many inherited methods would only slow start-up. */
    private static boolean isBuiltIn(Method method) {
        String owner = method.getDeclaringClass().getName();
        return owner.startsWith("org.springframework.data.")
                || (method.getDeclaringClass().getPackage().equals(BigtableRepository.class.getPackage())
                        && owner.endsWith("BigtableRepository"));
    }

    private static void refuseOn(AnnotatedElement element, String name) {

        MergedAnnotations annotations =
                MergedAnnotations.from(element, MergedAnnotations.SearchStrategy.TYPE_HIERARCHY);
        if (ANNOTATIONS.stream().anyMatch(annotations::isPresent)) {
            throw new InvalidDataAccessApiUsageException(
                    ("%s is @Transactional, but Bigtable has no transactions: each write is applied at once, and none is"
                                    + " rolled back. Remove the annotation. To guard one row, use a @Version or an update with a condition.")
                            .formatted(name));
        }
    }
}
