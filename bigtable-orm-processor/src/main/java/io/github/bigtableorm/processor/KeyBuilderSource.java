package io.github.bigtableorm.processor;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Writes the step builder of a key record. The builder is the first step, and each later one is a class within it. */
final class KeyBuilderSource {

    private final KeyRecord key;
    private final List<ClassName> steps = new ArrayList<>();

    private KeyBuilderSource(KeyRecord key) {
        this.key = key;
        NameAllocator names = new NameAllocator();
        steps.add(key.builder());
        for (int i = 1; i <= key.parts().size(); i++) {
            steps.add(key.builder()
                    .nestedClass(names.newName(
                            i == key.parts().size()
                                    ? "Complete"
                                    : Names.capitalized(key.parts().get(i).name()) + "Step")));
        }
    }

    static TypeSpec.Builder of(KeyRecord key) {
        return new KeyBuilderSource(key).builder();
    }

    private TypeSpec.Builder builder() {
        TypeSpec.Builder builder = step(0).addJavadoc(
                        "Builds a {@link $T} part by part. Each step is immutable.\n", key.type())
                .addMethod(MethodSpec.methodBuilder("create")
                        .addJavadoc("Starts a key.\n")
                        .addModifiers(PUBLIC, STATIC)
                        .returns(key.builder())
                        .addStatement("return new $T()", key.builder())
                        .build());
        if (key.isPublic()) {
            builder.addModifiers(PUBLIC);
        }
        for (int i = 1; i < steps.size(); i++) {
            builder.addType(step(i).addJavadoc(
                            "The key as far as {@code $N}.\n", key.parts().get(i - 1))
                    .addModifiers(PUBLIC, STATIC)
                    .build());
        }
        return builder;
    }

    private TypeSpec.Builder step(int index) {
        List<ParameterSpec> known = key.parts().subList(0, index);
        TypeSpec.Builder step = TypeSpec.classBuilder(steps.get(index)).addModifiers(FINAL);
        MethodSpec.Builder constructor =
                MethodSpec.constructorBuilder().addModifiers(PRIVATE).addParameters(known);
        for (ParameterSpec part : known) {
            step.addField(part.type(), part.name(), PRIVATE, FINAL);
            constructor.addStatement("this.$1N = $1N", part);
        }
        step.addMethod(constructor.build());
        if (index == key.parts().size()) {
            return step.addMethod(MethodSpec.methodBuilder("build")
                    .addJavadoc("The key.\n")
                    .addModifiers(PUBLIC)
                    .returns(key.type())
                    .addStatement("return new $T($L)", key.type(), arguments(key.components()))
                    .build());
        }
        ParameterSpec next = key.parts().get(index);
        MethodSpec.Builder advance = MethodSpec.methodBuilder(next.name())
                .addJavadoc("Sets the next part.\n")
                .addModifiers(PUBLIC)
                .addParameter(next)
                .returns(steps.get(index + 1));
        if (!next.type().isPrimitive()) {
            advance.addStatement(nullCheck(next.name()));
        }
        advance.addStatement(
                "return new $T($L)", steps.get(index + 1), arguments(key.parts().subList(0, index + 1)));
        return step.addMethod(advance.build()).addMethod(prefix(known)).addMethods(bounds(next));
    }

    static CodeBlock nullCheck(String part) {
        return CodeBlock.of(
                "$T.requireNonNull($N, $S)",
                Objects.class,
                part,
                "Key part '" + part + "' is null. Every part of a key needs a value.");
    }

    private static MethodSpec prefix(List<ParameterSpec> known) {
        // Varargs would spread a lone array over several parts.
        boolean loneArray = known.size() == 1 && known.get(0).type() instanceof ArrayTypeName;
        return MethodSpec.methodBuilder("prefix")
                .addJavadoc("All keys that have the parts given so far.\n")
                .addModifiers(PUBLIC)
                .returns(Names.KEY_RANGE)
                .addStatement(
                        "return $T.prefix($L$L)",
                        Names.KEY_RANGE,
                        loneArray ? CodeBlock.of("($T) ", Object.class) : "",
                        arguments(known))
                .build();
    }

    /** KeyRange's bounds on the next part, with that part's name and type. */
    private static List<MethodSpec> bounds(ParameterSpec next) {
        TypeName type = next.type();
        List<MethodSpec> bounds = new ArrayList<>(List.of(
                bound(next, "from", "is at least the value", type, "value"),
                bound(next, "after", "is greater than the value", type, "value"),
                bound(next, "to", "is at most the value", type, "value"),
                bound(next, "before", "is less than the value", type, "value"),
                bound(next, "between", "lies between the values, both included", type, "from", "to"),
                bound(
                        next,
                        "within",
                        "lies in the range",
                        ParameterizedTypeName.get(Names.RANGE, type.box()),
                        "values")));
        if (type.equals(ClassName.get(String.class))) {
            bounds.add(bound(next, "startingWith", "starts with the text", type, "text"));
        }
        return bounds;
    }

    private static MethodSpec bound(ParameterSpec next, String bound, String meaning, TypeName type, String... names) {
        MethodSpec.Builder method = MethodSpec.methodBuilder(next.name() + Names.capitalized(bound))
                .addJavadoc("The keys of this prefix whose {@code $N} $L.\n", next, meaning)
                .addModifiers(PUBLIC)
                .returns(Names.KEY_RANGE);
        for (String name : names) {
            method.addParameter(type, name);
        }
        return method.addStatement("return prefix().$N($L)", bound, String.join(", ", names))
                .build();
    }

    private static CodeBlock arguments(List<ParameterSpec> parts) {
        return parts.stream().map(part -> CodeBlock.of("$N", part)).collect(CodeBlock.joining(", "));
    }
}
