package io.github.bigtableorm;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import com.tngtech.archunit.core.domain.JavaCall;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.properties.HasName;
import com.tngtech.archunit.core.domain.properties.HasOwner;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {

    private static final String ROOT = "io.github.bigtableorm.";
    private static final String INTERNAL = ROOT + "internal";

    /** An internal package may use those before it, and no other. */
    private static final List<String> LAYERS = List.of(
            "bytes",
            "key",
            "codec",
            "model",
            "row",
            "column",
            "patch",
            "read",
            "plan",
            "write",
            "mapper",
            "rpc",
            "call",
            "operation",
            "repository");

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("io.github.bigtableorm");

    @Test
    void internalPackagesDependOneWay() {
        String[] packages = LAYERS.stream().map(layer -> INTERNAL + "." + layer).toArray(String[]::new);
        classes()
                .that()
                .resideInAPackage(INTERNAL + ".*")
                .should()
                .resideInAnyPackage(packages)
                .check(CLASSES);
        for (int i = 0; i < packages.length - 1; i++) {
            noClasses()
                    .that()
                    .resideInAPackage(packages[i])
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(Arrays.copyOfRange(packages, i + 1, packages.length))
                    .check(CLASSES);
        }
    }

    @Test
    void onlyTheRpcPackageSendsRequests() {
        noClasses()
                .that()
                .resideOutsideOfPackage(INTERNAL + ".rpc")
                .should()
                .callMethodWhere(JavaCall.Predicates.target(
                        HasOwner.Predicates.With.owner(JavaClass.Predicates.type(BigtableDataClient.class))))
                .check(CLASSES);
    }

    @Test
    void everyWriteGoesThroughOneRun() {
        noClasses()
                .that()
                .haveNameNotMatching(".*\\.(WriteRun|BulkWrite)")
                .should()
                .callMethodWhere(JavaCall.Predicates.target(HasName.Predicates.name("send"))
                        .and(JavaCall.Predicates.target(HasOwner.Predicates.With.owner(
                                JavaClass.Predicates.type(io.github.bigtableorm.internal.call.Call.class)))))
                .check(CLASSES);
    }

    @Test
    void noSignatureOfTheApiShowsAnInternalType() {
        List<String> signatures = new ArrayList<>();
        for (JavaClass each : CLASSES) {
            Class<?> type = each.reflect();
            if (!type.getName().startsWith(INTERNAL) && isVisible(type)) {
                signatures.add(type.toGenericString() + " " + type.getGenericSuperclass()
                        + Arrays.toString(type.getGenericInterfaces()));
                Stream.<Executable[]>of(type.getDeclaredConstructors(), type.getDeclaredMethods())
                        .flatMap(Arrays::stream)
                        .filter(member -> isVisible(member.getModifiers()) && !member.isSynthetic())
                        .forEach(member -> signatures.add(member.toGenericString()));
                Arrays.stream(type.getDeclaredFields())
                        .filter(field -> isVisible(field.getModifiers()))
                        .forEach(field -> signatures.add(field.toGenericString()));
            }
        }
        assertThat(signatures)
                .hasSizeGreaterThan(500)
                .filteredOn(signature -> signature.contains(INTERNAL))
                .isEmpty();
    }

    private static boolean isVisible(Class<?> type) {
        return isVisible(type.getModifiers())
                && (type.getEnclosingClass() == null || isVisible(type.getEnclosingClass()));
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }

    @Test
    void onlyTheReactiveFaceUsesReactor() {
        noClasses()
                .that()
                .haveNameNotMatching(".*\\.\\w*React(ive|or)[\\w$]*")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.reactivestreams..", "reactor..")
                .check(CLASSES);
    }
}
