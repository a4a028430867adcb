package io.github.bigtableorm.processor;

import static javax.lang.model.element.Modifier.DEFAULT;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** Writes the repositories of a declared entity, which also save entities under keys that are given beside them. */
final class RepositorySource {

    private final Declaration entity;
    private final TypeName list;
    private final TypeName map;

    RepositorySource(Declaration entity) {
        this.entity = entity;
        this.list = ParameterizedTypeName.get(ClassName.get(List.class), entity.name());
        this.map = ParameterizedTypeName.get(ClassName.get(Map.class), entity.keyName(), entity.name());
    }

    TypeSpec.Builder blocking() {
        return repository(
                "Repository",
                Names.REPOSITORY,
                entity.name(),
                saveAll(map).addStatement("return byKey(saveAll(copies(entities)))"));
    }

    TypeSpec.Builder async() {
        return repository(
                "AsyncRepository",
                Names.ASYNC_REPOSITORY,
                future(entity.name()),
                saveAll(future(map))
                        .addStatement("$T saving = saveAll(copies(entities))", future(list))
                        .addStatement("$T result = saving.thenApply(saved -> byKey(saved))", future(map))
                        .addComment("A derived future does not pass its cancellation on by itself.")
                        .addStatement("result.whenComplete((saved, failure) -> saving.cancel(true))")
                        .addStatement("return result"));
    }

    private TypeSpec.Builder repository(String suffix, ClassName base, TypeName saved, MethodSpec.Builder saveAll) {
        return TypeSpec.interfaceBuilder(Names.beside(entity.name(), suffix))
                .addJavadoc("A repository of {@link $T}.\n", entity.name())
                .addModifiers(PUBLIC)
                .addSuperinterface(ParameterizedTypeName.get(base, entity.name(), entity.keyName()))
                .addMethod(MethodSpec.methodBuilder("save")
                        .addJavadoc("Saves a copy of the entity under the key, and gives that copy.\n")
                        .addModifiers(PUBLIC, DEFAULT)
                        .addParameter(entity.keyName(), "key")
                        .addParameter(entity.name(), "entity")
                        .returns(saved)
                        .addStatement("return save(entity.$N(key))", entity.keyMethod("with"))
                        .build())
                .addMethod(saveAll.build())
                .addMethod(MethodSpec.methodBuilder("copies")
                        .addModifiers(PRIVATE, STATIC)
                        .addParameter(map, "entities")
                        .returns(list)
                        .addStatement("$T copies = new $T<>(entities.size())", list, ArrayList.class)
                        .addStatement(
                                "entities.forEach((key, entity) -> copies.add(entity.$N(key)))",
                                entity.keyMethod("with"))
                        .addStatement("return copies")
                        .build())
                .addMethod(MethodSpec.methodBuilder("byKey")
                        .addModifiers(PRIVATE, STATIC)
                        .addParameter(list, "entities")
                        .returns(map)
                        .addStatement("$T byKey = new $T<>()", map, LinkedHashMap.class)
                        .addStatement(
                                "entities.forEach(entity -> byKey.put($T.requireNonNull(entity.$N()), entity))",
                                Objects.class,
                                entity.keyMethod("get"))
                        .addStatement("return byKey")
                        .build());
    }

    private MethodSpec.Builder saveAll(TypeName result) {
        return MethodSpec.methodBuilder("saveAll")
                .addJavadoc("Saves a copy of each entity under its key, and gives those copies in the same order.\n")
                .addModifiers(PUBLIC, DEFAULT)
                .addParameter(map, "entities")
                .returns(result);
    }

    private static TypeName future(TypeName value) {
        return ParameterizedTypeName.get(ClassName.get(CompletableFuture.class), value);
    }
}
