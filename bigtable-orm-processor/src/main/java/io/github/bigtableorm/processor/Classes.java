package io.github.bigtableorm.processor;

import com.palantir.javapoet.ClassName;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/** Finds the classes behind types. Throws {@link Mirrors.UnresolvedException} for one that does not exist yet. */
final class Classes {

    private final Elements elements;

    Classes(Elements elements) {
        this.elements = elements;
    }

    /** Each class that is needed to write a type down. */
    private Stream<TypeElement> classesIn(@Nullable TypeMirror type) {
        if (type == null) {
            return Stream.empty();
        }
        return switch (type.getKind()) {
            case ARRAY -> classesIn(((ArrayType) type).getComponentType());
            case WILDCARD ->
                Stream.concat(
                        classesIn(((WildcardType) type).getExtendsBound()),
                        classesIn(((WildcardType) type).getSuperBound()));
            case DECLARED, ERROR ->
                Stream.concat(
                        Stream.of(resolve((DeclaredType) type)),
                        ((DeclaredType) type).getTypeArguments().stream().flatMap(this::classesIn));
            default -> Stream.empty();
        };
    }

    /** The class of a type, or null for a primitive, an array or a variable. */
    @Nullable
    TypeElement classOf(TypeMirror type) {
        return type.getKind() == TypeKind.DECLARED || type.getKind() == TypeKind.ERROR
                ? resolve((DeclaredType) type)
                : null;
    }

    private TypeElement resolve(DeclaredType type) {
        TypeElement element = (TypeElement) type.asElement();
        if (type.getKind() == TypeKind.ERROR && !hasFullName(element)) {
            throw new Mirrors.UnresolvedException();
        }
        return element;
    }

    /**
     * A missing type can be written down if its package is known. There is no use in waiting for one that a class file
     * names: javac keeps it erroneous even after a round has generated it.
     */
    private boolean hasFullName(TypeElement missing) {
        return missing.getEnclosingElement() instanceof PackageElement owner
                && !owner.isUnnamed()
                && elements.getPackageElement(owner.getQualifiedName()) != null;
    }

    /** A class and then its superclasses. */
    Stream<TypeElement> hierarchy(TypeElement type) {
        return Stream.iterate(type, each -> each != null, each -> classOf(each.getSuperclass()));
    }

    /** Whether a new top-level class in the given package could write the type down. */
    boolean isVisible(TypeMirror type, String fromPackage) {
        return classesIn(type)
                .allMatch(each -> isPublic(each)
                        || (ClassName.get(each).packageName().equals(fromPackage)
                                && nesting(each)
                                        .noneMatch(level -> level.getModifiers().contains(Modifier.PRIVATE))));
    }

    static boolean isPublic(TypeElement type) {
        return nesting(type).allMatch(level -> level.getModifiers().contains(Modifier.PUBLIC));
    }

    private static Stream<Element> nesting(TypeElement type) {
        return Stream.<Element>iterate(type, TypeElement.class::isInstance, Element::getEnclosingElement);
    }
}
