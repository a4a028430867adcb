package io.github.bigtableorm.processor;

import com.palantir.javapoet.ClassName;
import java.util.List;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Reads annotations from the compiler's model of the source. */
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
}
