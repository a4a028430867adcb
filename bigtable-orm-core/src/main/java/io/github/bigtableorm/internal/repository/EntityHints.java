package io.github.bigtableorm.internal.repository;

import io.github.bigtableorm.key.KeyPart;
import io.github.bigtableorm.key.Salted;
import io.github.bigtableorm.mapping.Column;
import io.github.bigtableorm.mapping.DynamicColumns;
import java.lang.reflect.AnnotatedElement;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.aot.hint.BindingReflectionHintsRegistrar;
import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.ReflectionHints;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.data.util.TypeCollector;

/** What mapping an entity reaches by reflection: itself, its key, its JSON values and the codecs that they name. */
final class EntityHints {

    private EntityHints() {}

    static void register(Class<?> entity, ReflectionHints hints) {
        BindingReflectionHintsRegistrar jackson = new BindingReflectionHintsRegistrar();
        TypeCollector.inspect(entity).list().forEach(type -> {
            jackson.registerReflectionHints(hints, type);
            for (Class<?> level = type; level != null && level != Object.class; level = level.getSuperclass()) {
                hints.registerType(
                        level,
                        MemberCategory.ACCESS_DECLARED_FIELDS,
                        MemberCategory.INVOKE_DECLARED_CONSTRUCTORS,
                        MemberCategory.INVOKE_DECLARED_METHODS);
                Stream.of(new AnnotatedElement[] {level}, level.getDeclaredFields(), level.getDeclaredMethods())
                        .flatMap(Arrays::stream)
                        .forEach(element -> registerCodecs(element, hints));
                if (level.isRecord()) {
                    Arrays.stream(level.getRecordComponents()).forEach(part -> registerCodecs(part, hints));
                }
            }
        });
    }

    private static void registerCodecs(AnnotatedElement element, ReflectionHints hints) {
        MergedAnnotations annotations = MergedAnnotations.from(element);
        Stream.of(
                        annotations.get(Column.class).getValue("codec", Class.class),
                        annotations.get(DynamicColumns.class).getValue("codec", Class.class),
                        annotations.get(KeyPart.class).getValue("codec", Class.class),
                        annotations.get(Salted.class).getValue("function", Class.class))
                .flatMap(Optional::stream)
                .filter(codec -> !codec.isInterface())
                .forEach(codec -> hints.registerType(codec, MemberCategory.INVOKE_DECLARED_CONSTRUCTORS));
    }
}
