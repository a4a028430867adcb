package io.github.bigtableorm.processor;

import static javax.lang.model.element.Modifier.PUBLIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Writes equals, hashCode and toString. */
final class ObjectMethods {

    private ObjectMethods() {}

    /**
     * Equality of some values, and of arrays among them by content.
     *
     * @param values expressions that can follow {@code this.}
     */
    static List<MethodSpec> equalityOf(ClassName type, List<CodeBlock> values) {
        CodeBlock same = values.stream()
                .map(value -> CodeBlock.of("$1T.deepEquals(this.$2L, that.$2L)", Objects.class, value))
                .collect(CodeBlock.joining("\n&& "));
        return List.of(
                override("equals")
                        .addParameter(Names.nullable(ClassName.OBJECT), "other")
                        .returns(boolean.class)
                        .addStatement("return other instanceof $T that\n&& $L", type, same)
                        .build(),
                override("hashCode")
                        .returns(int.class)
                        .addStatement(
                                "return $T.deepHashCode(new $T[] {$L})",
                                Arrays.class,
                                Object.class,
                                CodeBlock.join(values, ",$W"))
                        .build());
    }

    static MethodSpec toStringOf(CodeBlock text) {
        return override("toString")
                .returns(String.class)
                .addStatement("return $L", text)
                .build();
    }

    private static MethodSpec.Builder override(String name) {
        return MethodSpec.methodBuilder(name).addAnnotation(Override.class).addModifiers(PUBLIC);
    }
}
