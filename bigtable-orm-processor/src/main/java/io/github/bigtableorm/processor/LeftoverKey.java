package io.github.bigtableorm.processor;

import com.palantir.javapoet.TypeName;
import io.github.bigtableorm.processor.Declaration.Part;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;

/**
 * The class of a generated key that an earlier build, such as an IDE's, left on the class path. JDK 17's javac crashes
 * if a record is generated over its old class. JDK 25's does not.
 */
enum LeftoverKey {
    /** There is none, or this compiler can replace it. */
    HARMLESS,
    /** It is what would be generated, so it can stay. */
    CURRENT,
    OUTDATED;

    static LeftoverKey of(Declaration entity, Elements elements) {
        TypeElement old = elements.getTypeElement(entity.keyName().canonicalName());
        if (old == null
                || Runtime.version().feature() >= 25
                || !old.getClass().getName().startsWith("com.sun.tools.javac.")
                || old.getEnclosedElements().stream()
                        .noneMatch(member -> member.getSimpleName().contentEquals(KeySource.DEPENDENCIES))) {
            return HARMLESS;
        }
        AnnotationMirror rowKey = Mirrors.annotation(old, Names.ROW_KEY);
        boolean same = rowKey != null
                && Mirrors.value(rowKey, "value", String.class).equals(KeySource.template(entity))
                && old.getRecordComponents().stream()
                        .map(component -> TypeName.get(component.asType()))
                        .toList()
                        .equals(entity.parts().stream().map(Part::type).toList());
        return same ? CURRENT : OUTDATED;
    }
}
