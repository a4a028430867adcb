package io.github.bigtableorm.internal.model;

import io.github.bigtableorm.key.CompositeKey;
import io.github.bigtableorm.key.KeyPart;
import io.github.bigtableorm.key.KeyStrategy;
import io.github.bigtableorm.key.RowKey;
import io.github.bigtableorm.key.Salted;
import io.github.bigtableorm.mapping.BigtablePersistentProperty;
import io.github.bigtableorm.mapping.Column;
import io.github.bigtableorm.mapping.Counter;
import io.github.bigtableorm.mapping.DynamicColumns;
import java.lang.annotation.Annotation;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.data.annotation.CreatedBy;
import org.springframework.data.annotation.CreatedDate;
import org.springframework.data.annotation.LastModifiedBy;
import org.springframework.data.annotation.LastModifiedDate;
import org.springframework.data.annotation.Version;
import org.springframework.data.mapping.PersistentEntity;
import org.springframework.util.ReflectionUtils;

/** Reports the mapping annotations of an entity that stand where they would have no effect. */
final class IgnoredAnnotations {

    private static final List<Class<? extends Annotation>> OF_PROPERTIES = List.of(
            Column.class,
            Counter.class,
            DynamicColumns.class,
            RowKey.class,
            Salted.class,
            KeyPart.class,
            KeyStrategy.class,
            Version.class,
            CreatedDate.class,
            CreatedBy.class,
            LastModifiedDate.class,
            LastModifiedBy.class);

    private IgnoredAnnotations() {}

    static void report(PersistentEntity<?, BigtablePersistentProperty> entity, Consumer<String> faults) {
        Stream.of(RowKey.class, Salted.class, CompositeKey.class)
                .filter(entity::isAnnotationPresent)
                .forEach(kind -> faults.accept(
                        "@%s has no effect on the entity itself. Put it on %sthe record that is the id's type."
                                .formatted(
                                        kind.getSimpleName(),
                                        kind == CompositeKey.class ? "" : "the @Id property, or on ")));
        ReflectionUtils.doWithFields(entity.getType(), field -> report(entity, field, faults));
        for (Method method :
                ReflectionUtils.getUniqueDeclaredMethods(entity.getType(), ReflectionUtils.USER_DECLARED_METHODS)) {
            report(entity, method, faults);
        }
    }

    private static <M extends AccessibleObject & Member> void report(
            PersistentEntity<?, BigtablePersistentProperty> entity, M member, Consumer<String> faults) {
        if (member.getDeclaredAnnotations().length == 0) {
            return;
        }
        for (Class<? extends Annotation> kind : OF_PROPERTIES) {
            Annotation annotation = AnnotatedElementUtils.findMergedAnnotation(member, kind);
            if (annotation != null && !isInEffect(entity, member, annotation)) {
                faults.accept("@%s on %s%s has no effect. Put it on the field of a stored property, and nowhere else."
                        .formatted(kind.getSimpleName(), member.getName(), member instanceof Method ? "()" : ""));
            }
        }
    }

    private static boolean isInEffect(
            PersistentEntity<?, BigtablePersistentProperty> entity, Member member, Annotation annotation) {
        for (BigtablePersistentProperty property : entity) {
            if (Stream.<Member>of(property.getField(), property.getGetter(), property.getSetter())
                            .filter(Objects::nonNull)
                            .anyMatch(own -> own.getName().equals(member.getName()))
                    && annotation.equals(property.findAnnotation(annotation.annotationType()))) {
                return true;
            }
        }
        return false;
    }
}
