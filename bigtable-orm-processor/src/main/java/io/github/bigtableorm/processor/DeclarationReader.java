package io.github.bigtableorm.processor;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import io.github.bigtableorm.processor.Declaration.Column;
import io.github.bigtableorm.processor.Declaration.Component;
import io.github.bigtableorm.processor.Declaration.Constant;
import io.github.bigtableorm.processor.Declaration.Part;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Reads one {@code @Entity} declaration, and finds all of its faults. */
final class DeclarationReader {

    private static final Set<String> OBJECT_METHODS =
            Set.of("clone", "equals", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait");

    private final TypeElement entity;
    private final ClassName name;
    private final Classes classes;
    private final Faults faults;

    DeclarationReader(TypeElement entity, Classes classes, Faults faults) {
        this.classes = classes;
        this.entity = entity;
        this.name = ClassName.get(
                ClassName.get(entity).packageName(), entity.getSimpleName().toString());
        this.faults = faults;
    }

    /** Checks a class that has the declarations' {@code @Table}, once for all of its entities. */
    static void checkTable(TypeElement table, Faults faults) {
        if (table.getEnclosedElements().stream().noneMatch(member -> Mirrors.has(member, Names.DECLARED_ENTITY))) {
            faults.add(
                    table,
                    "%s declares no @Entity. Add one as a private inner class or, if it is itself an entity, import %s.",
                    table.getSimpleName(),
                    Names.TABLE);
            return;
        }
        if (table.getModifiers().contains(Modifier.PUBLIC)) {
            faults.add(
                    table,
                    "The @Table class %s must not be public: it only holds declarations. Remove the modifier.",
                    table.getSimpleName());
        }
        AnnotationMirror annotation = requireNonNull(Mirrors.annotation(table, Names.DECLARED_TABLE));
        if (Mirrors.value(annotation, "value", String.class).isBlank()) {
            faults.add(table, "The @Table of %s has an empty name. Name the table.", table.getSimpleName());
        }
    }

    /** All but the columns, which may have to wait for the key's own type to be generated. */
    Declaration readKey() {
        AnnotationMirror annotation = requireNonNull(Mirrors.annotation(entity, Names.DECLARED_ENTITY));
        String table = table();
        if (entity.getKind() != ElementKind.CLASS
                || !entity.getModifiers().contains(Modifier.PRIVATE)
                || entity.getModifiers().contains(Modifier.STATIC)) {
            faults.add(
                    entity,
                    "The @Entity %s must be a private inner class, and not static, so that code can only use the"
                            + " generated class. Declare it as 'private class %1$s'.",
                    name.simpleName());
        }
        if (!entity.getTypeParameters().isEmpty()) {
            faults.add(entity, "The @Entity %s must not be generic. Remove its type parameters.", name.simpleName());
        }
        List<AnnotationSpec> families = new ArrayList<>();
        for (AnnotationMirror other : entity.getAnnotationMirrors()) {
            if (Mirrors.nameOf(other).topLevelClassName().equals(Names.FAMILY)) {
                families.add(AnnotationSpec.get(other));
            } else if (!Mirrors.nameOf(other).equals(Names.DECLARED_ENTITY)) {
                refuseMapping(entity, other);
            }
        }
        return new Declaration(
                name,
                table,
                Mirrors.value(annotation, "reservedPrefix", String.class),
                families,
                Mirrors.value(annotation, "keyDelimiter", String.class),
                key(annotation),
                List.of());
    }

    Declaration readColumns(Declaration keyed) {
        Map<Element, Column> columns = columns();
        Declaration declaration = keyed.withColumns(List.copyOf(columns.values()));
        checkGetters(declaration, columns);
        return declaration;
    }

    private String table() {
        Element holder = requireNonNull(entity.getEnclosingElement());
        AnnotationMirror declared = Mirrors.annotation(holder, Names.DECLARED_TABLE);
        if (Mirrors.has(holder, Names.TABLE)) {
            faults.add(
                    holder,
                    "%s holds the declaration of %s, but its @Table is %s, which would make it an entity itself."
                            + " Import %s.",
                    holder.getSimpleName(),
                    name.simpleName(),
                    Names.TABLE,
                    Names.DECLARED_TABLE);
        } else if (declared == null) {
            faults.add(
                    entity,
                    "The @Entity %s must be a private inner class of a @Table class. Move it into one.",
                    name.simpleName());
        }
        return declared == null ? "" : Mirrors.value(declared, "value", String.class);
    }

    private List<Component> key(AnnotationMirror annotation) {
        List<AnnotationMirror> declared = Mirrors.annotations(annotation, "keyComponents");
        if (declared.isEmpty()) {
            faults.add(entity, "The @Entity %s has no key components. Add a @KeyComponent.", name.simpleName());
        }
        List<Component> key = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (int i = 0; i < declared.size(); i++) {
            AnnotationMirror component = declared.get(i);
            String constant = Mirrors.value(component, "constant", String.class);
            String part = Mirrors.value(component, "name", String.class);
            TypeMirror type = Mirrors.value(component, "type", TypeMirror.class);
            String problem = null;
            if (constant.isEmpty() == part.isEmpty()) {
                problem = (part.isEmpty() ? "has neither a name nor a constant" : "has both a name and a constant")
                        + ". Give it exactly one";
            } else if (part.isEmpty()) {
                key.add(new Constant(constant));
            } else if (!SourceVersion.isIdentifier(part)
                    || SourceVersion.isKeyword(part)
                    || OBJECT_METHODS.contains(part)) {
                problem = "is named '" + part + "', which cannot name a step. Rename it: the name is not stored";
            } else if (!taken.add(part)) {
                problem = "repeats the name '" + part + "'. Rename it: the name is not stored";
            } else if (!hasText(type)) {
                problem = "is stored as its toString(), but " + type + " has none of its own. Use a type that has";
            } else if (!classes.isVisible(type, name.packageName())) {
                problem = "has the type " + type + ", which generated code cannot see. Make the type visible";
            } else {
                key.add(new Part(part, TypeName.get(type), !hasValueEquality(type)));
            }
            if (problem != null) {
                faults.add(entity, component, "Key component %d of %s %s.", i + 1, name.simpleName(), problem);
            }
        }
        return key;
    }

    /** A concrete class that leaves toString to Object would give each instance a row that is never found again. */
    private boolean hasText(TypeMirror type) {
        TypeElement element = classes.classOf(type);
        if (element == null) {
            return type.getKind().isPrimitive();
        }
        return element.getKind() != ElementKind.CLASS
                || element.getModifiers().contains(Modifier.ABSTRACT)
                || isObject(element)
                || classes.hierarchy(element)
                        .filter(each -> !isObject(each))
                        .flatMap(each -> ElementFilter.methodsIn(each.getEnclosedElements()).stream())
                        .anyMatch(method -> method.getSimpleName().contentEquals("toString")
                                && method.getParameters().isEmpty());
    }

    private static boolean isObject(TypeElement type) {
        return type.getSuperclass().getKind() == TypeKind.NONE;
    }

    private static boolean hasValueEquality(TypeMirror type) {
        TypeName boxed = TypeName.get(type).box();
        return boxed.isBoxedPrimitive()
                || boxed.equals(ClassName.get(String.class))
                || boxed.equals(ClassName.get(UUID.class));
    }

    private Map<Element, Column> columns() {
        Map<Element, Column> columns = new LinkedHashMap<>();
        Map<String, Element> owners = new HashMap<>();
        for (Element member : entity.getEnclosedElements()) {
            member.getAnnotationMirrors().stream()
                    .filter(other -> !Mirrors.nameOf(other).equals(Names.COLUMN))
                    .forEach(other -> refuseMapping(member, other));
            AnnotationMirror annotation = Mirrors.annotation(member, Names.COLUMN);
            if (annotation == null) {
                continue;
            }
            String problem = problemOf(member, annotation, owners);
            if (problem == null) {
                columns.put(
                        member,
                        new Column(
                                member.getSimpleName().toString(),
                                TypeName.get(member.asType()).box(),
                                Mirrors.value(annotation, "versioned", Boolean.class),
                                AnnotationSpec.get(annotation)));
            } else {
                faults.add(member, "%s.%s %s.", name.simpleName(), member.getSimpleName(), problem);
            }
        }
        if (entity.getEnclosedElements().stream().noneMatch(member -> Mirrors.has(member, Names.COLUMN))) {
            faults.add(entity, "The @Entity %s has no columns. Mark a field with %s.", name.simpleName(), Names.COLUMN);
        }
        return columns;
    }

    private @Nullable String problemOf(Element member, AnnotationMirror column, Map<String, Element> owners) {
        String family = Mirrors.value(column, "family", String.class);
        String qualifier = Mirrors.isGiven(column, "qualifier")
                ? Mirrors.value(column, "qualifier", String.class)
                : member.getSimpleName().toString();
        TypeMirror codec = Mirrors.value(column, "codec", TypeMirror.class);
        if (member.getKind() != ElementKind.FIELD
                || member.getModifiers().contains(Modifier.STATIC)
                || member.getModifiers().contains(Modifier.FINAL)) {
            return "cannot be a column. Put @Column on a field that is neither static nor final";
        } else if (family.isBlank()) {
            return "has an empty family. Name one, as in @Column(family = \"d\")";
        } else if (qualifier.isEmpty()) {
            // To bigtable-orm this meant the field's name; to the mapping it is a qualifier. Either guess hides data.
            return "has an empty qualifier. Leave it out to use the field's name";
        }
        Element owner = owners.putIfAbsent(family + ":" + qualifier, member);
        TypeElement type = classes.classOf(member.asType());
        if (owner != null) {
            return "declares the column %s:%s, as does '%s'. Give one of them another qualifier"
                    .formatted(family, qualifier, owner.getSimpleName());
        } else if (!classes.isVisible(member.asType(), name.packageName())) {
            return "has the type %s, which generated code cannot see. Make the type visible".formatted(member.asType());
        } else if (!classes.isVisible(codec, name.packageName())) {
            return "has the codec %s, which generated code cannot see. Make the codec visible".formatted(codec);
        } else if (type != null && ClassName.get(type).equals(Names.VERSIONED)) {
            return "is a Versioned. Declare the type of its value, with versioned = true";
        }
        return null;
    }

    /** Dropping a @Version or @Counter without a word would change what a save does. */
    private void refuseMapping(Element element, AnnotationMirror annotation) {
        ClassName type = Mirrors.nameOf(annotation);
        if (type.packageName().startsWith(Names.LIBRARY + ".")
                || type.packageName().equals(Names.SPRING_DATA_ANNOTATIONS)) {
            faults.add(
                    element,
                    annotation,
                    "@%s has no effect in the declaration of %s. Remove it, or write the entity by hand.",
                    type.simpleName(),
                    name.simpleName());
        }
    }

    private void checkGetters(Declaration declaration, Map<Element, Column> columns) {
        Set<String> taken = new HashSet<>(Set.of("getClass", declaration.keyMethod("get")));
        columns.forEach((field, column) -> {
            for (String getter : column.versioned()
                    ? List.of(column.getter(), column.timestampGetter())
                    : List.of(column.getter())) {
                if (!taken.add(getter)) {
                    faults.add(
                            field,
                            "%s.%s needs the method %s(), which is taken. Rename the field, and keep its column with a"
                                    + " qualifier.",
                            name.simpleName(),
                            column.name(),
                            getter);
                }
            }
        });
    }
}
