package io.github.bigtableorm.test;

import com.google.cloud.bigtable.admin.v2.BigtableTableAdminClientV2;
import io.github.bigtableorm.engine.BigtableEngine;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.transfer.JsonLines;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.context.ApplicationContext;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.test.context.TestContext;
import org.springframework.test.context.TestContextAnnotationUtils;
import org.springframework.test.context.support.AbstractTestExecutionListener;
import org.springframework.test.context.util.TestContextResourceUtils;
import org.springframework.util.Assert;

/** Empties the context's tables before each test method, and then loads the method's fixtures. */
final class EmulatorTestExecutionListener extends AbstractTestExecutionListener {

    /** Where Spring runs its SQL scripts. */
    @Override
    public int getOrder() {
        return 5000;
    }

    @Override
    public void beforeTestMethod(TestContext test) throws IOException {
        List<BigtableFixture> fixtures = fixturesOf(test);
        if (!EmulatorContextCustomizerFactory.appliesTo(test.getTestClass())) {
            Assert.state(
                    fixtures.isEmpty(),
                    "@BigtableFixture writes only to the embedded emulator. Add @DataBigtableTest or"
                            + " @AutoConfigureBigtableEmulator to the test class.");
            return;
        }
        ApplicationContext context = test.getApplicationContext();
        context.getBean(EmulatorInstances.class)
                .reset(
                        context.getBeansOfType(BigtableEngine.class).values(),
                        context.getBean(BigtableTableAdminClientV2.class));
        for (BigtableFixture fixture : fixtures) {
            load(fixture, test);
        }
    }

    private static List<BigtableFixture> fixturesOf(TestContext test) {
        return Stream.concat(
                        TestContextAnnotationUtils.getMergedRepeatableAnnotations(
                                test.getTestClass(), BigtableFixture.class)
                                .stream(),
                        AnnotatedElementUtils.findMergedRepeatableAnnotations(
                                test.getTestMethod(), BigtableFixture.class)
                                .stream())
                .toList();
    }

    private static void load(BigtableFixture fixture, TestContext test) throws IOException {
        ApplicationContext context = test.getApplicationContext();
        JsonLines lines = fixture.templateRef().isEmpty()
                ? context.getBean(JsonLines.class)
                : new JsonLines(context.getBean(fixture.templateRef(), BigtableTemplate.class));
        for (String path :
                TestContextResourceUtils.convertToClasspathResourcePaths(test.getTestClass(), fixture.value())) {
            try (InputStream records = context.getResource(path).getInputStream()) {
                lines.importFrom(records, path, fixture.entity());
            }
        }
    }
}
