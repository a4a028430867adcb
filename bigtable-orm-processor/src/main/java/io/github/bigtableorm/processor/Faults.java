package io.github.bigtableorm.processor;

import java.util.ArrayList;
import java.util.List;
import javax.annotation.processing.Messager;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** The compile errors of one type. They are held back, since a type that has to wait a round is read again. */
final class Faults {

    private record Fault(Element element, @Nullable AnnotationMirror annotation, String message) {}

    private final List<Fault> faults = new ArrayList<>();

    void add(Element element, String format, Object... arguments) {
        add(element, null, format, arguments);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    void add(Element element, @Nullable AnnotationMirror annotation, String format, Object... arguments) {
        faults.add(new Fault(element, annotation, format.formatted(arguments)));
    }

    boolean isEmpty() {
        return faults.isEmpty();
    }

    void report(Messager messager) {
        faults.forEach(fault ->
                messager.printMessage(Diagnostic.Kind.ERROR, fault.message(), fault.element(), fault.annotation()));
    }
}
