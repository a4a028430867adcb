package io.github.bigtableorm.codec;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.util.JsonGeneratorDelegate;

/** Refuses a value of a subclass where the declared class would be read back, and the subclass's fields lost. */
final class SubclassGuard extends JsonGeneratorDelegate {

    private final Set<Class<?>> declared;

    SubclassGuard(JsonGenerator generator, Set<Class<?>> declared) {
        super(generator, false);
        this.declared = declared;
    }

    @Override
    public JsonGenerator writeStartObject(@Nullable Object value) {
        Class<?> readAs = value == null ? null : value.getClass();
        while (readAs != null && !declared.contains(readAs)) {
            readAs = readAs.getSuperclass();
        }
        if (value != null && readAs != null && readAs != value.getClass()) {
            refuseAddedFields(value.getClass(), readAs);
        }
        return super.writeStartObject(value);
    }

    private static void refuseAddedFields(Class<?> subclass, Class<?> readAs) {
        ReflectionUtils.doWithFields(
                subclass,
                field -> {
                    throw new IllegalArgumentException(
                            "a %s would be read back as a %s and lose its field '%s'. Add @JsonTypeInfo to %s"
                                    .formatted(
                                            subclass.getName(),
                                            readAs.getSimpleName(),
                                            field.getName(),
                                            readAs.getSimpleName()));
                },
                field -> !field.getDeclaringClass().isAssignableFrom(readAs) && JsonTypeCheck.holdsData(field));
    }
}
