package io.github.bigtableorm.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.bigtable.emulator.core.EmulatorController;
import io.github.bigtableorm.autoconfigure.broken.TextCounter;
import io.github.bigtableorm.autoconfigure.shop.Product;
import io.github.bigtableorm.autoconfigure.shop.Products;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.diagnostics.FailureAnalyzer;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.core.io.support.SpringFactoriesLoader;
import org.springframework.dao.PermissionDeniedDataAccessException;

class FailureAnalysisTest {

    @Test
    void isRegisteredWithSpringBoot() {
        assertThat(SpringFactoriesLoader.forDefaultResourceLocation()
                        .load(FailureAnalyzer.class, (type, name, failure) -> {}))
                .hasAtLeastOneElementOfType(BigtableFailureAnalyzer.class);
    }

    @Test
    void leavesOtherFailuresAlone() {
        assertThat(new BigtableFailureAnalyzer()
                        .analyze(new PermissionDeniedDataAccessException("SQL", new IOException())))
                .isNull();
    }

    @Test
    void noSettingsFailThoughTheEmulatorIsOnTheClassPath() {
        assertThat(report(Applications.unconfigured(Product.class)))
                .contains("No Bigtable instance is configured", "bigtable.project-id");
    }

    @Test
    void aMissingEmulatorJarNamesTheDependency() {
        assertThat(report(Applications.unconfigured(Product.class)
                        .withClassLoader(new FilteredClassLoader(EmulatorController.class))
                        .withPropertyValues("bigtable.emulator.embedded=true")))
                .contains("com.google.cloud:google-cloud-bigtable-emulator-core");
    }

    @Test
    void credentialsThatCannotBeFoundSayHowToGetSome() {
        assertThat(report(Applications.emptyShop()
                        .withBean(
                                BigtableDataSettingsCustomizer.class,
                                () -> settings -> settings.setCredentialsProvider(() -> {
                                    throw new IOException("none on this machine");
                                }))))
                .contains("none on this machine", "gcloud auth application-default login");
    }

    @Test
    void theFaultsOfAllEntitiesComeTogether() {
        assertThat(report(Applications.unconfigured(TextCounter.class)
                        .withPropertyValues("bigtable.emulator.host=" + Applications.emulatorHost())))
                .contains("NoId", "it has no id", "TextCounter", "property 'count'");
    }

    @Test
    void validationListsAllThatIsMissingWithItsCommands() {
        assertThat(report(Applications.emptyShop().withPropertyValues("bigtable.schema.action=validate")))
                .contains(
                        "createtable products",
                        "createtable receipts",
                        "createfamily receipts",
                        "bigtable.schema.action=create");
    }

    @Test
    void aMissingTableMetDuringStartUpIsExplained() {
        assertThat(report(Applications.emptyShop().withUserConfiguration(EagerReader.class)))
                .contains("table 'products' at " + Applications.emulatorHost(), "bigtable.schema.action=validate");
    }

    @Test
    void aMisspelledEntityInTheTableNamesIsRefused() {
        assertThat(report(Applications.emptyShop().withPropertyValues("bigtable.table-names.Prodcut=x")))
                .contains("Prodcut", Product.class.getName());
    }

    static class EagerReader {
        EagerReader(Products products) {
            products.findById("tea");
        }
    }

    private static String report(ApplicationContextRunner runner) {
        StringBuilder report = new StringBuilder();
        runner.run(context -> {
            assertThat(context).hasFailed();
            FailureAnalysis analysis = new BigtableFailureAnalyzer().analyze(context.getStartupFailure());
            assertThat(analysis)
                    .as(() -> String.valueOf(context.getStartupFailure()))
                    .isNotNull();
            report.append(analysis.getDescription()).append(analysis.getAction());
        });
        return report.toString();
    }
}
