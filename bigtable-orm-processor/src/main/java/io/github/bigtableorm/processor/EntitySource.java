package io.github.bigtableorm.processor;

import static io.github.bigtableorm.processor.Names.nullable;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.github.bigtableorm.processor.Declaration.Column;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;

/**
 * Writes the class of a declared entity. A versioned column is a {@code Versioned} field that is null while it has no
 * value, so that a save appends an empty version and the entity reads back as it was saved.
 */
final class EntitySource {

    private EntitySource() {}

    static TypeSpec.Builder of(Declaration entity) {
        ClassName builder = entity.keyRecord().builder();
        TypeSpec.Builder type = TypeSpec.classBuilder(entity.name())
                .addJavadoc("A declared entity. Equality is by its columns' values, without key or timestamps.\n")
                .addAnnotation(table(entity))
                .addAnnotations(entity.families())
                .addModifiers(PUBLIC)
                .addField(FieldSpec.builder(nullable(entity.keyName()), entity.keyProperty(), PRIVATE)
                        .addAnnotation(Names.ID)
                        .build())
                .addMethod(MethodSpec.constructorBuilder()
                        .addJavadoc("An entity with no key and no values.\n")
                        .addModifiers(PUBLIC)
                        .build())
                .addMethod(method("keyBuilder", "Starts a key.")
                        .addModifiers(STATIC)
                        .returns(builder)
                        .addStatement("return $T.create()", builder)
                        .build())
                .addMethods(keyMethods(entity));
        for (Column column : entity.columns()) {
            TypeName field =
                    column.versioned() ? ParameterizedTypeName.get(Names.VERSIONED, column.type()) : column.type();
            type.addField(FieldSpec.builder(nullable(field), column.name(), PRIVATE)
                            .addAnnotation(column.annotation())
                            .build())
                    .addMethods(column.versioned() ? versionedAccessors(column) : accessors(column));
        }
        return type.addMethods(ObjectMethods.equalityOf(
                        entity.name(),
                        entity.columns().stream().map(EntitySource::value).toList()))
                .addMethod(ObjectMethods.toStringOf(text(entity)));
    }

    private static AnnotationSpec table(Declaration entity) {
        return AnnotationSpec.builder(Names.TABLE)
                .addMember("value", "$S", entity.table())
                .addMember("sharedRow", "true")
                .addMember("reservedPrefix", "$S", entity.reservedPrefix())
                .build();
    }

    private static List<MethodSpec> keyMethods(Declaration entity) {
        MethodSpec.Builder setter = method(entity.keyMethod("set"), "Sets the key that the next save writes to.")
                .addParameter(nullable(entity.keyName()), "key")
                .addStatement("this.$N = key", entity.keyProperty());
        MethodSpec.Builder copy = method(entity.keyMethod("with"), "A shallow copy under the given key.")
                .addParameter(entity.keyName(), "key")
                .returns(entity.name())
                .addStatement("$1T copy = new $1T()", entity.name());
        for (Column column : entity.columns()) {
            copy.addStatement("copy.$1N = this.$1N", column.name());
            if (column.versioned()) {
                setter.beginControlFlow("if ($N() == null && $N() == null)", column.getter(), column.timestampGetter())
                        .addComment("Versioned.empty() would write nothing, and so keep that row's old value.")
                        .addStatement("this.$N = null", column.name())
                        .endControlFlow();
            }
        }
        return List.of(
                method(entity.keyMethod("get"), "The key, or null if none has been set.")
                        .returns(nullable(entity.keyName()))
                        .addStatement("return this.$N", entity.keyProperty())
                        .build(),
                setter.build(),
                copy.addStatement("copy.$N(key)", entity.keyMethod("set"))
                        .addStatement("return copy")
                        .build());
    }

    private static List<MethodSpec> accessors(Column column) {
        return List.of(
                getter(column).addStatement("return this.$N", column.name()).build(),
                setter(column, "Sets the value. Saving null deletes the column.")
                        .addStatement("this.$N = value", column.name())
                        .build());
    }

    private static List<MethodSpec> versionedAccessors(Column column) {
        return List.of(
                getter(column)
                        .addStatement("return this.$1N == null ? null : this.$1N.value()", column.name())
                        .build(),
                method(column.timestampGetter(), "The version's time in epoch milliseconds, or null until it has one.")
                        .returns(nullable(ClassName.get(Long.class)))
                        .addStatement(
                                "$1T time = this.$2N == null ? null : this.$2N.timestamp()",
                                Instant.class,
                                column.name())
                        .addStatement("return time == null ? null : time.toEpochMilli()")
                        .build(),
                setter(column, "Sets a new version, which the next save stamps.")
                        .addStatement("this.$N = value == null ? null : $T.of(value)", column.name(), Names.VERSIONED)
                        .build(),
                setter(column, "Sets the version at the given time.")
                        .addParameter(long.class, "epochMillis")
                        .addStatement(
                                "this.$N = $T.of(value, $T.ofEpochMilli(epochMillis))",
                                column.name(),
                                Names.VERSIONED,
                                Instant.class)
                        .build());
    }

    private static MethodSpec.Builder getter(Column column) {
        return method(column.getter(), "The value, or null if there is none.").returns(nullable(column.type()));
    }

    private static MethodSpec.Builder setter(Column column, String javadoc) {
        return method(column.setter(), javadoc).addParameter(nullable(column.type()), "value");
    }

    private static MethodSpec.Builder method(String name, String javadoc) {
        return MethodSpec.methodBuilder(name).addJavadoc("$L\n", javadoc).addModifiers(PUBLIC);
    }

    private static CodeBlock value(Column column) {
        return column.versioned() ? CodeBlock.of("$N()", column.getter()) : CodeBlock.of("$N", column.name());
    }

    private static CodeBlock text(Declaration entity) {
        CodeBlock.Builder text = CodeBlock.builder()
                .add("$S + $N", entity.name().simpleName() + "{" + entity.keyProperty() + "=", entity.keyProperty());
        for (Column column : entity.columns()) {
            text.add("\n+ $S + ", ", " + column.name() + "=");
            if (column.type() instanceof ArrayTypeName array) {
                String method = array.componentType().isPrimitive() ? "toString" : "deepToString";
                text.add("$T.$N($L)", Arrays.class, method, value(column));
            } else {
                text.add(value(column));
            }
            if (column.versioned()) {
                text.add("\n+ $S + $N()", ", " + column.name() + "Timestamp=", column.timestampGetter());
            }
        }
        return text.add("\n+ $S", "}").build();
    }
}
