package io.github.bigtableorm.processor;

import com.palantir.javapoet.ClassName;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Questions to the compiler's model of the source. */
final class Mirrors {

    /** The source refers to something that does not exist, though a later round may generate it. */
    static final class UnresolvedException extends RuntimeException {}

    private Mirrors() {}

    static ClassName nameOf(AnnotationMirror annotation) {
        return ClassName.get((TypeElement) annotation.getAnnotationType().asElement());
    }

    static @Nullable AnnotationMirror annotation(Element element, ClassName type) {
        return element.getAnnotationMirrors().stream()
                .filter(annotation -> nameOf(annotation).equals(type))
                .findFirst()
                .orElse(null);
    }

    static boolean has(Element element, ClassName annotation) {
        return annotation(element, annotation) != null;
    }

    /** Whether the source gives an attribute, rather than leaving it to its default. */
    static boolean isGiven(AnnotationMirror annotation, String name) {
        return annotation.getElementValues().containsKey(attribute(annotation, name));
    }

    static <T> T value(AnnotationMirror annotation, String name, Class<T> type) {
        ExecutableElement attribute = attribute(annotation, name);
        return unwrap(
                isGiven(annotation, name) ? annotation.getElementValues().get(attribute) : attribute.getDefaultValue(),
                type);
    }

    static List<AnnotationMirror> annotations(AnnotationMirror annotation, String name) {
        List<?> values = value(annotation, name, List.class);
        return values.stream()
                .map(value -> unwrap((AnnotationValue) value, AnnotationMirror.class))
                .toList();
    }

    private static <T> T unwrap(@Nullable AnnotationValue value, Class<T> type) {
        // javac stands this text in for a constant or class that it cannot find.
        if (value == null
                || !type.isInstance(value.getValue())
                || value.getValue().equals("<error>")) {
            throw new UnresolvedException();
        }
        return type.cast(value.getValue());
    }

    private static ExecutableElement attribute(AnnotationMirror annotation, String name) {
        return ElementFilter.methodsIn(
                        annotation.getAnnotationType().asElement().getEnclosedElements())
                .stream()
                .filter(method -> method.getSimpleName().contentEquals(name))
                .findFirst()
                .orElseThrow();
    }

    /** Each class that is needed to write a type down. */
    static Stream<TypeElement> classesIn(@Nullable TypeMirror type) {
        if (type == null) {
            return Stream.empty();
        }
        return switch (type.getKind()) {
            case ERROR -> throw new UnresolvedException();
            case ARRAY -> classesIn(((ArrayType) type).getComponentType());
            case WILDCARD ->
                Stream.concat(
                        classesIn(((WildcardType) type).getExtendsBound()),
                        classesIn(((WildcardType) type).getSuperBound()));
            case DECLARED ->
                Stream.concat(
                        Stream.of((TypeElement) ((DeclaredType) type).asElement()),
                        ((DeclaredType) type).getTypeArguments().stream().flatMap(Mirrors::classesIn));
            default -> Stream.empty();
        };
    }

    /** The class of a type, or null for a primitive, an array or a variable. */
    static @Nullable TypeElement classOf(TypeMirror type) {
        if (type.getKind() == TypeKind.ERROR) {
            throw new UnresolvedException();
        }
        return type.getKind() == TypeKind.DECLARED ? (TypeElement) ((DeclaredType) type).asElement() : null;
    }

    /** A class and then its superclasses. */
    static Stream<TypeElement> hierarchy(TypeElement type) {
        return Stream.iterate(type, each -> each != null, each -> classOf(each.getSuperclass()));
    }

    /** Whether a new top-level class in the given package could write the type down. */
    static boolean isVisible(TypeMirror type, String fromPackage) {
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
