package io.github.bigtableorm.processor;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import java.util.List;

/** The types that the processor reads or refers to. They are named here so that none has to be on its path. */
final class Names {

    static final String LIBRARY = "io.github.bigtableorm";
    static final String SPRING_DATA_ANNOTATIONS = "org.springframework.data.annotation";

    static final ClassName DECLARED_TABLE = ClassName.get(LIBRARY + ".mapping.declare", "Table");
    static final ClassName DECLARED_ENTITY = DECLARED_TABLE.peerClass("Entity");

    static final ClassName TABLE = ClassName.get(LIBRARY + ".mapping", "Table");
    static final ClassName COLUMN = TABLE.peerClass("Column");
    static final ClassName FAMILY = TABLE.peerClass("Family");
    static final ClassName VERSIONED = TABLE.peerClass("Versioned");

    static final ClassName ROW_KEY = ClassName.get(LIBRARY + ".key", "RowKey");
    static final ClassName COMPOSITE_KEY = ROW_KEY.peerClass("CompositeKey");
    static final ClassName KEY_PART = ROW_KEY.peerClass("KeyPart");
    static final ClassName KEY_FORMAT = ROW_KEY.peerClass("KeyFormat");
    static final ClassName KEY_RANGE = ROW_KEY.peerClass("KeyRange");

    static final ClassName REPOSITORY = ClassName.get(LIBRARY + ".repository", "BigtableRepository");
    static final ClassName ASYNC_REPOSITORY = REPOSITORY.peerClass("AsyncBigtableRepository");

    static final ClassName ID = ClassName.get(SPRING_DATA_ANNOTATIONS, "Id");
    static final ClassName RANGE = ClassName.get("org.springframework.data.domain", "Range");
    static final ClassName GENERATED = ClassName.get("javax.annotation.processing", "Generated");

    static final ClassName NULLABLE = ClassName.get("org.jspecify.annotations", "Nullable");

    /** What generated entities, builders and repositories use of libraries. */
    static final List<ClassName> USED =
            List.of(TABLE, COLUMN, FAMILY, VERSIONED, KEY_RANGE, REPOSITORY, ASYNC_REPOSITORY, ID, RANGE, NULLABLE);

    private Names() {}

    static TypeName nullable(TypeName type) {
        return type.annotated(AnnotationSpec.builder(NULLABLE).build());
    }

    static String capitalized(String name) {
        return Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    /** A top-level name beside a type: {@code Order.Key} and "Builder" give {@code OrderKeyBuilder}. */
    static ClassName beside(ClassName type, String suffix) {
        return ClassName.get(type.packageName(), String.join("", type.simpleNames()) + suffix);
    }
}
