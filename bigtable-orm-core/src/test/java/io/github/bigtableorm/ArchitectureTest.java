package io.github.bigtableorm;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {

    /** A package may use those in earlier rows, and no other. */
    private static final List<List<String>> LAYERS = List.of(
            List.of("internal.bytes"),
            List.of("key", "codec"),
            List.of("mapping"),
            List.of("internal.row"),
            List.of("convert|internal.column|internal.patch|internal.read|internal.write|internal.mapper|query"),
            List.of("engine"),
            List.of("template"),
            List.of("repository", "schema", "migration", "transfer"));

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("io.github.bigtableorm");

    @Test
    void packagesDependOneWay() {
        List<String> notBelow =
                new ArrayList<>(LAYERS.stream().flatMap(List::stream).toList());
        for (List<String> layer : LAYERS) {
            for (String name : layer) {
                noClasses()
                        .that()
                        .resideInAPackage(pattern(name))
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage(notBelow.stream()
                                .filter(other -> !other.equals(name))
                                .map(ArchitectureTest::pattern)
                                .toArray(String[]::new))
                        .allowEmptyShould(true)
                        .check(CLASSES);
            }
            notBelow.removeAll(layer);
        }
    }

    @Test
    void everyPackageIsInALayer() {
        noClasses()
                .should()
                .resideOutsideOfPackages(LAYERS.stream()
                        .flatMap(List::stream)
                        .map(ArchitectureTest::pattern)
                        .toArray(String[]::new))
                .check(CLASSES);
    }

    @Test
    void reactorStaysOptional() {
        noClasses()
                .that()
                .haveNameNotMatching(".*React(ive|or).*")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.reactivestreams..", "reactor.util..")
                .check(CLASSES);
    }

    private static String pattern(String name) {
        return "io.github.bigtableorm." + (name.contains("|") ? "[" + name + "]" : name) + "..";
    }
}
