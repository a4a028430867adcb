package io.github.bigtableorm.processor;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import java.util.List;

/**
 * A declared entity, as plain values.
 *
 * @param name the class to generate
 * @param families its retention annotations
 */
record Declaration(
        ClassName name,
        String table,
        String reservedPrefix,
        List<AnnotationSpec> families,
        String delimiter,
        List<Component> key,
        List<Column> columns) {

    /** One component of the row key. */
    sealed interface Component {}

    record Constant(String text) implements Component {}

    /**
     * A named component.
     *
     * @param comparedAsText whether its type's equals cannot be trusted to agree with its toString
     */
    record Part(String name, TypeName type, boolean comparedAsText) implements Component {}

    /**
     * A property.
     *
     * @param type the boxed type of its value
     */
    record Column(String name, TypeName type, boolean versioned, AnnotationSpec annotation) {

        String getter() {
            return "get" + Names.capitalized(name);
        }

        String setter() {
            return "set" + Names.capitalized(name);
        }

        String timestampGetter() {
            return getter() + "Timestamp";
        }
    }

    Declaration withColumns(List<Column> columns) {
        return new Declaration(name, table, reservedPrefix, families, delimiter, key, columns);
    }

    ClassName keyName() {
        return Names.beside(name, "Key");
    }

    KeyRecord keyRecord() {
        List<ParameterSpec> parts = parts().stream()
                .map(part -> ParameterSpec.builder(part.type(), part.name()).build())
                .toList();
        return new KeyRecord(keyName(), Names.beside(keyName(), "Builder"), true, parts, parts);
    }

    List<Part> parts() {
        return key.stream().filter(Part.class::isInstance).map(Part.class::cast).toList();
    }

    /** The id property: {@code key}, unless a column has that name. */
    String keyProperty() {
        return columns.stream().anyMatch(column -> column.getter().equals("getKey")) ? "rowKey" : "key";
    }

    /** The name of a method for the id property, such as {@code getKey}. */
    String keyMethod(String verb) {
        return verb + Names.capitalized(keyProperty());
    }
}
