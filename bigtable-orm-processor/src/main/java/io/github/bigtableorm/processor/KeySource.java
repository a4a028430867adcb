package io.github.bigtableorm.processor;

import static java.util.stream.Collectors.joining;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import io.github.bigtableorm.processor.Declaration.Constant;
import io.github.bigtableorm.processor.Declaration.Part;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Writes the key record of a declared entity. */
final class KeySource {

    static final String DEPENDENCIES = "rebuiltWith";

    private static final AnnotationSpec PLAIN = AnnotationSpec.builder(Names.KEY_PART)
            .addMember("format", "$T.PLAIN", Names.KEY_FORMAT)
            .build();

    private KeySource() {}

    static TypeSpec.Builder of(Declaration entity) {
        ClassName name = entity.keyName();
        MethodSpec.Builder constructor = MethodSpec.compactConstructorBuilder().addModifiers(PUBLIC);
        for (Part part : entity.parts()) {
            constructor.addParameter(ParameterSpec.builder(part.type(), part.name())
                    .addAnnotation(PLAIN)
                    .build());
            if (!part.type().isPrimitive()) {
                constructor.addStatement(KeyBuilderSource.nullCheck(part.name()));
            }
        }
        TypeSpec.Builder key = TypeSpec.recordBuilder(name)
                .addJavadoc("The key of a {@link $T}. Its text and its order are the row key's.\n", entity.name())
                .addAnnotation(AnnotationSpec.builder(Names.ROW_KEY)
                        .addMember("value", "$S", template(entity))
                        .build())
                .addModifiers(PUBLIC)
                .addSuperinterface(ParameterizedTypeName.get(ClassName.get(Comparable.class), name))
                .recordConstructor(constructor.build())
                .addMethod(MethodSpec.methodBuilder("compareTo")
                        .addAnnotation(Override.class)
                        .addModifiers(PUBLIC)
                        .addParameter(name, "other")
                        .returns(int.class)
                        .addStatement(
                                "return $1T.compareUnsigned(\ntoString().getBytes($2T.UTF_8), other.toString().getBytes($2T.UTF_8))",
                                Arrays.class,
                                StandardCharsets.class)
                        .build())
                .addMethod(ObjectMethods.toStringOf(text(entity)));
        if (entity.parts().stream().anyMatch(Part::comparedAsText)) {
            key.addMethods(ObjectMethods.equalityOf(
                    name,
                    entity.parts().stream()
                            .map(part -> CodeBlock.of(part.comparedAsText() ? "$N.toString()" : "$N", part.name()))
                            .toList()));
        }
        return key.addMethod(dependencies());
    }

    /**
     * When a library changes, Gradle deletes the generated classes that use it, and then has all of that table's
     * generated again. So that it is never a {@link LeftoverKey}, a key uses whatever its neighbours do.
     */
    private static MethodSpec dependencies() {
        return MethodSpec.methodBuilder(DEPENDENCIES)
                .addJavadoc("Makes an incremental build replace this record whenever it replaces its neighbours.\n")
                .addAnnotation(AnnotationSpec.builder(SuppressWarnings.class)
                        .addMember("value", "$S", "unused")
                        .build())
                .addModifiers(PRIVATE, STATIC)
                .returns(Object[].class)
                .addStatement(
                        "return new $T[] {$L}",
                        Object.class,
                        Names.USED.stream()
                                .map(type -> CodeBlock.of("$T.class", type))
                                .collect(CodeBlock.joining(",$W")))
                .build();
    }

    static String template(Declaration entity) {
        return entity.key().stream()
                .map(component -> component instanceof Part part
                        ? "{" + part.name() + "}"
                        : escaped(((Constant) component).text()))
                .collect(joining(escaped(entity.delimiter())));
    }

    private static String escaped(String constant) {
        return constant.replace("{", "{{").replace("}", "}}");
    }

    private static CodeBlock text(Declaration entity) {
        return CodeBlock.of(
                "$T.join($S, $L)",
                String.class,
                entity.delimiter(),
                entity.key().stream()
                        .map(component -> component instanceof Part part
                                ? CodeBlock.of("$T.valueOf($N)", String.class, part.name())
                                : CodeBlock.of("$S", ((Constant) component).text()))
                        .collect(CodeBlock.joining(", ")));
    }
}
