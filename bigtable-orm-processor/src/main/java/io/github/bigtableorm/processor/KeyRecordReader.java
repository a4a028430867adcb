package io.github.bigtableorm.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/**
 * Finds key records and the order of their parts. Each builder comes from exactly one type, as incremental builds need:
 * from the record if that says how it is stored, and otherwise from the entity whose id it is.
 */
final class KeyRecordReader {

    private static final Pattern ESCAPE_OR_NAME = Pattern.compile("\\{\\{|}}|\\{([^{}]+)}");

    private final Types types;
    private final Classes classes;
    private final Faults faults;

    KeyRecordReader(Types types, Classes classes, Faults faults) {
        this.classes = classes;
        this.types = types;
        this.faults = faults;
    }

    /** Null unless the type is a record with a key annotation of its own. */
    @Nullable
    KeyRecord ofRecord(TypeElement type) {
        return isAnnotatedKey(type) ? read(type, builderOf(type), type) : null;
    }

    /** Null unless the entity's id is a record whose order of parts the entity decides. */
    @Nullable
    KeyRecord ofEntity(TypeElement entity) {
        Element id = classes.hierarchy(entity)
                .flatMap(type -> type.getEnclosedElements().stream())
                .filter(member -> Mirrors.has(member, Names.ID))
                .findFirst()
                .orElse(null);
        // With @KeyPart, the whole record is one part.
        if (id == null
                || Mirrors.has(id, Names.KEY_PART)
                || entity.getModifiers().contains(Modifier.ABSTRACT)) {
            return null;
        }
        TypeMirror member = types.asMemberOf((DeclaredType) entity.asType(), id);
        TypeElement key = classes.classOf(member instanceof ExecutableType getter ? getter.getReturnType() : member);
        if (key == null || key.getKind() != ElementKind.RECORD) {
            return null;
        } else if (isAnnotatedKey(key)) {
            return Mirrors.has(id, Names.ROW_KEY)
                    ? read(key, Names.beside(ClassName.get(entity), "RowKeyBuilder"), id)
                    : null;
        }
        return read(key, Names.beside(ClassName.get(entity), "KeyBuilder"), id);
    }

    private static ClassName builderOf(TypeElement key) {
        return Names.beside(ClassName.get(key), "Builder");
    }

    private static boolean isAnnotatedKey(TypeElement type) {
        return type.getKind() == ElementKind.RECORD
                && (Mirrors.has(type, Names.ROW_KEY) || Mirrors.has(type, Names.COMPOSITE_KEY));
    }

    private @Nullable KeyRecord read(TypeElement key, ClassName builder, Element templateHolder) {
        // Such a key works without the processor, so it is no error that a builder could not name it.
        if (!key.getTypeParameters().isEmpty()
                || !classes.isVisible(key.asType(), builder.packageName())
                || !key.getRecordComponents().stream()
                        .allMatch(component -> classes.isVisible(component.asType(), builder.packageName()))) {
            return null;
        }
        List<ParameterSpec> components = key.getRecordComponents().stream()
                .map(component -> ParameterSpec.builder(
                                TypeName.get(component.asType()),
                                component.getSimpleName().toString())
                        .build())
                .toList();
        List<String> declared = components.stream().map(ParameterSpec::name).toList();
        AnnotationMirror rowKey = Mirrors.annotation(templateHolder, Names.ROW_KEY);
        List<String> order = rowKey == null ? declared : namesIn(Mirrors.value(rowKey, "value", String.class));
        if (order.size() != declared.size() || !order.containsAll(declared)) {
            faults.add(
                    templateHolder,
                    rowKey,
                    "The @RowKey of %s must name each of %s once, but it names %s.",
                    key.getSimpleName(),
                    declared,
                    order);
            return null;
        }
        List<ParameterSpec> parts = components.stream()
                .sorted(Comparator.comparing(component -> order.indexOf(component.name())))
                .toList();
        return new KeyRecord(ClassName.get(key), builder, Classes.isPublic(key), parts, components);
    }

    private static List<String> namesIn(String template) {
        return ESCAPE_OR_NAME
                .matcher(template)
                .results()
                .map(match -> match.group(1))
                .filter(Objects::nonNull)
                .toList();
    }
}
