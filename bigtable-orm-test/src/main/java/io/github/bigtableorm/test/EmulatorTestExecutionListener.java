package io.github.bigtableorm.test;

import static java.util.Objects.requireNonNull;

import com.google.cloud.bigtable.admin.v2.BigtableTableAdminClientV2;
import io.github.bigtableorm.engine.BigtableEngine;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.transfer.JsonLines;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.context.ApplicationContext;
import org.springframework.core.annotation.MergedAnnotation;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.core.annotation.MergedAnnotations.SearchStrategy;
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
        List<MergedAnnotation<BigtableFixture>> fixtures = fixturesOf(test);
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
        for (MergedAnnotation<BigtableFixture> fixture : fixtures) {
            load(fixture.synthesize(), declarerOf(fixture), context);
        }
    }

    /** Those of enclosing classes and superclasses come first, and the method's last. */
    private static List<MergedAnnotation<BigtableFixture>> fixturesOf(TestContext test) {
        MergedAnnotations.Search search = MergedAnnotations.search(SearchStrategy.TYPE_HIERARCHY)
                .withEnclosingClasses(TestContextAnnotationUtils::searchEnclosingClass);
        return Stream.of(search.from(test.getTestClass()), search.from(test.getTestMethod()))
                .flatMap(found -> found.stream(BigtableFixture.class)
                        .sorted(Comparator.comparingInt(fixture -> -fixture.getAggregateIndex())))
                .toList();
    }

    private static Class<?> declarerOf(MergedAnnotation<?> fixture) {
        Object source = requireNonNull(fixture.getSource());
        return source instanceof Method method ? method.getDeclaringClass() : (Class<?>) source;
    }

    private static void load(BigtableFixture fixture, Class<?> declarer, ApplicationContext context)
            throws IOException {
        JsonLines lines = fixture.templateRef().isEmpty()
                ? context.getBean(JsonLines.class)
                : new JsonLines(context.getBean(fixture.templateRef(), BigtableTemplate.class));
        for (String path : TestContextResourceUtils.convertToClasspathResourcePaths(declarer, fixture.value())) {
            try (InputStream records = context.getResource(path).getInputStream()) {
                lines.importFrom(records, path, fixture.entity());
            }
        }
    }
}
